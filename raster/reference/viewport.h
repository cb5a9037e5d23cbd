// The perspective divide and the viewport transform. They take a clipped triangle from clip space
// to window coordinates, in which x and y count subpixels from the image's bottom left corner.
#pragma once

#include <array>

#include "raster/stages/shaded_vertex.h"

namespace raster::reference {

using WindowTriangle = std::array<math::WindowVertex, 3>;

// Every vertex must have w > 0, which clipping sees to.
WindowTriangle toWindow(const ShadedTriangle& triangle, const Viewport& viewport);

}  // namespace raster::reference
