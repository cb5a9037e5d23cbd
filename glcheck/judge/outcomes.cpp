#include "glcheck/judge/outcomes.h"

#include <algorithm>
#include <utility>

#include "glcheck/exact/output.h"
#include "raster/stages/draw_state.h"

namespace glcheck {
namespace {

using namespace raster;

constexpr std::size_t mostOutcomes = 128, mostEdges = 64;

bool mayGive(bool result, Compare test, Range<double> difference) {
    const auto gives = [&](Compare relation) {
        return ((static_cast<int>(test) & static_cast<int>(relation)) != 0) == result;
    };
    return (gives(Compare::Less) && difference.low < 0) ||
           (gives(Compare::Greater) && difference.high > 0) ||
           (gives(Compare::Equal) && difference.low <= 0 && difference.high >= 0);
}

Range<double> depthOf(const SampleFragment& incoming) {
    const FragmentBounds& fragment = *incoming.bounds;
    return fragment.draw().shader.program->writesDepth
               ? fragment.candidate.storedDepthOf(fragment.writtenDepth)
               : incoming.coverage.depth;
}

// Returns the fragment's depth minus the stored depth. If the same triangle wrote the stored one,
// both have the same errors, and only their polygon offsets can set them apart.
Range<double> depthDifferenceOf(const SampleFragment& incoming, Range<double> depth,
                                const SampleOutcome& outcome) {
    const SampleFragment* writer = outcome.depthWriter;
    if (writer != nullptr &&
        incoming.bounds->candidate.hasSameDepthPlaneAs(writer->bounds->candidate)) {
        const DepthState &ours = incoming.bounds->draw().depth,
                         &stored = writer->bounds->draw().depth;
        if (ours.slopeOffset == stored.slopeOffset && ours.stepOffset == stored.stepOffset) {
            return {0, 0};
        }
        const Range<double>&offset = incoming.coverage.polygonOffset,
              &storedOffset = writer->coverage.polygonOffset;
        const double rounding = 2 * incoming.bounds->candidate.depthStep();
        return {offset.low - storedOffset.high - rounding,
                offset.high - storedOffset.low + rounding};
    }
    return {depth.low - outcome.depth.high, depth.high - outcome.depth.low};
}

// Follows a sample through its fragments in drawing order. Wherever a correct renderer could go
// either way, an outcome is split in two.
class OutcomeEnumerator {
public:
    std::vector<SampleOutcome> outcomes;

    OutcomeEnumerator(std::vector<SampleOutcome> first, const Side& side, int coverageRank)
        : outcomes(std::move(first)), side_(side), coverageRank_(coverageRank) {}

    void add(const SampleFragment& incoming) {
        if (outcomes.size() > mostOutcomes) {
            forgetEdges();
        }
        if (outcomes.size() > 2 * mostOutcomes) {
            mergeLayers();
        }
        isCrowded_ = outcomes.size() > mostOutcomes;
        fragments_.push_back(incoming.bounds);
        for (const SampleOutcome& outcome : std::exchange(outcomes, {})) {
            cover(outcome, incoming);
        }
    }

    // Drops the decisions about edges, so that outcomes with the same visible layers can be merged.
    void forgetEdges() {
        std::ranges::stable_sort(outcomes, {}, &SampleOutcome::departures);
        for (SampleOutcome& outcome : std::exchange(outcomes, {})) {
            const auto same = std::ranges::find_if(outcomes, [&](const SampleOutcome& each) {
                return each.layers == outcome.layers && each.stencil == outcome.stencil;
            });
            outcome.settled = 0;
            if (same == outcomes.end()) {
                outcomes.push_back(std::move(outcome));
            } else {
                same->depth.include(outcome.depth);
                same->depthWriter =
                    same->depthWriter == outcome.depthWriter ? same->depthWriter : nullptr;
            }
        }
    }

private:
    // Leaves one outcome for each stencil value. It has every layer that any of them had, and a
    // layer that only some of them had is optional. This keeps the work from growing exponentially.
    void mergeLayers() {
        for (SampleOutcome& outcome : std::exchange(outcomes, {})) {
            const auto same = std::ranges::find(outcomes, outcome.stencil, &SampleOutcome::stencil);
            if (same == outcomes.end()) {
                outcomes.push_back(std::move(outcome));
                continue;
            }
            std::vector<SampleOutcome::Layer> layers;
            for (FragmentBounds* fragment : fragments_) {
                const auto count = [&](bool isOptional) {
                    const SampleOutcome::Layer layer{fragment, isOptional};
                    return std::ranges::count(same->layers, layer) +
                           std::ranges::count(outcome.layers, layer);
                };
                if (count(false) + count(true) > 0) {
                    layers.push_back({fragment, count(false) < 2});
                }
            }
            same->layers = std::move(layers);
            same->depth.include(outcome.depth);
            same->depthWriter = nullptr;
        }
    }

