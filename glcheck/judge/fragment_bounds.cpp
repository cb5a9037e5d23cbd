#include "glcheck/judge/fragment_bounds.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <set>

#include "glcheck/exact/color.h"
#include "glcheck/judge/arbitrary_values.h"
#include "raster/shader_samplers.h"

namespace glcheck {
namespace {

using namespace raster;
using glsl::Note;

constexpr std::uint32_t allKinds = Trial::Texturing | Trial::Arithmetic | Trial::Undefined;

bool hasInterpolatedInputs(const detail::Program& program) {
    return !program.linked ||
           std::ranges::any_of(program.linked->fragment.code.instructions,
                               [](const glsl::Instruction& each) {
                                   const auto row = static_cast<int>(each.literal);
                                   return each.op == glsl::Op::Input &&
                                          (row < maxVaryings || row == detail::fragCoordInput + 2 ||
                                           row == detail::fragCoordInput + 3);
                               });
}

}  // namespace

void FragmentBounds::widenTo(Tolerance tolerance) {
    while (reached_ < static_cast<int>(tolerance) && !arbitrary_) {
        addRunsOf(static_cast<Tolerance>(++reached_));
    }
}

void FragmentBounds::addRunsOf(Tolerance tolerance) {
    const Side& side = setting_.side;
    const detail::Program& program = *draw().shader.program;
    const std::span<const Sampler> samplers =
        readsTextures(program) ? samplersOf(draw().shader) : std::span<const Sampler>();
    switch (tolerance) {
        case Tolerance::Exact:
            return side.isOurs ? addOwnRuns() : include(exact_ = runner_.shadeExactly());
        case Tolerance::Interpolation:
            for (int i = 0, count = hasInterpolatedInputs(program) ? 8
                                    : samplers.empty()             ? 0
                                                                   : 1;
                 i < count; ++i) {
                include(runner_.shadeShifted(i));
            }
            for (std::size_t centroid = 1; centroid < runner_.centroidCount(); ++centroid) {
                include(runner_.shadeExactly(centroid));
            }
            return;
        case Tolerance::Texturing:
            if (!setting_.filtersExactly && (!samplers.empty() || program.takesDerivatives)) {
                addTrials(0, 4 * side.shaders->mipChoices(), Trial::Texturing);
            }
            return;
        case Tolerance::Arithmetic:
            addTrials(0, 2, Trial::Arithmetic);
            margin_ = scatter();
            return;
        case Tolerance::Undefined:
            addTrials(2, 2, Trial::Arithmetic | Trial::Undefined);
            return addTrials(0, samplers.empty() && !program.takesDerivatives ? 0 : 2, allKinds);
        case Tolerance::PassTexels:
            return addExtremeTexels(samplers);
        case Tolerance::MoreTrials:
            return addTrials(4, 8, allKinds);
        case Tolerance::Arbitrary:
            return addArbitraryValues();
        case Tolerance::ManyTrials:
            return addTrials(12, 52, allKinds);
    }
}

// If our renderers did not cover this fragment, there is no run of theirs to repeat, so it is
// shaded with exact inputs.
void FragmentBounds::addOwnRuns() {
    for (const OwnPiece& piece : ownPieces_) {
        include(runner_.shadeAsOurs(piece));
    }
    if (ownPieces_.empty()) {
        include(runner_.shadeExactly());
    }
}

void FragmentBounds::addTrials(int firstPacket, int packets, std::uint32_t kinds) {
    constexpr int perPacket = FragmentRunner::trialsPerPacket;
    if (setting_.side.shaders->programOf(draw()) == nullptr) {
        // A shader in C++ cannot be perturbed, so only its vertices are moved.
        for (int i = 0;
             (kinds & Trial::Undefined) != 0 && firstPacket < 12 && i < packets * perPacket / 4;
             ++i) {
            include(runner_.shadeShifted(firstPacket * perPacket + i));
        }
        return;
    }
    for (int first = firstPacket * perPacket; first < (firstPacket + packets) * perPacket;
         first += perPacket) {
        const int before = runs_;
        int number = first;
        for (const FragmentRunner::Result& result : runner_.shadeTrials(first, kinds)) {
            include(result);
            trials_.push_back({number++, kinds, colorOf(result), result.isDiscarded});
        }
        // Compiled code runs the whole packet in about the time of two interpreted runs.
        runs_ = before + 2;
    }
}

void FragmentBounds::addExtremeTexels(std::span<const Sampler> samplers) {
    const TexelBounds& boundsOf = setting_.side.texelBounds;
    const auto readsPass = [&](const Sampler& sampler) {
        return boundsOf(*sampler.texture, {.level = sampler.baseLevel}, false).has_value();
    };
    const int runs = boundsOf && std::ranges::any_of(samplers, readsPass) ? 24 : 0;
    for (int number = 0; number < runs; ++number) {
        include(runner_.shadeWithExtremeTexels(number));
    }
}

void FragmentBounds::addArbitraryValues() {
    arbitrary_ = undefinedAmong(
        setting_.side.zeroesVariables
            ? [](const Note& note) { return note.isArbitrary || isOfSmoothstep(note); }
            : +[](const Note& note) {
                  return note.isArbitrary || isOfSmoothstep(note) ||
                         note.kind == Note::Kind::Declaration;
              });
    if (arbitrary_) {
        runs_ += 50;
        colors_ = secondColors_ = {scale_.clamped(glm::dvec4(-HUGE_VAL)),
                                   scale_.clamped(glm::dvec4(HUGE_VAL))};
        firstAlpha = {0, 1};
        mayBeKept = true;
        mayBeDiscarded = draw().shader.program->discards;
        writtenDepth = {0, 1};
    }
}

std::optional<Blame> FragmentBounds::undefinedAmong(bool (*counts)(const Note&)) const {
    const auto noted = setting_.side.shaders->hookedProgramOf(draw(), /*withNotes=*/true);
    return noted ? undefinedBehind(*noted->linked, counts,
                                   [&](glsl::Hook& hook) { return runner_.shadeWithNotes(hook); })
                 : std::nullopt;
}

// Blending needs a fragment's alpha even if the target has none.
glm::dvec4 FragmentBounds::colorOf(const FragmentRunner::Result& result, int target) const {
    glm::dvec4 color = scale_.valueOfOutput(result.colors[target]);
    if (const float alpha = result.colors[target].a;
        !scale_.isInteger() && infoOf(setting_.side.buffer().format).channelCount() < 4) {
        color.a = scale_.isNormalized() || !std::isfinite(alpha)
                      ? exact::saturated(glm::dvec4(alpha)).a
                      : alpha;
    }
    return color;
}

glm::dvec4 FragmentBounds::colorOf(const FragmentRunner::Result& result) const {
    return colorOf(result, setting_.side.isOfColors() ? setting_.side.view.buffer : 0);
}

void FragmentBounds::include(const FragmentRunner::Result& result) {
    ++runs_;
    (result.isDiscarded ? mayBeDiscarded : mayBeKept) = true;
    if (!result.isDiscarded) {
        colors_.include(colorOf(result));
        secondColors_.include(colorOf(result, 1));
        firstAlpha.include(exact::saturated(result.colors[0]).a);
        writtenDepth.include(result.depth);
    }
}

// A few trials cannot span all that a hash may give. Where errors in arithmetic alone give many
// different colours, more trials would reach further, so the bounds get a margin of half their
// width.
glm::dvec4 FragmentBounds::scatter() const {
    ColorRange range{glm::dvec4(HUGE_VAL), glm::dvec4(-HUGE_VAL)};
    std::set<double> distinct;
    for (const TrialResult& trial : trials_) {
        if (trial.kinds == Trial::Arithmetic && !trial.isDiscarded) {
            range.include(trial.color);
            distinct.insert(
                glm::dot(glm::round(scale_.isNormalized() ? trial.color * 255.0
                                                          : scale_.stepsOf(trial.color)),
                         glm::dvec4(1, 0x1p12, 0x1p24, 0x1p36)));
        }
    }
    if (distinct.size() <= 3) {
        return glm::dvec4(0);
    }
    // If one channel is strong noise, any other that changes at all may be the same hash wrapping
    // around, so it is allowed its whole range.
    const glm::dvec4 width = range.high - range.low;
    return largestOf(width) > 0.5 ? glm::step(2.0 / 255, width) * glm::max(width, 1.0)
                                  : width / 2.0;
}

// The estimate assumes that a shader with a loop runs its instructions 16 times over.
Work FragmentBounds::work() const {
    const detail::Program& program = *draw().shader.program;
    const double instructions =
        !program.linked || runs_ == 0
            ? 0
            : static_cast<double>(program.linked->fragment.code.instructions.size()) *
                  (program.linked->fragment.code.has(glsl::Op::Loop) ? 16 : 1) *
                  (program.takesDerivatives ? 2 : 1);
    return {static_cast<double>(runs_), runs_ * (0.5 + instructions / 200)};
}

bool FragmentBounds::isMovedByArithmetic() const {
    return arbitrary_ || std::ranges::any_of(trials_, [&](const TrialResult& trial) {
               return (trial.kinds & Trial::Texturing) == 0 &&
                      (trial.isDiscarded != exact_.isDiscarded ||
                       largestOf(glm::abs(trial.color - colorOf(exact_))) > 4.0 / 255);
           });
}

ColorRange FragmentBounds::colors() const {
    const ColorRange widened{colors_.low - margin_, colors_.high + margin_};
    return scale_.isNormalized()
               ? ColorRange{exact::saturated(widened.low), exact::saturated(widened.high)}
               : widened;
}

std::optional<Blame> FragmentBounds::blameFor(glm::dvec4 color) {
    widenTo(Tolerance::Arithmetic);
    if (arbitrary_ || trials_.empty()) {
        return arbitrary_;
    }
    // We follow the trial that went furthest toward the colour. Among equals we take the first,
    // which has the fewest kinds of error.
    const glm::dvec4 start = colorOf(exact_);
    const TrialResult& chosen =
        *std::ranges::max_element(trials_, {}, [&](const TrialResult& trial) {
            const glm::dvec4 change = trial.color - start;
            return trial.isDiscarded != exact_.isDiscarded
                       ? 9
                       : std::round(32 * (glm::dot(change, glm::sign(color - start)) +
                                          largestOf(glm::abs(change)) / 2)) /
                             32;
        });
    const std::optional<Blame> traced = runner_.blameFor(chosen.number, chosen.kinds);
    const std::optional<Blame> undefined =
        (chosen.kinds & Trial::Undefined) == 0
            ? std::nullopt
            : undefinedAmong([](const Note& note) { return note.kind == Note::Kind::Problem; });
    return undefined ? undefined : traced;
}

}  // namespace glcheck
