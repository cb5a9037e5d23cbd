// What stands behind settings.h, for the two files that may see toml++.
#pragma once

#include <toml++/toml.h>

#include "raster/io/settings.h"

namespace raster {

struct Value::Source {
    toml::table root;
    std::string name;
    std::filesystem::path folder;
    bool isFile = false;

    // A scene file may come from a system with backslashes and no letter case.
    std::filesystem::path pathTo(std::string_view file) const;
};

}  // namespace raster
