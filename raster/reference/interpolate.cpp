// In the formulas here, s0, s1 and s2 are a point's barycentric weights on the screen. Each is the
// area between the point and the edge opposite one vertex, divided by the triangle's area. The code
// does not find those areas for each pixel. Triangle setup has already turned each sum into a plane
// equation, a + b × x + c × y, which gives the same result in fewer steps (math/pipeline-inl.h).
#include "raster/reference/interpolate.h"

namespace raster::reference {

// A derivative, such as the one that picks a texture's mip level, is a difference between
// neighbouring pixels. A shader that takes one therefore runs for the whole 2×2 quad around the
// pixel, covered or not. The other three are "helper lanes", and their results are thrown away.
InterpolatedInputs interpolate(const DrawCall& draw, const RenderPass& pass,
                               const ShadedTriangle& triangle, const TriangleSetup& setup,
                               glm::ivec2 pixel) {
    const int side = draw.shader.program->takesDerivatives ? 2 : 1;
    const glm::ivec2 withinQuad = pixel % side;
    InterpolatedInputs inputs;
    inputs.laneCount = static_cast<std::size_t>(side) * side;
    inputs.ownLane = withinQuad.y * side + withinQuad.x;
    for (int lane = 0; lane < side * side; ++lane) {
        inputs.quad[lane] = fragmentAt(draw, pass, triangle, setup,
                                       pixel - withinQuad + glm::ivec2(lane % 2, lane / 2));
    }
    return inputs;
}

FragmentInputs fragmentAt(const DrawCall& draw, const RenderPass& pass,
                          const ShadedTriangle& triangle, const TriangleSetup& setup,
                          glm::ivec2 pixel) {
    const glm::vec2 offset = centreOfPixel(pixel) - setup.anchor;
    Varyings varyings = interpolateVaryings(triangle, weightsAt(setup, pixel));

    // A `centroid` varying is taken inside the triangle, even if the pixel's centre is outside.
    if (const detail::Program& program = *draw.shader.program;
        pass.samples > 1 && program.hasCentroidVaryings()) {
        const Varyings inside =
            interpolateVaryings(triangle, math::centroidWeights(setup.planes, offset.x, offset.y));
        for (int i = program.firstCentroidVarying; i < varyings.count; ++i) {
            varyings.values[i] = inside.values[i];
        }
    }
    return {.varyings = varyings,
            .fragCoord = {glm::vec2(pixel) + 0.5f, depthAt(setup, centreOfPixel(pixel)),
                          math::evaluate(setup.planes.inverseW, offset.x, offset.y)},
            .isFrontFacing = setup.isFrontFacing};
}

// Perspective makes the far part of a triangle look smaller, so the weights on the screen are not
// those on the triangle itself. Dividing each by its vertex's w corrects that (OpenGL 3.3 core,
// 3.6.1). For vertex 1, and likewise for the others:
//
//   weight1 = (s1 / w1) / (s0 / w0 + s1 / w1 + s2 / w2)
math::Weights weightsAt(const TriangleSetup& triangle, glm::ivec2 pixel) {
    const glm::vec2 offset = centreOfPixel(pixel) - triangle.anchor;
    return math::perspectiveWeights(triangle.planes, offset.x, offset.y);
}

// Depth has already been divided by w, so it is linear on the screen and needs no correction:
//
//   depth = s0 × depth0 + s1 × depth1 + s2 × depth2
float depthAt(const TriangleSetup& triangle, glm::ivec2 subpixelPosition) {
    const glm::vec2 offset = subpixelPosition - triangle.anchor;
    return math::evaluate(triangle.planes.depth, offset.x, offset.y);
}

glm::vec3 barycentricAt(const ShadedTriangle& piece, math::Weights weights) {
    return piece[0].barycentric +
           weights.ofVertex1 * (piece[1].barycentric - piece[0].barycentric) +
           weights.ofVertex2 * (piece[2].barycentric - piece[0].barycentric);
}

}  // namespace raster::reference
