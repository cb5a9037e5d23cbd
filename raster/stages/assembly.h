// Joins shaded vertices into a primitive, and adds the values that the pipeline itself gives to the
// fragment shader.
#pragma once

#include "raster/frame.h"
#include "raster/stages/shaded_vertex.h"

namespace raster {

// Reads a vertex from one lane of a shader's output rows. `lane` points into the position's first
// row.
ShadedVertex loadVertex(const detail::Program& program, const float* lane, int stride);

// Completes a primitive whose vertices have been loaded. `firstCorner` is the corner that
// ProvokingVertex::First means, and `number` is the value of gl_PrimitiveID.
void completePrimitive(ShadedTriangle& primitive, const DrawCall& draw,
                       const detail::Program& program, int firstCorner, std::size_t number);

// Does the same for one of the mesh's own primitives.
void completeMeshPrimitive(ShadedTriangle& primitive, const DrawCall& draw,
                           const detail::Program& program, std::size_t number);

}  // namespace raster
