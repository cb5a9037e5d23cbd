// Decides whether a fragment whose shader never ends is visible in the finished image.

#include "raster/reference/host/endless_loops.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "raster/stages/draw_state.h"

namespace raster::reference {

void EndlessSamples::onWritten(Sample sample, const DrawCall& draw,
                               const ShadedFragment& fragment) {
    const std::array key{sample.pixel.x, sample.pixel.y, sample.number};
    if (fragment.endlessLoopLine > 0) {
        drawAndLineAt_[key] = {&draw, fragment.endlessLoopLine};
    } else if (!drawAndLineAt_.empty() && hidesWhatIsUnder(draw, pass_)) {
        drawAndLineAt_.erase(key);
    }
}

void EndlessSamples::throwIfAny() const {
    if (!drawAndLineAt_.empty()) {
        const auto [draw, line] = drawAndLineAt_.begin()->second;
        throw draw->shader.program->endlessFragmentLoop(line);
    }
}

void checkPixelForEndlessLoops(const RenderPass& pass, glm::ivec2 pixel) {
    Framebuffer target(pass, {pixel, pixel});
    EndlessSamples samples(pass);
    Pipeline(pass, target, samples).drawAll();
    samples.throwIfAny();
}

void EndlessLoopWatch::onWritten(Sample sample, const DrawCall& draw,
                                 const ShadedFragment& fragment) {
    left_.onWritten(sample, draw, fragment);
    if (fragment.endlessLoopLine == 0) {
        return;
    }
    // Checking a pixel shades every vertex again, so only the 1st, 2nd, 4th, 8th and so on of these
    // samples are checked.
    if (std::has_single_bit(++count_)) {
        checkPixelForEndlessLoops(pass_, sample.pixel);
    }
    if (count_ == 1) {
        hideWhatWillBeOverdrawn();
    }
}

// A depth pre-pass. It moves each sample's depth to just behind the nearest surface that is sure to
// be drawn there. The image does not change, but fragments that lie further back now fail the early
// depth test, and so are not shaded.
void EndlessLoopWatch::hideWhatWillBeOverdrawn() {
    std::vector<DrawCall> sure;
    for (const DrawCall& draw : pass_.draws) {
        if (draw.depth.test != Compare::Less || draw.depth.write != hidesWhatIsUnder(draw, pass_) ||
            usesStencil(draw, pass_)) {
            return;  // With such a draw, a fragment that lies further back may still be visible.
        }
        if (!shaderDecidesCoverage(draw, pass_)) {
            sure.push_back(draw);
        }
    }
    RenderPass depthsOnly = pass_.withoutColors();
    depthsOnly.draws = sure;
    Framebuffer nearest(depthsOnly, target_.scissor());
    Observer nobody;
    Pipeline(depthsOnly, nearest, nobody).drawAll();
    std::ranges::transform(
        target_.depths(), nearest.depths(), target_.depths().begin(),
        [](float now, float last) { return std::min(now, std::nextafter(last, 2.0f)); });
}

}  // namespace raster::reference
