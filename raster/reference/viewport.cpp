// The perspective divide and the viewport transform for one vertex at a time. The fast renderer has
// the same steps in math/pipeline-inl.h, for many vertices at once.
#include "raster/reference/viewport.h"

#include <cmath>

namespace raster::reference {
namespace {

// The viewport transform for x or y (OpenGL 3.3 core, 2.13.1):
//
//   window = centre + ndc × size / 2
//
// The result is snapped to a whole number of subpixels, so that coverage can be exact.
float toSubpixels(float ndc, float centre, float halfSize) {
    const float window = std::fma(ndc, halfSize, centre);  // ndc × halfSize + centre, rounded once

    // Rounding can leave a clipped vertex just beyond the guard band, so it is moved back.
    const float guardBand = guardBandPixels * subpixelsPerPixel;
    return std::nearbyint(std::fmin(std::fmax(window, centre - guardBand), centre + guardBand));
}

math::WindowVertex toWindowVertex(glm::vec4 clipPosition, const Viewport& viewport) {
    // The perspective divide gives normalized device coordinates (NDC), which run from -1 to 1
    // across the view. A point that is further away has a larger w, so it moves toward the centre.
    //
    //   ndc = (x, y, z) / w
    const float inverseW = 1 / clipPosition.w;
    const glm::vec3 ndc = glm::vec3(clipPosition) * inverseW;

    return {.x = toSubpixels(ndc.x, viewport.centre().x, viewport.halfSize().x),
            .y = toSubpixels(ndc.y, viewport.centre().y, viewport.halfSize().y),
            // With the usual depth range of 0 to 1, this is (z + 1) / 2.
            .depth = std::fma(ndc.z, viewport.halfDepth(), viewport.middleDepth()),
            .inverseW = inverseW};
}

}  // namespace

WindowTriangle toWindow(const ShadedTriangle& triangle, const Viewport& viewport) {
    return {toWindowVertex(triangle[0].clipPosition, viewport),
            toWindowVertex(triangle[1].clipPosition, viewport),
            toWindowVertex(triangle[2].clipPosition, viewport)};
}

}  // namespace raster::reference
