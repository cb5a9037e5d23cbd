// The built-in shapes, centred on the origin, with exact normals and with texture coordinates.
// Their triangles are counter-clockwise from outside. Too little or too much detail throws Error.
#pragma once

#include "raster/mesh.h"

namespace raster {

// Of radius 1, with its poles on the y axis.
Mesh sphereMesh(int rings = 32, int segments = 64);

// Of radius 1, from y = -1 to 1, with caps.
Mesh cylinderMesh(int rings = 32, int segments = 64);

// Around the z axis, so that the hole faces a default camera: a tube of radius 0.3 that reaches 1.
Mesh torusMesh(int rings = 32, int segments = 64);

// From -1 to 1 along each axis.
Mesh cubeMesh();

// Both from -1 to 1 in x and y, facing +z.
Mesh planeMesh();
Mesh triangleMesh();

}  // namespace raster
