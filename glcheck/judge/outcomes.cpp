#include "glcheck/judge/outcomes.h"

#include <algorithm>
#include <utility>

namespace glcheck {
namespace {

using namespace raster;

constexpr std::size_t mostOutcomes = 128, mostEdges = 64;

bool mayGive(bool result, Compare test, Range<double> ours, Range<double> stored) {
    const auto gives = [&](Compare relation) {
        return ((static_cast<int>(test) & static_cast<int>(relation)) != 0) == result;
    };
    return (gives(Compare::Less) && ours.low < stored.high) ||
           (gives(Compare::Greater) && ours.high > stored.low) ||
           (gives(Compare::Equal) && ours.low <= stored.high && ours.high >= stored.low);
}

class Brancher {
public:
    std::vector<SampleOutcome> outcomes{1};

    void add(const Contender& contender) {
        if (outcomes.size() > mostOutcomes) {
            forgetEdges();
        }
        isCrowded_ = outcomes.size() > mostOutcomes;
        for (const SampleOutcome& outcome : std::exchange(outcomes, {})) {
            cover(outcome, contender);
        }
    }

    // Outcomes that show the same are then one.
    void forgetEdges() {
        std::ranges::stable_sort(outcomes, {}, &SampleOutcome::departures);
        for (SampleOutcome& outcome : std::exchange(outcomes, {})) {
            const auto same = std::ranges::find(outcomes, outcome.layers, &SampleOutcome::layers);
            outcome.settled = 0;
            if (same == outcomes.end()) {
                outcomes.push_back(std::move(outcome));
            } else {
                same->depth = {std::min(same->depth.low, outcome.depth.low),
                               std::max(same->depth.high, outcome.depth.high)};
            }
        }
    }

private:
    std::uint64_t bitOf(const DoubtfulEdge& edge) {
        const std::size_t number = std::ranges::find(edges_, edge.ends) - edges_.begin();
        if (number == edges_.size() && number < mostEdges) {
            edges_.push_back(edge.ends);
        }
        return number < mostEdges ? std::uint64_t{1} << number : 0;
    }

