// Decides whether a correct renderer could have given a pixel a certain value. The checker works
// out everything that may happen there: which triangles cover each sample, which win the depth
// test, and what their shaders may compute. It allows one tolerance after another until the value
// is among those results.
#pragma once

#include <mutex>
#include <unordered_map>

#include "glcheck/judge/pixel_analysis.h"

namespace glcheck {

// Several threads may share a checker. A pixel is given by its index in an image, whose top row
// comes first.
class PixelChecker {
public:
    // The checkers of one render pass share its index of primitives, which is made when it is first
    // needed.
    struct SharedIndex {
        std::mutex mutex;
        std::optional<raster::trace::PrimitiveIndex> index;
    };

    PixelChecker(Side side, std::shared_ptr<SharedIndex> index)
        : side_(std::move(side)), index_(std::move(index)) {}

    const Side& side() const { return side_; }

    // The cause is Unexplained if no correct renderer gives that value. Throws raster::Error.
    Explanation explain(std::size_t pixel, PixelQuestion question) const;

    // Returns whether rounding to the nearest step could have given this value. explain() is
    // less strict, and also allows the step next to that.
    bool isRoundedRightly(std::size_t pixel, glm::dvec4 steps, const StepScale& scale) const;

    // Returns the values that a texel of this pass's texture may hold. Texels count from the bottom
    // left.
    ColorRange boundsOfTexel(glm::ivec2 texel) const;

private:
    glm::ivec2 windowPixelOf(std::size_t pixel) const;
    Explanation explainAs(PixelSetting setting, PixelQuestion question,
                          bool& usesAlphaToCoverage) const;
    void addPrimitives(PixelAnalysis& analysis, glm::ivec2 pixel) const;

    Side side_;
    std::shared_ptr<SharedIndex> index_;
    mutable std::mutex mutex_;
    mutable std::unordered_map<int, ColorRange> texelBounds_;
};

}  // namespace glcheck
