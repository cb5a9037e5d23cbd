// Reads where an [[object]] stands, and its instances.
#pragma once

#include <string>
#include <vector>

#include "raster/io/settings/settings.h"
#include "raster/scene/scene.h"
#include "raster/warn.h"

namespace raster {

// Returns the matrix that scales, then rotates about x, y and z, and then translates.
glm::dmat4 transformOf(const Table& table, const Warn& warn);

// Returns the table of each instance. There are none if the instances are only counted.
std::vector<Table> instanceTablesOf(const Table& object);

// Each Instance becomes a draw of its own. If the tables differ only in their attributes, or are
// only counted, there is a single Instance, whose draw has many copies. Uniforms are read later.
std::vector<Instance> instancesOf(const Table& object, const Warn& warn);

}  // namespace raster
