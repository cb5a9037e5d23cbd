// Finds a triangle's winding, edge functions, bounding box, and the linear functions of x and y
// that give its depth and its barycentric weights at any pixel.

#include "raster/reference/setup.h"

#include <glm/common.hpp>
#include <utility>

#include "raster/stages/draw_state.h"

namespace raster::reference {

std::optional<TriangleSetup> setUp(const WindowTriangle& window, const DrawCall& draw,
                                   const RenderPass& pass) {
    const glm::ivec2 a(window[0].x, window[0].y);
    glm::ivec2 b(window[1].x, window[1].y);
    glm::ivec2 c(window[2].x, window[2].y);

    // Twice the signed area is a cross product, which is positive for a counter-clockwise triangle:
    //
    //   doubleArea = (b - a) × (c - a)
    //
    // Its sign tells which side we see. It is taken after snapping, in integers, so that it can
    // never disagree with the edges.
    const std::int64_t doubleArea = Edge{a, b}.valueAt(c);
    const Winding winding = doubleArea > 0 ? Winding::CounterClockwise : Winding::Clockwise;
    if (doubleArea == 0 || culls(draw, winding)) {
        return std::nullopt;
    }
    if (winding == Winding::Clockwise) {
        std::swap(b, c);
    }

    const glm::ivec2 lowest = glm::min(a, glm::min(b, c)) >> subpixelBits;
    const glm::ivec2 highest = glm::max(a, glm::max(b, c)) >> subpixelBits;
    math::TrianglePlanes planes = math::planesOf(window[0], window[1], window[2]);
    planes.depth = math::withOffset(planes.depth, depthStateOf(draw, pass));
    const Edge ab{a, b}, bc{b, c}, ca{c, a};
    return TriangleSetup{.edges = {ab, bc, ca},
                         .ownsTies = {ab.ownsTies(), bc.ownsTies(), ca.ownsTies()},
                         .pixels = Scissor{lowest, highest}.within(Scissor::allOf(pass.size)),
                         .anchor = a,
                         .planes = planes,
                         .winding = winding,
                         .isFrontFacing = winding == draw.frontFace};
}

}  // namespace raster::reference
