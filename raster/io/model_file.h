// Model files, through Assimp: triangles, node transforms and base colours.
#pragma once

#include <filesystem>

#include "raster/scene/model.h"
#include "raster/warn.h"

namespace raster {

// Throws Error if the file is missing, malformed or has no triangle.
Model loadModel(const std::filesystem::path& path, const Warn& warn);

}  // namespace raster
