// Interpolation. In: a triangle and a pixel that it covers. Out: the depth there, and a blend of
// the three vertices' varyings. The formulas are in math/pipeline-inl.h.
#pragma once

#include "raster/reference/setup.h"
#include "raster/reference/shade.h"

namespace raster::reference {

// `sample` is in subpixels.
float depthAt(const TriangleSetup& triangle, glm::ivec2 sample);

// Perspective-correct: the weights of the point on the triangle that the pixel sees.
math::Weights weightsAt(const TriangleSetup& triangle, glm::ivec2 pixel);

// The pixel may lie outside the triangle, as a helper lane's does. Its values are then
// extrapolated.
FragmentInputs fragmentAt(const ShadedTriangle& triangle, const TriangleSetup& setup,
                          glm::ivec2 pixel);

// From the weights in a clipped piece to those in the mesh's own triangle.
glm::vec3 placeAt(const ShadedTriangle& piece, math::Weights weights);

Varyings interpolate(const ShadedTriangle& triangle, math::Weights weights);

}  // namespace raster::reference
