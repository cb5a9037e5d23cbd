// Analyses one pixel. It gathers all the fragments that may contribute to the pixel, and works out
// which values a correct renderer may make of them.
#pragma once

#include <list>

#include "glcheck/judge/cause.h"
#include "glcheck/judge/outcomes.h"
#include "raster/reference/framebuffer.h"

namespace glcheck {

// A line that shows in more or fewer of a pixel's samples than it does in our image.
struct LineChange {
    raster::trace::PrimitiveId line;
    double pixelsGained;    // from -1 to 1
    bool isWholePixelAway;  // The subpixel precision does not account for it.
};

struct Explanation {
    Cause cause = Cause::Unexplained;
    Tolerance tolerance = Tolerance::Exact;  // the least that explains it
    // The last to write the pixel in our reference renderer.
    std::optional<std::uint32_t> lastDraw{};
    int roundings = 1;  // how often the colour was rounded to 8 bits, in blending and resolving
    Work work{};
    std::vector<LineChange> lineChanges{};
    std::optional<Blame> blame{};
};

// Asks whether a pixel may have this value, allowing tolerances up to `greatest`.
struct PixelQuestion {
    glm::dvec4 steps;
    const StepScale* scale;
    int stepsFromOurs = 0;
    Tolerance greatest = Tolerance::ManyTrials;
    double roundingSlack;     // looseRounding or strictRounding, from step_scale.h
    bool wantsBlame = false;  // Finding the sensitive line is slow.
};

class PixelAnalysis {
public:
    explicit PixelAnalysis(const PixelSetting& setting);

    // Call this for each primitive near the pixel, in drawing order.
    void add(raster::trace::PrimitiveId id);

    bool hasLines() const { return hasLines_; }
    bool hasLineEnd() const { return hasLineEnd_; }
    bool usesAlphaToCoverage() const { return usesAlphaToCoverage_; }

    Explanation explain(const PixelQuestion& question);

    // Returns the range of values that a texel of a render pass may hold: a linear colour, or a
    // depth or a stencil value in the first component.
    ColorRange bounds();

private:
    using Choice = std::vector<const SampleOutcome*>;  // one outcome for each of `samples_`

    void widenTo(Tolerance tolerance);
    std::optional<Choice> choiceGiving(const PixelQuestion& question) const;
    std::optional<Choice> choiceGivingAverage(const PixelQuestion& question) const;
    std::optional<ColorRange> keptValuesOf(const raster::PassBuffer& buffer, int sample,
                                           bool isStencil) const;
    std::vector<SampleOutcome> firstOutcomesOf(int sample) const;
    ColorRange stepsOf(const SampleOutcome& outcome, int sample, const StepScale& scale,
                       double slack) const;
    void findCause(const Choice& choice, const PixelQuestion& question,
                   Explanation& explanation) const;
    std::vector<LineChange> lineChangesIn(const Choice& choice) const;

    const raster::RenderPass& renderPass_;
    PixelSetting setting_;
    std::unique_ptr<raster::RenderPass> depthsOnly_;
    raster::reference::Framebuffer ours_;
    std::vector<int> samples_;  // those that the view shows
    bool hasLines_ = false, hasLineEnd_ = false, usesAlphaToCoverage_ = false;
    // True if the renderer has other sample positions, and so misses a triangle that we hit.
    bool missesOurs_ = false;
    std::optional<std::uint32_t> lastDraw_;
    std::list<raster::ShadedTriangle> primitives_;
    std::list<FragmentBounds> fragments_;
    std::vector<std::vector<SampleFragment>> sampleFragments_;  // for each of `samples_`
    std::vector<std::vector<SampleOutcome>> outcomes_;          // likewise
};

}  // namespace glcheck
