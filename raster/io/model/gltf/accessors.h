// An accessor says how to read a list of numbers or vectors out of a buffer (3.6.2).
#pragma once

#include <vector>

#include "raster/io/model/gltf/file.h"

namespace raster::gltf {

// Reads an accessor's elements as vectors of four numbers. Components that the accessor lacks are
// taken from (0, 0, 0, 1).
std::vector<glm::vec4> vectorsOf(File& file, const Json& accessorIndex);

// Reads all the numbers of an accessor's elements as one list. They must be finite.
std::vector<float> numbersOf(File& file, const Json& accessorIndex);

std::vector<glm::dmat4> matricesOf(File& file, const Json& accessorIndex);

std::vector<unsigned> indicesOf(File& file, const Json& accessorIndex);

}  // namespace raster::gltf