    std::uint64_t bitOf(const NearEdge& edge) {
        const std::size_t number = std::ranges::find(edges_, edge.ends) - edges_.begin();
        if (number == edges_.size() && number < mostEdges) {
            edges_.push_back(edge.ends);
        }
        return number < mostEdges ? std::uint64_t{1} << number : 0;
    }

    void cover(SampleOutcome outcome, const SampleFragment& incoming) {
        const bool isMerged = isCrowded_ &&
                              effectOf(incoming.bounds->draw(), side_) == Effect::Mixes &&
                              !incoming.bounds->draw().stencil;
        const auto miss = [&](SampleOutcome missed) {
            missed.byEdge = missed.byEdge || incoming.weCover;
            outcomes.push_back(std::move(missed));
        };
        for (const NearEdge& edge : isMerged ? std::vector<NearEdge>() : incoming.coverage.edges) {
            const std::uint64_t bit = bitOf(edge), inside = edge.isInsideOnLeft ? bit : 0;
            if ((outcome.settled & bit) == 0) {
                outcome.settled |= bit;
                outcome.onLeft = (outcome.onLeft & ~bit) | (inside ^ bit);
                miss(outcome);
                outcome.onLeft ^= bit;
            } else if ((outcome.onLeft & bit) != inside) {
                return miss(std::move(outcome));
            }
        }
        if (incoming.coverage.mayBeClipped && !isMerged) {
            miss(outcome);
        }
        outcome.byEdge = outcome.byEdge || !incoming.weCover;
        test(std::move(outcome), incoming, isMerged);
    }

    // Returns whether the shader may keep the sample, and whether it may drop it. With alpha to
    // coverage, a driver may put a sample's threshold anywhere in its quarter of alpha's range.
    std::pair<bool, bool> fatesOf(const FragmentBounds& fragment) const {
        const bool discards = fragment.draw().shader.program->discards;
        const bool mayBeKept = !discards || fragment.mayBeKept,
                   mayBeDiscarded = discards && fragment.mayBeDiscarded;
        if (!usesAlphaToCoverage(fragment.draw(), side_.renderPass)) {
            return {mayBeKept, mayBeDiscarded};
        }
        const Range<double> samples{fragment.firstAlpha.low * maxSamples,
                                    fragment.firstAlpha.high * maxSamples};
        return {mayBeKept && samples.high > coverageRank_,
                mayBeDiscarded || (side_.isOurs ? samples.low <= coverageRank_
                                                : samples.low < coverageRank_ + 1)};
    }

    StencilFace stencilFaceOf(const FragmentBounds& fragment) const {
        const DrawCall& draw = fragment.draw();
        return !usesStencil(draw, side_.renderPass) ? StencilFace()
               : fragment.candidate.isFrontFacing() ? draw.stencil->front
                                                    : draw.stencil->back;
    }

