// The whole pipeline. Each stage that it calls has a file of its own beside this one. Start at
// drawAll(), and read upwards. The observer only watches, and mistakes are made only on request.
#include "raster/reference/renderer.h"

#include <glm/common.hpp>

#include "raster/reference/coverage.h"
#include "raster/reference/endless_loops.h"
#include "raster/reference/interpolate.h"
#include "raster/reference/mistakes.h"
#include "raster/reference/pieces.h"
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

// Coverage and depth are found for each of the pixel's samples, but it is shaded only once.
void drawPixel(const DrawCall& draw, const ShadedTriangle& triangle, const TriangleSetup& setup,
               glm::ivec2 pixel, const Drawing& drawing, Framebuffer& target, Observer& observer) {
    const detail::Program& program = *draw.shader.program;
    std::optional<ShadedFragment> fragment;
    if (drawing.keepsDepthsOnly() && !program.decidesVisibility()) {
        fragment.emplace();  // Nothing that the shader computes would be kept.
    }
    for (Sample sample{pixel, 0}; sample.number < drawing.samples; ++sample.number) {
        const glm::ivec2 place =
            centreOfPixel(pixel) + sampleOffset(sample.number, drawing.samples);
        if (!covers(setup, place)) {
            continue;
        }
        float depth = depthAt(setup, place);
        observer.onCovered(sample, depth);
        // Testing depth early saves shading what is hidden, unless the shader may change it.
        if (!program.writesDepth && !target.passesDepthTest(draw, sample, depth)) {
            continue;
        }
        if (!fragment) {
            fragment = shadePixel(draw.shader, triangle, setup, pixel, drawing.size);
            observer.onShaded(*fragment);
        }
        depth = program.writesDepth ? fragment->depth : depth;
        if (!fragment->isDiscarded && target.passesDepthTest(draw, sample, depth)) {
            target.write(draw, sample, fragment->color, depth);
            observer.onWritten(sample, draw, *fragment);
        }
    }
}

void drawTriangle(const DrawCall& draw, const ShadedTriangle& triangle, const Drawing& drawing,
                  Framebuffer& target, Observer& observer) {
    std::optional<TriangleSetup> setup = setUp(triangle, draw, drawing.size);
    makeMistakes(drawing.mistakes, setup);
    observer.onPiece(triangle, setup);
    if (!setup) {
        return;  // culled
    }
    const glm::ivec2 first = glm::max(setup->firstPixel, target.scissor().first);
    const glm::ivec2 last = glm::min(setup->lastPixel, target.scissor().last);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            drawPixel(draw, triangle, *setup, {x, y}, drawing, target, observer);
        }
    }
}

}  // namespace

void drawPrimitive(const DrawCall& draw, std::size_t index, const Drawing& drawing,
                   Framebuffer& target, Observer& observer) {
    ShadedTriangle primitive = shadeTriangle(draw.shader, *draw.mesh, index);
    observer.onVertices(primitive);
    makeMistakes(drawing.mistakes, primitive);
    forEachPiece(primitive, draw, drawing, [&](const ShadedTriangle& piece) {
        drawTriangle(draw, piece, drawing, target, observer);
    });
}

void drawAll(const Drawing& drawing, Framebuffer& target, Observer& observer) {
    for (const DrawCall& draw : drawing.draws) {
        draw.mesh->validate();
        for (std::size_t index = 0; index < draw.mesh->primitiveCount(); ++index) {
            drawPrimitive(draw, index, drawing, target, observer);
        }
    }
}

void drawInto(const Drawing& drawing, PixelRows rows) {
    Framebuffer target(drawing, Scissor::allOf(drawing.size));
    EndlessLoopWatch watch(drawing, target);
    drawAll(drawing, target, watch);
    watch.throwIfAnyIsLeft();
    target.copyTo(rows);
}

}  // namespace reference

void ReferenceRenderer::renderInto(const Frame& frame, Image& image) {
    PassRunner runner;
    const Drawing last = runner.drawPasses(frame, reference::drawInto);
    image.resize(frame.size);
    reference::drawInto(last, PassRunner::rowsOf(image));
}

}  // namespace raster
