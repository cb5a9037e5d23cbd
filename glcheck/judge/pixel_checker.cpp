#include "glcheck/judge/pixel_checker.h"

#include "glcheck/judge/stored_colors.h"

namespace glcheck {

using namespace raster;

glm::ivec2 PixelChecker::windowPixelOf(std::size_t pixel) const {
    const auto [width, height] = side_.renderPass.size;
    return {pixel % width, height - 1 - pixel / width};
}

void PixelChecker::addPrimitives(PixelAnalysis& analysis, glm::ivec2 pixel) const {
    {
        const std::scoped_lock lock(index_->mutex);
        if (!index_->index) {
            index_->index.emplace(
                side_.renderPass,
                3 * std::ldexp(1.0f, -side_.profile.precision.subpixelBits) + 0.02f);
        }
    }
    for (const trace::PrimitiveId id : index_->index->over({pixel, pixel})) {
        analysis.add(id);
    }
}

// Alpha to coverage may take a pixel's samples in any order, but in one order for all its
// fragments.
Explanation PixelChecker::explain(std::size_t pixel, PixelQuestion question) const {
    PixelSetting setting{side_, windowPixelOf(pixel)};
    bool usesAlphaToCoverage = false;
    Explanation explanation = explainAs(setting, question, usesAlphaToCoverage);
    question.greatest = std::min(question.greatest, Tolerance::Arithmetic);
    while (explanation.cause == Cause::Unexplained && usesAlphaToCoverage && !side_.isOurs &&
           std::ranges::next_permutation(setting.coverageRanks).found) {
        const Work before = explanation.work;
        explanation = explainAs(setting, question, usesAlphaToCoverage);
        explanation.work += before;
    }
    return explanation;
}

Explanation PixelChecker::explainAs(PixelSetting setting, PixelQuestion question,
                                    bool& usesAlphaToCoverage) const {
    const Tolerance greatest = side_.isOurs ? Tolerance::Exact : question.greatest;
    bool mayMoveLines = false;
    const auto explainOnce = [&] {
        PixelAnalysis analysis(setting);
        addPrimitives(analysis, setting.pixel);
        // Even where a driver's lines are like ours, snapping can move an end out of its diamond.
        mayMoveLines = analysis.hasLines() && !setting.movesLines &&
                       (!side_.profile.rasterization.hasExactLines ||
                        (analysis.hasLineEnd() && !side_.isOurs));
        usesAlphaToCoverage = analysis.usesAlphaToCoverage();
        // If a line may have moved, that is tried before the costly tolerances.
        question.greatest = mayMoveLines ? std::min(greatest, Tolerance::Interpolation) : greatest;
        return analysis.explain(question);
    };
    const Explanation explanation = explainOnce();
    setting.movesLines = true;
    return explanation.cause == Cause::Unexplained && mayMoveLines ? explainOnce() : explanation;
}

bool PixelChecker::isRoundedRightly(std::size_t pixel, glm::dvec4 steps,
                                    const StepScale& scale) const {
    const Profile::Texturing& texturing = side_.profile.texturing;
    const bool hasOtherFilter = texturing.hasDriverMadeMipLevels || texturing.maxAnisotropy > 1;
    PixelAnalysis analysis(
        {.side = side_, .pixel = windowPixelOf(pixel), .filtersExactly = !hasOtherFilter});
    addPrimitives(analysis, windowPixelOf(pixel));
    return analysis
               .explain({.steps = steps,
                         .scale = &scale,
                         .greatest = side_.isOurs ? Tolerance::Exact : Tolerance::Arithmetic,
                         .roundingSlack = strictRounding})
               .cause != Cause::Unexplained;
}

ColorRange PixelChecker::boundsOfTexel(glm::ivec2 texel) const {
    const int key = texel.y * maxImageSide + texel.x;
    std::unique_lock lock(mutex_);
    if (const auto found = texelBounds_.find(key); found != texelBounds_.end()) {
        return found->second;
    }
    lock.unlock();
    PixelAnalysis analysis({side_, texel});
    addPrimitives(analysis, texel);
    const ColorRange bounds = analysis.bounds();
    lock.lock();
    return texelBounds_[key] = bounds;
}

}  // namespace glcheck