    void test(SampleOutcome outcome, const SampleFragment& incoming, bool isMerged) {
        FragmentBounds& fragment = *incoming.bounds;
        const DrawCall& draw = fragment.draw();
        const Range<double> depth = depthOf(incoming);
        const Range<double> difference = depthDifferenceOf(incoming, depth, outcome);
        const StencilFace face = stencilFaceOf(fragment);
        const bool passesStencil = exact::passesStencilTest(face, outcome.stencil);
        const bool mayPass = passesStencil && mayGive(true, draw.depth.test, difference),
                   mayFail = !passesStencil || mayGive(false, draw.depth.test, difference);
        const std::pair<bool, bool> fates = fatesOf(fragment);
        const bool mayBeKept = fates.first, mayBeDiscarded = fates.second;
        const bool mayGoEitherWay = mayBeKept && mayBeDiscarded;
        const auto noteDeparture = [&](SampleOutcome& branch, bool isWritten) {
            if (incoming.weCover && isWritten != incoming.weWrite) {
                branch.byDepthTie |= mayPass && mayFail;
                branch.byDiscard = mayGoEitherWay ? &fragment : branch.byDiscard;
                branch.byEdge |= mayGoEitherWay && usesAlphaToCoverage(draw, side_.renderPass);
            }
        };
        const bool mayWrite = mayPass && mayBeKept;
        // A fragment that is discarded leaves the stencil value alone, unlike one that fails a
        // test.
        const int afterFailing = exact::stencilAfter(passesStencil ? face.onDepthFail : face.onFail,
                                                     face, outcome.stencil);
        const bool marksOnFailing = afterFailing != outcome.stencil && mayFail && mayBeKept;
        if (marksOnFailing) {
            noteDeparture(outcomes.emplace_back(outcome), false);
            outcomes.back().stencil = afterFailing;
        }
        if (marksOnFailing ? mayBeDiscarded
                           : !mayWrite || ((mayFail || mayBeDiscarded) && !isMerged)) {
            noteDeparture(outcomes.emplace_back(outcome), false);
        }
        if (mayWrite) {
            noteDeparture(outcome, true);
            outcome.stencil = exact::stencilAfter(face.onPass, face, outcome.stencil);
            addLayer(outcome, {&fragment, isMerged && (mayFail || mayBeDiscarded ||
                                                       !incoming.coverage.edges.empty() ||
                                                       incoming.coverage.mayBeClipped)});
            if (draw.depth.write) {
                outcome.depth = depth;
                outcome.depthWriter = &incoming;
            }
            outcomes.push_back(std::move(outcome));
        }
    }

    void addLayer(SampleOutcome& outcome, SampleOutcome::Layer layer) const {
        const Effect effect = effectOf(layer.fragment->draw(), side_);
        outcome.layers.resize(effect == Effect::Hides ? 0 : outcome.layers.size());
        if (effect != Effect::None) {
            outcome.layers.push_back(layer);
        }
    }

    const Side& side_;
    int coverageRank_;
    std::vector<std::array<float, 8>> edges_;
    std::vector<FragmentBounds*> fragments_;  // those that have been added, in order
    bool isCrowded_ = false;
};

}  // namespace

// In a view of depths or stencil values, the layer is the fragment that last wrote the depth.
Effect effectOf(const DrawCall& draw, const Side& side) {
    if (!side.isOfColors()) {
        return draw.depth.write ? Effect::Hides : Effect::None;
    }
    const glm::bvec4 written = exact::channelsWrittenBy(draw, side.renderPass, side.view.buffer);
    if (std::count(&written.x, &written.x + infoOf(side.buffer().format).channelCount(), true) ==
        0) {
        return Effect::None;
    }
    return glm::all(written) && !exact::blendingOf(draw, side.renderPass, side.view.buffer)
               ? Effect::Hides
               : Effect::Mixes;
}

std::vector<SampleOutcome> outcomesOf(std::span<const SampleFragment> fragments,
                                      std::vector<SampleOutcome> first, const Side& side,
                                      int coverageRank) {
    OutcomeEnumerator enumerator(std::move(first), side, coverageRank);
    for (const SampleFragment& fragment : fragments) {
        enumerator.add(fragment);
    }
    enumerator.forgetEdges();
    return std::move(enumerator.outcomes);
}

}  // namespace glcheck
