// Lists every way in which a correct renderer may have treated the fragments at one sample: which
// of them covered it, which passed the stencil and depth tests, and which were discarded.
#pragma once

#include <vector>

#include "glcheck/judge/fragment_bounds.h"

namespace glcheck {

// A fragment at one sample, and what our reference renderer did with it there.
struct SampleFragment {
    FragmentBounds* bounds;
    SampleCoverage coverage;
    bool weCover, weWrite;
};

struct SampleOutcome {
    struct Layer {
        FragmentBounds* fragment;
        bool isOptional;  // Set if there were too many outcomes to list both with it and without.

        bool operator==(const Layer&) const = default;
    };
    std::vector<Layer> layers;  // the fragments that show, bottom first
    Range<double> depth{1, 1};
    int stencil = 0;
    const SampleFragment* depthWriter = nullptr;

    // These say how the outcome departs from what our reference renderer did.
    bool byEdge = false, byDepthTie = false;
    FragmentBounds* byDiscard = nullptr;

    // These have a bit for each edge near the sample: whether the sample's side of it has been
    // decided, and whether that is the left. Both triangles of a shared edge use the same bit, so
    // they never both cover a sample and never leave a crack.
    std::uint64_t settled = 0, onLeft = 0;

    int departures() const {
        return (byEdge ? 4 : 0) + (byDepthTie ? 2 : 0) + (byDiscard != nullptr ? 1 : 0);
    }
};

// What a fragment that passes every test does to the colours in a side's view.
enum class Effect { None, Mixes, Hides };
Effect effectOf(const raster::DrawCall& draw, const Side& side);

// The fragments are in drawing order, and `first` are the states that the sample may start in.
// `coverageRank` is as in PixelSetting. The outcomes that are most like ours come first.
std::vector<SampleOutcome> outcomesOf(std::span<const SampleFragment> fragments,
                                      std::vector<SampleOutcome> first, const Side& side,
                                      int coverageRank);

}  // namespace glcheck
