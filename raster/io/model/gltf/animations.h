// Reads a file's animations (3.11).
#pragma once

#include <set>

#include "raster/io/model/gltf/file.h"
#include "raster/scene/rig.h"

namespace raster::gltf {

// The rig must have its nodes already. What cannot be played is named in `undrawn`.
void addAnimations(File& file, Rig& rig, std::set<std::string>& undrawn);

}  // namespace raster::gltf
