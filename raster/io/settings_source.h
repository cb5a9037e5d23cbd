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
};

}  // namespace raster
