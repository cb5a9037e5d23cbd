// Interpolation. In: a triangle and a pixel that it covers. Out: the depth there, and a blend of
// the three vertices' varyings. The formulas are in math/pipeline-inl.h.
#pragma once

#include "raster/reference/setup.h"
#include "raster/reference/shade.h"

namespace raster::reference {

// `sample` is in subpixels.
float depthAt(const TriangleSetup& triangle, glm::ivec2 sample);

// The pixel may lie outside the triangle, as a helper lane's does. Its values are then
// extrapolated.
FragmentInputs fragmentAt(const ShadedTriangle& triangle, const TriangleSetup& setup,
                          glm::ivec2 pixel);

Varyings interpolate(const ShadedTriangle& triangle, math::Weights weights);

}  // namespace raster::reference
