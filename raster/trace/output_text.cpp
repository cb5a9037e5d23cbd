#include "raster/trace/output_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "raster/reference/stencil_test.h"
#include "raster/stages/draw_state.h"
#include "raster/trace/shader_rows.h"

namespace raster::trace {
namespace {

class OutputDescriber {
public:
    std::vector<Row> rows;

    OutputDescriber(const RenderPass& pass, const FragmentStory& fragment, Detail detail)
        : pass_(pass), fragment_(fragment), draw_(pass.draws[fragment.id.draw]), detail_(detail) {}

    void addTests(const SampleStory& sample) {
        const auto label = [&](std::string_view test) {
            return fragment_.samples.size() == 1
                       ? fmt::format("{} test", test)
                       : fmt::format("{}, sample {}", test, sample.number);
        };
        const float depth =
            draw_.shader.program->writesDepth && fragment_.shaded
                ? math::depthToTest(fragment_.depth, draw_.depth, pass_.depth.format)
                : sample.depth;
        const bool passesDepth =
            reference::passesDepthTest(draw_.depth.test, depth, sample.depthBefore);
        if (sample.stencil) {
            const auto& [face, before, after] = *sample.stencil;
            const bool passes = reference::passesStencilTest(face, before);
            const StencilOp op = !passes       ? face.onFail
                                 : passesDepth ? face.onPass
                                               : face.onDepthFail;
            rows.push_back(
                {label("stencil"),
                 fmt::format(
                     R"({}: {}, and "{}" leaves {})",
                     comparison(face.test, face.reference & face.readMask, before & face.readMask),
                     passes ? "passes" : "fails", stencilOpNames.at(static_cast<int>(op)), after)});
            if (!passes) {
                return;
            }
        }
        if (passesDepth && !sample.isWritten) {
            rows.push_back({label("coverage"),
                            fmt::format("dropped, since an alpha of {} does not cover this sample",
                                        number(fragment_.shaded->colors[0].a))});
            return;
        }
        rows.push_back(
            {label("depth"),
             fmt::format("{}: {}", comparison(draw_.depth.test, depth, sample.depthBefore),
                         !passesDepth        ? "fails"
                         : draw_.depth.write ? "passes"
                                             : "passes, and leaves the old depth")});
    }

    void addColor(const SampleStory& sample, int target) {
        const ColorWrite write = colorWriteOf(draw_, pass_, target);
        const FormatInfo& format = *write.format;
        const std::string name =
            pass_.colorCount == 1 ? "colour" : fmt::format("colour {}", target);
        auto color = std::bit_cast<math::Channels4>(fragment_.shaded->colors[target]);
        if (write.channels == 0) {
            rows.push_back({name, "not written"});
            return;
        }
        rows.push_back({name, format.isInteger()
                                  ? textOf(std::bit_cast<TexelWords>(color), format.format)
                                  : vector(color)});
        if (write.blend) {
            const math::Channels4 old =
                math::storedColorOf(format, sample.colorsBefore[target].data());
            const math::Channels4 result =
                math::blendedWith(*write.blend, format, color,
                                  std::bit_cast<math::Channels4>(fragment_.shaded->colors[1]), old);
            rows.push_back(
                {"blending",
                 fmt::format("{} = {}", blendFormula(*write.blend, color[3], format, old),
                             vector(result))});
            color = result;
        }
        if (format.isPacked()) {
            const bool isSrgb = format.format == TexelFormat::Srgb8;
            const math::Vec4 levels = math::scaledOf(std::bit_cast<math::Vec4>(color), isSrgb);
            rows.push_back({isSrgb ? "as sRGB, × 255" : "clamped, × 255",
                            fmt::format("({:.2f}, {:.2f}, {:.2f}, {:.2f})", levels.x, levels.y,
                                        levels.z, levels.w)});
        }
        addMask(write);
        rows.push_back({format.isPacked() ? "rounded" : fmt::format("as {}", format.name),
                        textOf(sample.colorsAfter[target], format.format)});
    }

private:
    std::string number(double value) const {
        return textOf({&value, 1}, glsl::Type::Float, digitsFor(detail_));
    }
    std::string vector(const math::Channels4& value) const {
        return textOf(std::vector<double>(value.begin(), value.end()), glsl::Type::Float,
                      digitsFor(detail_));
    }

