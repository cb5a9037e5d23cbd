#include "raster/reference/endless_loops.h"

#include <bit>
#include <cmath>

#include "raster/glsl/link.h"

namespace raster::reference {
namespace {

Error errorOf(const DrawCall& draw, int line) {
    return draw.shader.program->linked->endlessLoopError(glsl::Stage::Fragment, line);
}

// The draws whose depths are known without their fragment shaders, with those left out.
Frame depthsOnlyOf(Frame frame) {
    std::erase_if(frame.draws,
                  [](const DrawCall& draw) { return draw.shader.program->decidesVisibility(); });
    for (DrawCall& draw : frame.draws) {
        detail::Program program = *draw.shader.program;
        const detail::Stages stages{program.stagesFor(InstructionSet::Portable).vertex,
                                    [](const detail::Packet& /*packet*/) {}};
        program.stagesFor = [stages](InstructionSet /*set*/) { return stages; };
        draw.shader.program = std::make_shared<const detail::Program>(std::move(program));
    }
    return frame;
}

}  // namespace

void checkPixelForEndlessLoops(const Frame& frame, glm::ivec2 pixel) {
    Image image;
    Framebuffer target(image, {pixel, pixel}, frame.background);
    const DrawCall* lastDraw = nullptr;
    int line = 0;
    drawFrame(frame, target,
              [&](glm::ivec2 /*pixel*/, const DrawCall& draw, const ShadedFragment& fragment) {
                  lastDraw = &draw;
                  line = fragment.endlessLoopLine;
              });
    if (line > 0) {
        throw errorOf(*lastDraw, line);
    }
}

void EndlessLoopWatch::operator()(glm::ivec2 pixel, const DrawCall& draw,
                                  const ShadedFragment& fragment) {
    if (fragment.endlessLoopLine == 0) {
        drawAndLineAt_.erase({pixel.x, pixel.y});
        return;
    }
    drawAndLineAt_[{pixel.x, pixel.y}] = {&draw, fragment.endlessLoopLine};
    // Asking about a pixel shades every vertex again, so it is done ever more rarely.
    if (std::has_single_bit(++count_)) {
        checkPixelForEndlessLoops(frame_, pixel);
    }
    if (count_ == 1) {
        hideWhatWillBeOverdrawn();
    }
}

// Brings each pixel's depth to just behind the nearest surface that is sure to be drawn there. The
// image does not change, but what lies further back now fails the early depth test.
void EndlessLoopWatch::hideWhatWillBeOverdrawn() {
    Image unused;
    Framebuffer nearest(unused, target_.scissor(), frame_.background);
    drawFrame(depthsOnlyOf(frame_), nearest, [](auto&&... /*fragment*/) {});
    std::ranges::transform(
        target_.depths(), nearest.depths(), target_.depths().begin(),
        [](float now, float last) { return std::min(now, std::nextafter(last, 2.0f)); });
}

void EndlessLoopWatch::throwIfAnyIsLeft() const {
    if (!drawAndLineAt_.empty()) {
        const auto [draw, line] = drawAndLineAt_.begin()->second;
        throw errorOf(*draw, line);
    }
}

}  // namespace raster::reference
