#include "raster/reference/interpolate.h"

namespace raster::reference {
namespace {

glm::vec2 offsetFromAnchor(const TriangleSetup& triangle, glm::ivec2 pixel) {
    return glm::ivec2(sampleInSubpixels(pixel.x), sampleInSubpixels(pixel.y)) - triangle.anchor;
}

}  // namespace

float depthAt(const TriangleSetup& triangle, glm::ivec2 pixel) {
    const glm::vec2 offset = offsetFromAnchor(triangle, pixel);
    return math::evaluate(triangle.planes.depth, offset.x, offset.y);
}

math::Weights weightsAt(const TriangleSetup& triangle, glm::ivec2 pixel) {
    const glm::vec2 offset = offsetFromAnchor(triangle, pixel);
    return math::perspectiveWeights(triangle.planes, offset.x, offset.y);
}

Varyings interpolate(const ShadedTriangle& triangle, math::Weights weights) {
    Varyings blend;
    blend.count = triangle[0].varyings.count;
    for (int i = 0; i < blend.count; ++i) {
        const float at0 = triangle[0].varyings.values[i];
        const float at1 = triangle[1].varyings.values[i];
        const float at2 = triangle[2].varyings.values[i];
        blend.values[i] = math::interpolate(at0, at1 - at0, at2 - at0, weights);
    }
    return blend;
}

}  // namespace raster::reference