    void cover(SampleOutcome outcome, const Contender& contender) {
        const bool isMerged = isCrowded_ && contender.fragment->draw().blend != Blend::None;
        const auto miss = [&](SampleOutcome missed) {
            missed.byEdge = missed.byEdge || contender.weCover;
            outcomes.push_back(std::move(missed));
        };
        for (const DoubtfulEdge& edge :
             isMerged ? std::vector<DoubtfulEdge>() : contender.doubt.edges) {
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
        if (contender.doubt.mayBeClipped && !isMerged) {
            miss(outcome);
        }
        outcome.byEdge = outcome.byEdge || !contender.weCover;
        test(std::move(outcome), contender, isMerged);
    }

    void test(SampleOutcome outcome, const Contender& contender, bool isMerged) {
        FragmentDoubt& fragment = *contender.fragment;
        const DrawCall& draw = fragment.draw();
        const detail::Program& program = *draw.shader.program;
        constexpr double writtenError = 0x1p-22;
        const Range<double> depth = program.writesDepth
                                        ? Range<double>{fragment.writtenDepth.low - writtenError,
                                                        fragment.writtenDepth.high + writtenError}
                                        : contender.doubt.depth;
        const bool mayPass = mayGive(true, draw.depth.test, depth, outcome.depth),
                   mayFail = mayGive(false, draw.depth.test, depth, outcome.depth);
        const bool mayBeKept = !program.discards || fragment.mayBeKept,
                   mayBeDiscarded = program.discards && fragment.mayBeDiscarded;
        const auto noteDeparture = [&](SampleOutcome& branch, bool isWritten) {
            if (contender.weCover && isWritten != contender.weWrite) {
                branch.byDepthTie = branch.byDepthTie || (mayPass && mayFail);
                branch.byDiscard = mayBeKept && mayBeDiscarded ? &fragment : branch.byDiscard;
            }
        };
        const bool mayWrite = mayPass && mayBeKept;
        if (!mayWrite || ((mayFail || mayBeDiscarded) && !isMerged)) {
            noteDeparture(outcomes.emplace_back(outcome), false);
        }
        if (mayWrite) {
            noteDeparture(outcome, true);
            outcome.layers.resize(draw.blend == Blend::None ? 0 : outcome.layers.size());
            outcome.layers.push_back({&fragment, isMerged && (mayFail || mayBeDiscarded ||
                                                              !contender.doubt.edges.empty() ||
                                                              contender.doubt.mayBeClipped)});
            outcome.depth = draw.depth.write ? depth : outcome.depth;
            outcomes.push_back(std::move(outcome));
        }
    }

    std::vector<std::array<float, 8>> edges_;
    bool isCrowded_ = false;
};

Range<glm::vec4> stored(Range<glm::vec4> light, bool isSrgb, float slack) {
    const auto levels = [&](glm::vec4 color) {
        return math::toGlm(math::levelsOf(math::fromGlm(color), isSrgb));
    };
    // The sRGB curve is itself approximated: llvmpipe's is up to a level off.
    const glm::vec4 reach =
        0.5f + (isSrgb ? glm::vec4(glm::vec3(std::max(slack, 1.0f)), slack) : glm::vec4(slack));
    return {glm::max(glm::ceil(levels(light.low) - reach), 0.0f),
            glm::min(glm::floor(levels(light.high) + reach), 255.0f)};
}

// A fixed-point blender first rounds the fragment itself to 8 bits, and then each of its products.
Range<glm::vec4> blended(Blend blend, Range<glm::vec4> colors, Range<glm::vec4> old) {
    constexpr float rounding = 0.5f / 255;
    Range<glm::vec4> result{glm::vec4(HUGE_VALF), glm::vec4(-HUGE_VALF)};
    for (const float alpha : {colors.low.a - rounding, colors.high.a + rounding}) {
        const auto mixed = [&](glm::vec3 color, glm::vec4 under) {
            return math::toGlm(
                math::blended(blend, math::fromGlm(glm::vec4(color, alpha)), math::fromGlm(under)));
        };
        result = {glm::min(result.low, mixed(colors.low - rounding, old.low)),
                  glm::max(result.high, mixed(colors.high + rounding, old.high))};
    }
    return result;
}

}  // namespace

std::vector<SampleOutcome> outcomesOf(std::span<const Contender> contenders) {
    Brancher brancher;
    for (const Contender& contender : contenders) {
        brancher.add(contender);
    }
    brancher.forgetEdges();
    return std::move(brancher.outcomes);
}

glm::vec4 lightOf(glm::vec4 levels, bool isSrgb) {
    return math::toGlm(math::unpackColor(math::packLevels(math::fromGlm(levels)), isSrgb));
}

Range<glm::vec4> levelsOf(const SampleOutcome& outcome, const Drawing& drawing, float slack) {
    const bool isSrgb = drawing.isSrgb();
    Range<glm::vec4> levels = stored({drawing.background, drawing.background}, false, slack);
    for (const auto& [fragment, isOptional] : outcome.layers) {
        const Blend blend = fragment->draw().blend;
        const Range<glm::vec4> next =
            stored(blend == Blend::None
                       ? fragment->colors()
                       : blended(blend, fragment->colors(),
                                 {lightOf(levels.low, isSrgb), lightOf(levels.high, isSrgb)}),
                   isSrgb, blend == Blend::None ? slack : std::max(slack, 0.5f));
        levels = isOptional ? Range<glm::vec4>{glm::min(levels.low, next.low),
                                               glm::max(levels.high, next.high)}
                            : next;
    }
    return levels;
}

Range<glm::vec4> resolved(std::span<const Range<glm::vec4>> samples, bool asLight, float slack) {
    Range<glm::vec4> mean{};
    for (const Range<glm::vec4>& sample : samples) {
        mean.low += lightOf(sample.low, asLight) / static_cast<float>(samples.size());
        mean.high += lightOf(sample.high, asLight) / static_cast<float>(samples.size());
    }
    return stored(mean, asLight, slack);
}

}  // namespace glcheck
