// Reads a glTF primitive, which is the part of a mesh that one draw call draws (3.7.2).
#pragma once

#include <set>

#include "raster/io/model/gltf/file.h"
#include "raster/scene/model.h"

namespace raster::gltf {

// Returns a surface that has no material yet. Strips, fans and loops become plain lists. A
// triangle, line or point with a corner that is not finite is left out, and is counted in
// `dropped`.
Surface surfaceOf(File& file, const Json& primitive, std::size_t& dropped,
                  std::set<std::string>& undrawn);

}  // namespace raster::gltf
