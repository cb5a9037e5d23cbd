#include "raster/reference/interpolate.h"

#include <algorithm>

namespace raster::reference {

float depthAt(const TriangleSetup& triangle, glm::ivec2 sample) {
    const glm::vec2 offset = sample - triangle.anchor;
    return math::evaluate(triangle.planes.depth, offset.x, offset.y);
}

math::Weights weightsAt(const TriangleSetup& triangle, glm::ivec2 pixel) {
    const glm::vec2 offset = centreOfPixel(pixel) - triangle.anchor;
    return math::perspectiveWeights(triangle.planes, offset.x, offset.y);
}

FragmentInputs fragmentAt(const ShadedTriangle& triangle, const TriangleSetup& setup,
                          glm::ivec2 pixel) {
    const glm::vec2 offset = centreOfPixel(pixel) - setup.anchor;
    return {.varyings = interpolate(triangle, weightsAt(setup, pixel)),
            .fragCoord = {glm::vec2(pixel) + 0.5f, depthAt(setup, centreOfPixel(pixel)),
                          math::evaluate(setup.planes.inverseW, offset.x, offset.y)},
            .isFrontFacing = setup.isFrontFacing};
}

glm::vec3 placeAt(const ShadedTriangle& piece, math::Weights weights) {
    return piece[0].place + weights.ofVertex1 * (piece[1].place - piece[0].place) +
           weights.ofVertex2 * (piece[2].place - piece[0].place);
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
