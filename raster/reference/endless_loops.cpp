#include "raster/reference/endless_loops.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "raster/glsl/link.h"

namespace raster::reference {

void EndlessSamples::onWritten(Sample sample, const DrawCall& draw,
                               const ShadedFragment& fragment) {
    const std::array place{sample.pixel.x, sample.pixel.y, sample.number};
    if (fragment.endlessLoopLine > 0) {
        drawAndLineAt_[place] = {&draw, fragment.endlessLoopLine};
    } else if (draw.blend == Blend::None) {
        drawAndLineAt_.erase(place);
    }
}

void EndlessSamples::throwIfAny() const {
    if (!drawAndLineAt_.empty()) {
        const auto [draw, line] = drawAndLineAt_.begin()->second;
        throw draw->shader.program->linked->endlessLoopError(glsl::Stage::Fragment, line);
    }
}

void checkPixelForEndlessLoops(const Drawing& drawing, glm::ivec2 pixel) {
    Framebuffer target(drawing, {pixel, pixel});
    EndlessSamples samples;
    drawAll(drawing, target, samples);
    samples.throwIfAny();
}

void EndlessLoopWatch::onWritten(Sample sample, const DrawCall& draw,
                                 const ShadedFragment& fragment) {
    left_.onWritten(sample, draw, fragment);
    if (fragment.endlessLoopLine == 0) {
        return;
    }
    // Asking about a pixel shades every vertex again, so it is done ever more rarely.
    if (std::has_single_bit(++count_)) {
        checkPixelForEndlessLoops(drawing_, sample.pixel);
    }
    if (count_ == 1) {
        hideWhatWillBeOverdrawn();
    }
}

// Brings each sample's depth to just behind the nearest surface that is sure to be drawn there. The
// image does not change, but what lies further back now fails the early depth test.
void EndlessLoopWatch::hideWhatWillBeOverdrawn() {
    std::vector<DrawCall> sure;
    for (const DrawCall& draw : drawing_.draws) {
        if (draw.depth.test != Compare::Less || draw.depth.write != (draw.blend == Blend::None)) {
            return;  // What is further back may then show.
        }
        if (!draw.shader.program->decidesVisibility()) {
            sure.push_back(draw);
        }
    }
    const Drawing depthsOnly{drawing_.size,          {},   drawing_.samples,
                             Texture::Format::Depth, sure, drawing_.mistakes};
    Framebuffer nearest(depthsOnly, target_.scissor());
    Observer nobody;
    drawAll(depthsOnly, nearest, nobody);
    std::ranges::transform(
        target_.depths(), nearest.depths(), target_.depths().begin(),
        [](float now, float last) { return std::min(now, std::nextafter(last, 2.0f)); });
}

}  // namespace raster::reference
