#include "glcheck/judge/hearing.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include "raster/reference/mistakes.h"
#include "raster/reference/pipeline.h"

namespace glcheck {
namespace {

using namespace raster;
using reference::ShadedTriangle;

// What our own renderer does with a primitive, and the triangles that stand for it.
class OwnCourse : public reference::Observer {
public:
    explicit OwnCourse(bool takesPieces) : takesPieces_(takesPieces) {}

    void onVertices(const ShadedTriangle& primitive) override {
        if (!takesPieces_) {
            parts.push_back({primitive});
        }
    }

    void onPiece(const ShadedTriangle& piece,
                 const std::optional<reference::TriangleSetup>& setup) override {
        if (takesPieces_) {
            parts.push_back({piece});
        }
        parts.back().winding = setup ? setup->winding : parts.back().winding;
    }

    void onCovered(reference::Sample sample, float /*depth*/) override {
        parts.back().isCovered[sample.number] = true;
    }

    void onWritten(reference::Sample sample, const DrawCall& /*draw*/,
                   const reference::ShadedFragment& /*fragment*/) override {
        parts.back().isWritten[sample.number] = true;
    }

    struct Part {
        ShadedTriangle triangle;
        Winding winding{};
        std::array<bool, maxSamples> isCovered{}, isWritten{};
    };
    std::vector<Part> parts;

private:
    bool takesPieces_;
};

// A promised matrix tells how large the terms of each sum are. Any other shader has to be tried.
PositionErrors positionErrorsOf(const FragmentSource& source, const DrawCall& draw) {
    PositionErrors errors{};
    const glm::uvec3 corners = draw.mesh->cornersOf(source.id.index);
    if (draw.shader.modelToClip || !source.probedProgram) {
        const ShadedTriangle shaded =
            draw.shader.modelToClip
                ? ShadedTriangle()
                : reference::shadeTriangle(draw.shader, *draw.mesh, source.id.index);
        for (int i = 0; i < 3; ++i) {
            errors[i] = 0x1p-21f * glm::abs(shaded[i].clipPosition);
            for (int term = 0; draw.shader.modelToClip && term < 4; ++term) {
                errors[i] +=
                    0x1p-23f * glm::abs((*draw.shader.modelToClip)[term] *
                                        glm::vec4(draw.mesh->positions[corners[i]], 1)[term]);
            }
        }
        return errors;
    }
    const ShadedTriangle exact = reference::shadeTriangle(draw.shader, *draw.mesh, source.id.index);
    for (std::uint32_t seed = 1; seed <= 3; ++seed) {
        const Trial trial{.arithmeticError = 0x1p-21f, .seed = seed};
        Nudger nudger(trial, source.texelDoubt);
        const ShadedTriangle moved = reference::shadeTriangle(
            glsl::probed(draw.shader, source.probedProgram, &nudger, nullptr), *draw.mesh,
            source.id.index);
        for (int i = 0; i < 3; ++i) {
            errors[i] = glm::max(
                errors[i], glm::dvec4(glm::abs(moved[i].clipPosition - exact[i].clipPosition)));
        }
    }
    return errors;
}

bool holds(const Range<glm::vec4>& range, glm::vec4 value) {
    return glm::all(glm::lessThanEqual(range.low, value)) &&
           glm::all(glm::lessThanEqual(value, range.high));
}

Range<glm::vec4> joined(const Range<glm::vec4>& a, const Range<glm::vec4>& b) {
    return {glm::min(a.low, b.low), glm::max(a.high, b.high)};
}

void noteMovedLines(std::span<const Contender> contenders, const SampleOutcome& outcome,
                    Blame& blame) {
    for (const Contender& contender : contenders) {
        const trace::PrimitiveId id = contender.fragment->id();
        const bool shows = std::ranges::any_of(
            outcome.layers,
            [&](const SampleOutcome::Layer& layer) { return layer.fragment->id() == id; });
        if (contender.fragment->draw().mesh->primitive() == Primitive::Line &&
            (shows || contender.weWrite)) {
            (shows ? blame.linesShown : blame.linesLost).push_back(id);
        }
    }
}

Drawing depthsOnly(Drawing drawing) {
    drawing.format = Texture::Format::Depth;
    return drawing;
}

}  // namespace

Hearing::Hearing(const Setting& setting)
    : drawing_(setting.drawing),
      setting_(setting),
      depthsOnly_(std::make_unique<Drawing>(depthsOnly(drawing_))),
      ours_(*depthsOnly_, {setting.pixel, setting.pixel}),
      contenders_(drawing_.samples) {}

void Hearing::call(const FragmentSource& source) {
    const DrawCall& draw = drawing_.draws[source.id.draw];
    const bool isTriangle = draw.mesh->primitive() == Primitive::Triangle;
    hasLines = hasLines || draw.mesh->primitive() == Primitive::Line;
    OwnCourse course(/*takesPieces=*/!isTriangle);
    drawPrimitive(draw, source.id.index, *depthsOnly_, ours_, course);
    PositionErrors errors = positionErrorsOf(source, draw);
    if (!isTriangle) {
        errors.fill(glm::max(errors[0], errors[1]));
    }
    for (OwnCourse::Part& part : course.parts) {
        makeMistakes(drawing_.mistakes, part.triangle);
        for (const Winding winding : {Winding::CounterClockwise, Winding::Clockwise}) {
            const Candidate candidate(part.triangle, winding, errors, draw, setting_);
            FragmentDoubt* fragment = nullptr;
            for (int sample = 0; !reference::culls(draw, winding) && sample < drawing_.samples;
                 ++sample) {
                if (std::optional<SampleDoubt> doubt = candidate.doubtAt(sample)) {
                    fragment = fragment != nullptr ? fragment
                                                   : &fragments_.emplace_back(candidate, source);
                    contenders_[sample].push_back(
                        {fragment, std::move(*doubt),
                         part.isCovered[sample] && winding == part.winding,
                         part.isWritten[sample]});
                }
            }
        }
    }
}

// Only a fragment that may show, or that decides what does, is worth shading.
void Hearing::grant(Freedom freedom, bool needsColors) {
    bool mayHaveChanged = outcomes_.empty();
    for (FragmentDoubt& fragment : fragments_) {
        if (fragment.draw().shader.program->decidesVisibility()) {
            fragment.grant(freedom);
            mayHaveChanged = true;
        }
    }
    outcomes_.resize(contenders_.size());
    for (std::size_t sample = 0; sample < contenders_.size(); ++sample) {
        if (mayHaveChanged) {
            outcomes_[sample] = outcomesOf(contenders_[sample]);
        }
        for (std::size_t i = 0; needsColors && i < outcomes_[sample].size(); ++i) {
            for (const SampleOutcome::Layer& layer : outcomes_[sample][i].layers) {
                layer.fragment->grant(freedom);
            }
        }
    }
}

Blame Hearing::explain(Rgba8 value, Freedom greatest, float slack) {
    const glm::vec4 levels(value.r, value.g, value.b, value.a);
    for (int number = 0; number <= static_cast<int>(greatest); ++number) {
        const auto freedom = static_cast<Freedom>(number);
        grant(freedom, /*needsColors=*/true);
        if (const std::optional<Choice> choice = choiceGiving(levels, slack)) {
            return blameFor(*choice, lightOf(levels, drawing_.isSrgb()), freedom);
        }
    }
    return {Cause::Unexplained};
}

// It counts through every choice of an outcome for each sample, like an odometer.
std::optional<Hearing::Choice> Hearing::choiceGiving(glm::vec4 value, float slack) const {
    const std::size_t samples = outcomes_.size(), mostForEach = samples == 1 ? SIZE_MAX : 8;
    std::vector<std::vector<Range<glm::vec4>>> levels(samples);
    for (std::size_t sample = 0; sample < samples; ++sample) {
        for (const SampleOutcome& outcome : outcomes_[sample]) {
            const Range<glm::vec4> range = levelsOf(outcome, drawing_, slack);
            if (levels[sample].size() < mostForEach) {
                levels[sample].push_back(range);
            } else {
                levels[sample].back() = joined(levels[sample].back(), range);
            }
        }
    }
    std::array<std::size_t, maxSamples> digits{};
    for (std::size_t carry = 0; carry < samples;) {
        Choice choice;
        std::vector<Range<glm::vec4>> chosen;
        for (std::size_t sample = 0; sample < samples; ++sample) {
            choice.push_back(&outcomes_[sample][digits[sample]]);
            chosen.push_back(levels[sample][digits[sample]]);
        }
        // A driver may average sRGB samples as light, or as they are stored.
        if (samples == 1 ? holds(chosen[0], value)
                         : holds(resolved(chosen, drawing_.isSrgb(), slack), value) ||
                               holds(resolved(chosen, false, slack), value)) {
            return choice;
        }
        for (carry = 0; carry < samples && ++digits[carry] == levels[carry].size(); ++carry) {
            digits[carry] = 0;
        }
    }
    return std::nullopt;
}

Blame Hearing::blameFor(const Choice& choice, glm::vec4 value, Freedom freedom) const {
    if (std::ranges::any_of(choice, &SampleOutcome::byEdge)) {
        Blame blame{Cause::Edge};
        for (std::size_t sample = 0; setting_.movesLines && sample < choice.size(); ++sample) {
            noteMovedLines(contenders_[sample], *choice[sample], blame);
        }
        return blame;
    }
    if (std::ranges::any_of(choice, &SampleOutcome::byDepthTie)) {
        return {Cause::DepthTie};
    }
    // The fragment with the most doubt is the one that made room for the value.
    FragmentDoubt* blamed = nullptr;
    float widest = 0;
    for (const SampleOutcome* outcome : choice) {
        if (outcome->byDiscard != nullptr) {
            return outcome->byDiscard->blameFor(value);
        }
        for (const SampleOutcome::Layer& layer : outcome->layers) {
            const Range<glm::vec4> colors = layer.fragment->colors();
            const float width = glm::dot(colors.high - colors.low, glm::vec4(1));
            blamed = width > widest ? layer.fragment : blamed;
            widest = std::max(widest, width);
        }
    }
    const Blame blame = blamed != nullptr ? blamed->blameFor(value) : Blame();
    return blame.cause == Cause::Rounding && freedom == Freedom::Texture ? Blame{Cause::Texture}
                                                                         : blame;
}

Range<glm::vec4> Hearing::colors(float slack) {
    grant(Freedom::Arithmetic, /*needsColors=*/true);
    Range<glm::vec4> all{glm::vec4(255), glm::vec4(0)};
    for (const SampleOutcome& outcome : outcomes_[0]) {
        all = joined(all, levelsOf(outcome, drawing_, slack));
    }
    return {lightOf(all.low, drawing_.isSrgb()), lightOf(all.high, drawing_.isSrgb())};
}

Range<glm::vec4> Hearing::depths() {
    grant(Freedom::MoreArithmetic, /*needsColors=*/false);
    Range<glm::vec4> all{glm::vec4(1), glm::vec4(0)};
    for (const SampleOutcome& outcome : outcomes_[0]) {
        all = joined(all, {glm::vec4(static_cast<float>(outcome.depth.low)),
                           glm::vec4(static_cast<float>(outcome.depth.high))});
    }
    return all;
}

}  // namespace glcheck
