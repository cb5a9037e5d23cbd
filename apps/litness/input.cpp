#include "apps/litness/input.h"

#include <fmt/core.h>

#include "raster/io/scene_file.h"

namespace litness {

LoadedScene load(const std::string& input, const Options& options) {
    LoadedScene loaded{.scene = raster::loadScene(input, options.settings, printWarning)};
    loaded.geometry = raster::prepareGeometry(loaded.scene.objects, printWarning);
    return loaded;
}

void printWarning(const std::string& message) {
    fmt::print(stderr, "litness: warning: {}\n", message);
}

}  // namespace litness
