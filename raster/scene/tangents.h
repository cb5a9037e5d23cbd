#pragma once

#include "raster/mesh.h"

namespace raster {

// A tangent points along the surface, the way in which the texture coordinate u grows. With the
// normal it gives the frame in which a normal map is read. The mesh must have normals.
Mesh withTangents(Mesh mesh, bool followsSecondSet = false);

}  // namespace raster
