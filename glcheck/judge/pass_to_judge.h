// The two pictures of one view of a render pass, each with the checker for the renderer that drew
// it.
#pragma once

#include "glcheck/judge/bias.h"
#include "raster/fast/renderer.h"

namespace glcheck {

struct PassToJudge {
    JudgedImage first, second;

    // What our renderer draws for the second side's render pass, which may read other textures or
    // have narrower lines than the first side's. A difference that this picture accounts for is
    // given `causeOfExpected`.
    const Picture& expected;
    Cause causeOfExpected = Cause::Texture;

    raster::FastRenderer& renderer;
    std::function<void(double)> progress;  // It is given the share of the work that is done.

    const raster::RenderPass& renderPass() const { return second.checker.side().renderPass; }
    bool isOfColors() const { return second.checker.side().isOfColors(); }

    // These return how many steps the second picture is from the first, and from the expected one.
    double differenceAt(std::size_t pixel) const { return stepsFrom(first.picture, pixel); }
    double surpriseAt(std::size_t pixel) const { return stepsFrom(expected, pixel); }

    double stepsFrom(const Picture& picture, std::size_t pixel) const {
        return largestOf(glm::abs(picture.stepsAt(pixel) - second.picture.stepsAt(pixel)));
    }

    std::string nameOfDraw(std::size_t draw) const {
        return draw < renderPass().draws.size() ? "draw " + std::to_string(draw) : "the background";
    }
};

}  // namespace glcheck