    // Depths are printed with all their digits, since they often differ only in the last.
    template <class Number>
    static std::string comparison(Compare test, Number ours, Number stored) {
        const std::string_view name = compareNames[static_cast<int>(test)];
        return test == Compare::Always || test == Compare::Never
                   ? fmt::format(R"({} against {}, by "{}")", ours, stored, name)
                   : fmt::format("{} {} {}", ours, name, stored);
    }

    std::string blendFormula(const BlendState& state, float alpha, const FormatInfo& format,
                             const math::Channels4& old) const {
        if (!draw_.blendState) {
            const std::string share =
                number(format.number == FormatInfo::Number::Float ? alpha : math::saturate(alpha));
            return fmt::format(
                "colour × {} + {}{}", share, vector(old),
                draw_.blend == Blend::Alpha ? fmt::format(" × (1 - {})", share) : "");
        }
        const auto formula = [](const BlendFunction& function, const std::string& stored) {
            const std::string_view equation =
                blendEquationNames.at(static_cast<int>(function.equation));
            return function.equation >= BlendEquation::Min
                       ? fmt::format("{}(colour, {})", equation, stored)
                       : fmt::format("{}(colour × {}, {} × {})", equation,
                                     blendFactorNames.at(static_cast<int>(function.source)), stored,
                                     blendFactorNames.at(static_cast<int>(function.destination)));
        };
        const bool hasOwnAlpha = formula(state.color, "") != formula(state.alpha, "");
        return formula(state.color, vector(old)) +
               (hasOwnAlpha ? ", and for alpha " + formula(state.alpha, number(old[3])) : "");
    }

    void addMask(const ColorWrite& write) {
        std::vector<std::string_view> kept;
        for (int channel = 0; channel < write.format->channelCount(); ++channel) {
            if ((write.channels >> channel & 1) == 0) {
                kept.emplace_back(std::array{"red", "green", "blue", "alpha"}[channel]);
            }
        }
        if (!kept.empty()) {
            rows.push_back(
                {"colour mask", fmt::format("keeps the old {}", fmt::join(kept, " and "))});
        }
    }

    const RenderPass& pass_;
    const FragmentStory& fragment_;
    const DrawCall& draw_;
    Detail detail_;
};

}  // namespace

Section outputSectionOf(const RenderPass& pass, const PixelStory& story,
                        const FragmentStory& fragment, Detail detail) {
    if (fragment.outcome == Outcome::Discarded) {
        return {"Output", {{"", "none: the shader discarded it"}}};
    }
    OutputDescriber describer(pass, fragment, detail);
    for (const SampleStory& sample : fragment.samples) {
        if (sample.isCovered) {
            describer.addTests(sample);
        }
    }
    const auto written = std::ranges::find_if(fragment.samples, &SampleStory::isWritten);
    for (int target = 0; written != fragment.samples.end() && target < pass.colorCount; ++target) {
        describer.addColor(*written, target);
    }
    if (written != fragment.samples.end() && story.sampleColors.size() > 1 &&
        &fragment == story.mainFragment()) {
        std::vector<std::string> colors;
        std::ranges::transform(story.sampleColors, std::back_inserter(colors),
                               [](Rgba8 color) { return textOf(color); });
        describer.rows.push_back({"resolve", fmt::format("{} average to {}", fmt::join(colors, " "),
                                                         textOf(story.color))});
    }
    return {"Output", std::move(describer.rows)};
}

std::string textOf(const TexelWords& words, TexelFormat format) {
    const FormatInfo& info = infoOf(format);
    if (info.isPacked()) {
        return textOf(std::bit_cast<Rgba8>(words[0]));
    }
    const glm::dvec4 value = valueOf(words, format);
    return textOf(std::span(&value.x, info.channelCount()),
                  info.isInteger() ? glsl::Type::Int : glsl::Type::Float);
}

}  // namespace raster::trace
