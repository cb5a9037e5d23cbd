#include "raster/reference/interpolate.h"

#include <algorithm>

namespace raster::reference {

float depthAt(const TriangleSetup& triangle, glm::ivec2 sample) {
    const glm::vec2 offset = sample - triangle.anchor;
    return math::evaluate(triangle.planes.depth, offset.x, offset.y);
}

FragmentInputs fragmentAt(const ShadedTriangle& triangle, const TriangleSetup& setup,
                          glm::ivec2 pixel) {
    const glm::vec2 offset = centreOfPixel(pixel) - setup.anchor;
    // Perspective-correct: the weights of the point on the triangle that the pixel sees.
    const math::Weights weights = math::perspectiveWeights(setup.planes, offset.x, offset.y);
    return {.varyings = interpolate(triangle, weights),
            .fragCoord = {glm::vec2(pixel) + 0.5f, depthAt(setup, centreOfPixel(pixel)),
                          math::evaluate(setup.planes.inverseW, offset.x, offset.y)},
            .isFrontFacing = setup.isFrontFacing};
}

Varyings interpolate(const ShadedTriangle& triangle, math::Weights weights) {
    Varyings blend = triangle[provokingVertex].varyings;
    for (int i = 0; i < std::min(blend.count, blend.firstFlat); ++i) {
        const float at0 = triangle[0].varyings.values[i];
        const float at1 = triangle[1].varyings.values[i];
        const float at2 = triangle[2].varyings.values[i];
        blend.values[i] = math::interpolate(at0, at1 - at0, at2 - at0, weights);
    }
    return blend;
}

}  // namespace raster::reference
