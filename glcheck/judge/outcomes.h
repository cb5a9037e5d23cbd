// Every way in which one sample's fragments may have fared in a right renderer.
#pragma once

#include <vector>

#include "glcheck/judge/fragment_doubt.h"

namespace glcheck {

// A fragment at one sample, and what our own renderer made of it there.
struct Contender {
    FragmentDoubt* fragment;
    SampleDoubt doubt;
    bool weCover, weWrite;
};

struct SampleOutcome {
    struct Layer {
        FragmentDoubt* fragment;
        bool isOptional;  // where there were too many ways to keep them apart

        bool operator==(const Layer&) const = default;
    };
    std::vector<Layer> layers;  // that show, from the bottom
    Range<double> depth{1, 1};

    // How it departs from ours.
    bool byEdge = false, byDepthTie = false;
    FragmentDoubt* byDiscard = nullptr;

    // For each doubtful edge so far, as bits: whether it has been settled, and to which side. A
    // triangle and its neighbour thus never both cover a sample, and never leave a crack.
    std::uint64_t settled = 0, onLeft = 0;

    int departures() const {
        return (byEdge ? 4 : 0) + (byDepthTie ? 2 : 0) + (byDiscard != nullptr ? 1 : 0);
    }
};

// Those that are most like ours come first.
std::vector<SampleOutcome> outcomesOf(std::span<const Contender> contenders);

// The 8-bit levels that an outcome's layers may leave. A step that rounds may be `slack` levels
// off.
Range<glm::vec4> levelsOf(const SampleOutcome& outcome, const raster::Drawing& drawing,
                          float slack);

// The same for the average of a pixel's samples.
Range<glm::vec4> resolved(std::span<const Range<glm::vec4>> samples, bool asLight, float slack);

glm::vec4 lightOf(glm::vec4 levels, bool isSrgb);

}  // namespace glcheck
