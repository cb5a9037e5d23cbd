// Interpolation. In: a triangle and a pixel that it covers. Out: the depth there, and a blend of
// the three vertices' varyings. The formulas are in math/pipeline-inl.h.
#pragma once

#include "raster/reference/setup.h"
#include "raster/reference/shade.h"

namespace raster::reference {

float depthAt(const TriangleSetup& triangle, glm::ivec2 pixel);

// Perspective-correct: the weights of the point on the triangle that the pixel sees.
math::Weights weightsAt(const TriangleSetup& triangle, glm::ivec2 pixel);

Varyings interpolate(const ShadedTriangle& triangle, math::Weights weights);

}  // namespace raster::reference
