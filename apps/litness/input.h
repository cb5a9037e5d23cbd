// What every command does with its INPUT and with the flags that they share.
#pragma once

#include <string>
#include <vector>

#include "raster/scene/geometry.h"
#include "raster/scene/scene.h"

namespace litness {

struct Options {
    std::vector<std::string> settings;  // each a KEY=VALUE; --size is among them
    int threads = 0;                    // 0: one for each core
    bool json = false;
};

struct LoadedScene {
    raster::Scene scene;
    raster::Geometry geometry;
};

// Prints warnings as they come. Throws raster::Error.
LoadedScene load(const std::string& input, const Options& options);

void printWarning(const std::string& message);

}  // namespace litness
