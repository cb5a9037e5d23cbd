// Reads glTF 2.0 models, from .gltf or .glb files.
#pragma once

#include <filesystem>

#include "raster/io/common/ledger.h"
#include "raster/scene/model.h"

namespace raster::gltf {

// Returns whether the path has the extension of a glTF file.
bool isGltf(const std::filesystem::path& path);

// `variant` is empty, or the name or number of one of the file's other sets of materials. Throws
// Error if the file is missing, malformed or has nothing to draw.
Model loadModel(const std::filesystem::path& path, const std::string& variant, Ledger& ledger);

}  // namespace raster::gltf
