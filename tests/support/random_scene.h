// Writes scene files at random: shapes, slivers, lines and points in every material and state,
// under every kind of light, from cameras near, far and inside.
#pragma once

#include <string>

namespace raster::test {

std::string randomScene(unsigned seed);

}  // namespace raster::test
