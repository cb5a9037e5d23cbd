#include "glcheck/judge/stored_colors.h"

#include "glcheck/exact/color.h"
#include "glcheck/exact/output.h"

namespace glcheck {
namespace {

// Each channel of the result is linear in each input, or nearly so. Its extremes thus lie where
// each input's colour and alpha are at one end or the other of their ranges.
ColorRange blendedRange(const raster::BlendState& state, const FragmentBounds& fragment,
                        const ColorRange& old, const StepScale& scale) {
    // A fixed-point blender first rounds its inputs to 8 bits, and then each of its products. One
    // for floats may round them to the target's precision.
    const auto rounded = [&](const ColorRange& range) -> ColorRange {
        if (scale.isNormalized()) {
            return {exact::saturated(range.low - 0.5 / 255),
                    exact::saturated(range.high + 0.5 / 255)};
        }
        return {range.low - glm::abs(range.low) * 0x1p-10,
                range.high + glm::abs(range.high) * 0x1p-10};
    };
    const ColorRange source = rounded(fragment.colors()), second = rounded(fragment.secondColors()),
                     constant = rounded({state.constant, state.constant});
    const bool isUsual = !fragment.draw().blendState;
    ColorRange result{glm::dvec4(HUGE_VAL), glm::dvec4(-HUGE_VAL)};
    for (int corner = 0; corner < (isUsual ? 16 : 64); ++corner) {
        const auto endOf = [&](const ColorRange& range, int bit) {
            return glm::dvec4(glm::dvec3((corner >> bit & 1) != 0 ? range.high : range.low),
                              ((corner >> bit & 2) != 0 ? range.high : range.low).a);
        };
        result.include(exact::blended(
            state, {endOf(source, 0), endOf(second, 4), endOf(old, 2), endOf(constant, 4)}));
    }
    return result;
}

}  // namespace

ColorRange stepsOf(const SampleOutcome& outcome, ColorRange under, const Side& side,
                   const StepScale& scale, double slack) {
    for (const auto& [fragment, isOptional] : outcome.layers) {
        const raster::DrawCall& draw = fragment->draw();
        const std::optional<raster::BlendState> blend =
            exact::blendingOf(draw, side.renderPass, side.view.buffer);
        ColorRange steps =
            !blend ? scale.stored(fragment->colors(), slack)
                   : scale.stored(
                         blendedRange(*blend, *fragment,
                                      {scale.valueOf(under.low), scale.valueOf(under.high)}, scale),
                         std::max(slack, 0.5));
        if (isOptional) {
            steps.include(under);
        }
        const glm::bvec4 isWritten =
            exact::channelsWrittenBy(draw, side.renderPass, side.view.buffer);
        under = {glm::mix(under.low, steps.low, isWritten),
                 glm::mix(under.high, steps.high, isWritten)};
    }
    return under;
}

ColorRange resolved(std::span<const ColorRange> samples, bool asLight, double slack) {
    ColorRange mean{};
    for (const ColorRange& sample : samples) {
        mean.low += exact::lightOf(sample.low, asLight) / static_cast<double>(samples.size());
        mean.high += exact::lightOf(sample.high, asLight) / static_cast<double>(samples.size());
    }
    return StepScale(asLight ? raster::TexelFormat::Srgb8 : raster::TexelFormat::Rgba8)
        .stored(mean, slack);
}

}  // namespace glcheck
