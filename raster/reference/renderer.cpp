// The whole pipeline. Each stage that it calls has a file of its own beside this one.
#include "raster/reference/renderer.h"

#include <glm/common.hpp>

#include "raster/reference/clip.h"
#include "raster/reference/coverage.h"
#include "raster/reference/endless_loops.h"
#include "raster/reference/interpolate.h"
#include "raster/reference/pipeline.h"
#include "raster/reference/setup.h"

namespace raster {
namespace reference {
namespace {

// A derivative is a difference between neighbours. So a shader that takes any runs for the whole
// 2×2 quad around the pixel, covered or not, and the other three results are thrown away.
ShadedFragment shadePixel(const Shader& shader, const ShadedTriangle& triangle,
                          const TriangleSetup& setup, glm::ivec2 pixel, Size size) {
    if (!shader.program->takesDerivatives) {
        return shadeFragment(shader, std::array{fragmentAt(triangle, setup, pixel)}, 0, size);
    }
    const auto at = [&](int x, int y) {
        return fragmentAt(triangle, setup, (pixel & ~1) + glm::ivec2(x, y));
    };
    return shadeFragment(shader, std::array{at(0, 0), at(1, 0), at(0, 1), at(1, 1)},
                         pixel.y % 2 * 2 + pixel.x % 2, size);
}

void drawTriangle(const DrawCall& draw, const ShadedTriangle& triangle, Size size,
                  Framebuffer& target, const Observer& observer) {
    const std::optional<TriangleSetup> setup = setUp(triangle, draw, size);
    if (!setup) {
        return;  // culled
    }
    const glm::ivec2 first = glm::max(setup->firstPixel, target.scissor().first);
    const glm::ivec2 last = glm::min(setup->lastPixel, target.scissor().last);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const glm::ivec2 pixel(x, y);
            if (!covers(*setup, pixel)) {
                continue;
            }
            // Testing depth early saves shading what is hidden, unless the shader may change it.
            if (!draw.shader.program->writesDepth &&
                !target.passesDepthTest(pixel, depthAt(*setup, pixel))) {
                continue;
            }
            const ShadedFragment fragment = shadePixel(draw.shader, triangle, *setup, pixel, size);
            if (!fragment.isDiscarded && target.passesDepthTest(pixel, fragment.depth)) {
                target.write(pixel, fragment.color, fragment.depth);
                observer(pixel, draw, fragment);
            }
        }
    }
}

}  // namespace

void drawFrame(const Frame& frame, Framebuffer& target, const Observer& observer) {
    for (const DrawCall& draw : frame.draws) {
        draw.mesh->validate();
        for (std::size_t index = 0; index < draw.mesh->triangles.size(); ++index) {
            const ShadedTriangle triangle = shadeTriangle(draw.shader, *draw.mesh, index);
            const ClippedPolygon polygon(triangle, frame.size);
            for (int piece = 0; piece < polygon.pieceCount(); ++piece) {
                drawTriangle(draw, polygon.piece(piece), frame.size, target, observer);
            }
        }
    }
}

}  // namespace reference

void ReferenceRenderer::renderInto(const Frame& frame, Image& image) {
    frame.validate();
    reference::Framebuffer target(image, reference::Scissor::allOf(frame.size), frame.background);
    reference::EndlessLoopWatch watch(frame, target);
    reference::drawFrame(frame, target, std::ref(watch));
    watch.throwIfAnyIsLeft();
}

}  // namespace raster
