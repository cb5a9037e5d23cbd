#include "glcheck/judge/pixel_analysis.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "glcheck/judge/primitive_parts.h"
#include "glcheck/judge/stored_colors.h"
#include "raster/stages/draw_state.h"

namespace glcheck {
namespace {

using namespace raster;

// Returns the cause of a difference that this fragment's shading explains. `roundings` counts the
// times that the pixel's colour was rounded to 8 bits.
Cause causeInShading(const FragmentBounds& fragment, Tolerance tolerance, int stepsFromOurs,
                     int roundings) {
    const detail::Program& program = *fragment.draw().shader.program;
    const bool isByInputs = tolerance <= Tolerance::Interpolation;
    if (!program.linked || (isByInputs && roundings > 1 && stepsFromOurs <= roundings + 1)) {
        return Cause::Rounding;
    }
    if (readsTextures(program) && !fragment.isMovedByArithmetic()) {
        return Cause::Texture;
    }
    // A shader may also magnify the last bits of its inputs.
    constexpr int mostStepsOfRounding = 8;
    return isByInputs && stepsFromOurs <= mostStepsOfRounding ? Cause::Rounding : Cause::Sensitive;
}

}  // namespace

PixelAnalysis::PixelAnalysis(const PixelSetting& setting)
    : renderPass_(setting.side.renderPass),
      setting_(setting),
      depthsOnly_(std::make_unique<RenderPass>(renderPass_.withoutColors())),
      ours_(*depthsOnly_, {setting.pixel, setting.pixel}) {
    for (int sample = 0; sample < renderPass_.samples; ++sample) {
        if (setting.side.view.sample.value_or(sample) == sample) {
            samples_.push_back(sample);
        }
    }
    sampleFragments_.resize(samples_.size());
}

void PixelAnalysis::add(trace::PrimitiveId id) {
    const DrawCall& draw = renderPass_.draws[id.draw];
    hasLines_ = hasLines_ || rasterizedAs(draw) == Primitive::Line;
    usesAlphaToCoverage_ = usesAlphaToCoverage_ || raster::usesAlphaToCoverage(draw, renderPass_);
    const PrimitiveParts recorded = partsOf(id, setting_, *depthsOnly_, ours_);
    const ShadedTriangle& primitive = primitives_.emplace_back(recorded.primitive);
    for (const PrimitivePart& part : recorded.parts) {
        lastDraw_ = std::ranges::count(part.isWritten, true) > 0 ? id.draw : lastDraw_;
        for (const Winding winding : {Winding::CounterClockwise, Winding::Clockwise}) {
            const Candidate candidate(part.triangle, winding, recorded.errors, draw, setting_);
            hasLineEnd_ = hasLineEnd_ || candidate.isEndOfLine();
            FragmentBounds* bounds = nullptr;
            for (std::size_t i = 0; !culls(draw, winding) && i < samples_.size(); ++i) {
                const int sample = samples_[i];
                std::optional<SampleCoverage> coverage = candidate.coverageAt(sample);
                if (!coverage) {
                    missesOurs_ =
                        missesOurs_ || (part.isWritten[sample] && winding == part.winding);
                    continue;
                }
                coverage->mayBeClipped = coverage->mayBeClipped || part.mayBeDropped;
                if (bounds == nullptr) {
                    bounds =
                        &fragments_.emplace_back(candidate, setting_, id, primitive, part.pieces);
                }
                sampleFragments_[i].push_back({bounds, std::move(*coverage),
                                               part.isCovered[sample] && winding == part.winding,
                                               part.isWritten[sample]});
            }
        }
    }
}

// Returns what a sample of a kept buffer holds, or may hold if the renderer's own texels are
// unknown.
std::optional<ColorRange> PixelAnalysis::keptValuesOf(const PassBuffer& buffer, int sample,
                                                      bool isStencil) const {
    const TexelBounds& boundsOf = setting_.side.texelBounds;
    if (!buffer.keepsWord(isStencil ? 1 : 0)) {
        return std::nullopt;
    }
    const glm::dvec4 value = StepScale(buffer.format, isStencil)
                                 .valueOfWords(buffer.firstWordsAt(setting_.pixel, sample));
    return (boundsOf ? boundsOf(*buffer.before,
                                {setting_.pixel, buffer.layer, buffer.level, sample}, isStencil)
                     : std::nullopt)
        .value_or(ColorRange{value, value});
}

// A depth between 0 and 1 was rounded when it was stored, to as few bits as the profile says.
std::vector<SampleOutcome> PixelAnalysis::firstOutcomesOf(int sample) const {
    const PassBuffer& buffer = renderPass_.depth;
    const glm::dvec4 cleared = valueOf(buffer.firstWordsAt(setting_.pixel, sample), buffer.format);
    const ColorRange depths =
        keptValuesOf(buffer, sample, false).value_or(ColorRange{cleared, cleared});
    const double step = depths.low.x < 1 && depths.high.x > 0 ? depthStepOf(setting_.side) : 0;
    std::vector<SampleOutcome> outcomes{{.depth = {depths.low.x - step, depths.high.x + step},
                                         .stencil = static_cast<int>(cleared.y)}};
    if (const auto stencils = infoOf(buffer.format).hasStencil()
                                  ? keptValuesOf(buffer, sample, true)
                                  : std::nullopt) {
        for (auto value = static_cast<int>(stencils->low.x); value <= stencils->high.x; ++value) {
            if (value != outcomes[0].stencil) {
                outcomes.push_back({.depth = outcomes[0].depth, .stencil = value, .byEdge = true});
            }
        }
    }
    return outcomes;
}

// A colour is cleared to a value as it is stored, with no sRGB encoding.
ColorRange PixelAnalysis::stepsOf(const SampleOutcome& outcome, int sample, const StepScale& scale,
                                  double slack) const {
    const Side& side = setting_.side;
    if (!side.isOfColors()) {
        return side.view.isStencil ? ColorRange{scale.stepsOf(glm::dvec4(outcome.stencil)),
                                                scale.stepsOf(glm::dvec4(outcome.stencil))}
                                   : ColorRange{scale.stepsOf(glm::dvec4(outcome.depth.low)),
                                                scale.stepsOf(glm::dvec4(outcome.depth.high))};
    }
    const std::optional<ColorRange> kept = keptValuesOf(side.buffer(), sample, false);
    const glm::dvec4 given = side.buffer().clear.value_or(glm::dvec4(0)),
                     cleared = scale.isInteger()
                                   ? scale.valueOfWords(wordsOf(given, side.buffer().format))
                                   : given;
    ColorRange under =
        kept ? ColorRange{scale.stepsOf(kept->low), scale.stepsOf(kept->high)}
             : (scale.isSrgb() ? StepScale() : scale).stored({cleared, cleared}, slack);
    if (scale.hasWholeSteps()) {
        under = {glm::round(under.low), glm::round(under.high)};
    }
    return glcheck::stepsOf(outcome, under, side, scale, slack);
}

// To save time, a fragment is shaded only if it may show, or if its shader decides what shows.
void PixelAnalysis::widenTo(Tolerance tolerance) {
    bool mayHaveChanged = outcomes_.empty();
    for (FragmentBounds& fragment : fragments_) {
        if (shaderDecidesCoverage(fragment.draw(), renderPass_)) {
            fragment.widenTo(tolerance);
            mayHaveChanged = true;
        }
    }
    outcomes_.resize(sampleFragments_.size());
    for (std::size_t sample = 0; sample < outcomes_.size(); ++sample) {
        if (mayHaveChanged) {
            outcomes_[sample] =
                outcomesOf(sampleFragments_[sample], firstOutcomesOf(samples_[sample]),
                           setting_.side, setting_.coverageRanks[samples_[sample]]);
        }
        for (std::size_t i = 0; setting_.side.isOfColors() && i < outcomes_[sample].size(); ++i) {
            for (const SampleOutcome::Layer& layer : outcomes_[sample][i].layers) {
                layer.fragment->widenTo(tolerance);
            }
        }
    }
}

Explanation PixelAnalysis::explain(const PixelQuestion& question) {
    Explanation explanation{.lastDraw = lastDraw_};
    for (int step = 0;
         step <= static_cast<int>(question.greatest) && explanation.cause == Cause::Unexplained;
         ++step) {
        explanation.tolerance = static_cast<Tolerance>(step);
        widenTo(explanation.tolerance);
        if (const std::optional<Choice> choice = choiceGiving(question)) {
            findCause(*choice, question, explanation);
        }
    }
    constexpr double microsecondsPerPrimitive = 4;
    explanation.work.microseconds =
        microsecondsPerPrimitive * static_cast<double>(primitives_.size() + 1);
    for (const FragmentBounds& fragment : fragments_) {
        explanation.work += fragment.work();
    }
    return explanation;
}

std::optional<PixelAnalysis::Choice> PixelAnalysis::choiceGiving(
    const PixelQuestion& question) const {
    if (samples_.size() > 1) {
        return choiceGivingAverage(question);
    }
    const auto found = std::ranges::find_if(outcomes_[0], [&](const SampleOutcome& outcome) {
        return holds(stepsOf(outcome, samples_[0], *question.scale, question.roundingSlack),
                     question.steps);
    });
    return found != outcomes_[0].end() ? std::optional(Choice{&*found}) : std::nullopt;
}

// Tries every combination of one outcome for each sample. `digits` counts through them like an
// odometer.
std::optional<PixelAnalysis::Choice> PixelAnalysis::choiceGivingAverage(
    const PixelQuestion& question) const {
    constexpr std::size_t mostForEach = 8;
    const std::size_t samples = outcomes_.size();
    const double slack = question.roundingSlack;
    std::vector<std::vector<ColorRange>> ranges(samples);
    for (std::size_t sample = 0; sample < samples; ++sample) {
        for (const SampleOutcome& outcome : outcomes_[sample]) {
            const ColorRange range = stepsOf(outcome, samples_[sample], *question.scale, slack);
            if (ranges[sample].size() < mostForEach) {
                ranges[sample].push_back(range);
            } else {
                ranges[sample].back().include(range);
            }
        }
    }
    std::array<std::size_t, maxSamples> digits{};
    for (std::size_t carry = 0; carry < samples;) {
        Choice choice;
        std::vector<ColorRange> chosen;
        for (std::size_t sample = 0; sample < samples; ++sample) {
            choice.push_back(&outcomes_[sample][digits[sample]]);
            chosen.push_back(ranges[sample][digits[sample]]);
        }
        // A driver may average sRGB samples as linear colours, or as they are stored.
        if (holds(resolved(chosen, question.scale->isSrgb(), slack), question.steps) ||
            (!setting_.side.isOurs && holds(resolved(chosen, false, slack), question.steps))) {
            return choice;
        }
        for (carry = 0; carry < samples && ++digits[carry] == ranges[carry].size(); ++carry) {
            digits[carry] = 0;
        }
    }
    return std::nullopt;
}

void PixelAnalysis::findCause(const Choice& choice, const PixelQuestion& question,
                              Explanation& explanation) const {
    for (const SampleOutcome* outcome : choice) {
        explanation.roundings =
            std::max(explanation.roundings,
                     static_cast<int>(outcome->layers.size()) + (choice.size() > 1 ? 1 : 0));
    }
    if (missesOurs_ || std::ranges::any_of(choice, &SampleOutcome::byEdge)) {
        explanation.cause = Cause::Edge;
        explanation.lineChanges = lineChangesIn(choice);
        return;
    }
    if (std::ranges::any_of(choice, &SampleOutcome::byDepthTie)) {
        explanation.cause = Cause::DepthTie;
        return;
    }
    // We blame a fragment that may have been discarded, or else the one with the widest bounds.
    FragmentBounds* blamed = nullptr;
    double widest = -HUGE_VAL;
    for (const SampleOutcome* outcome : choice) {
        for (const SampleOutcome::Layer& layer : outcome->layers) {
            const ColorRange colors = layer.fragment->colors();
            const double width = glm::dot(colors.high - colors.low, glm::dvec4(1));
            blamed = width >= widest ? layer.fragment : blamed;
            widest = std::max(widest, width);
        }
        if (outcome->byDiscard != nullptr) {
            blamed = outcome->byDiscard;
            widest = HUGE_VAL;
        }
    }
    explanation.cause = blamed != nullptr
                            ? causeInShading(*blamed, explanation.tolerance, question.stepsFromOurs,
                                             explanation.roundings)
                            : Cause::Rounding;
    if (question.wantsBlame && explanation.cause == Cause::Sensitive) {
        explanation.blame = blamed->blameFor(question.scale->valueOf(question.steps));
    }
}

std::vector<LineChange> PixelAnalysis::lineChangesIn(const Choice& choice) const {
    std::vector<LineChange> changes;
    const auto count = [&](const FragmentBounds& fragment, double sign) {
        if (rasterizedAs(fragment.draw()) == Primitive::Line) {
            changes.push_back(
                {fragment.id, sign / static_cast<double>(choice.size()), setting_.movesLines});
        }
    };
    for (std::size_t sample = 0; hasLines_ && !usesAlphaToCoverage_ && sample < choice.size();
         ++sample) {
        // Where a line leaves the view, a driver may cut it before widening it, and so lose more.
        if (std::ranges::any_of(sampleFragments_[sample], [](const SampleFragment& each) {
                return each.coverage.mayBeClipped;
            })) {
            continue;
        }
        for (const SampleOutcome::Layer& layer : choice[sample]->layers) {
            count(*layer.fragment, 1);
        }
        // In our image a fragment shows unless a later one without blending covers it.
        bool isHidden = false;
        for (auto each = sampleFragments_[sample].rbegin();
             each != sampleFragments_[sample].rend() && !isHidden; ++each) {
            if (each->weWrite && each->weCover) {
                const Effect effect = effectOf(each->bounds->draw(), setting_.side);
                count(*each->bounds, effect == Effect::None ? 0 : -1);
                isHidden = effect == Effect::Hides;
            }
        }
    }
    return changes;
}

ColorRange PixelAnalysis::bounds() {
    widenTo(Tolerance::PassTexels);
    // With so small a typical value, every float is held to its own precision.
    const StepScale scale(setting_.side.buffer().format, setting_.side.view.isStencil,
                          glm::dvec4(0x1p-8));
    ColorRange steps{glm::dvec4(HUGE_VAL), glm::dvec4(-HUGE_VAL)};
    for (const SampleOutcome& outcome : outcomes_[0]) {
        steps.include(stepsOf(outcome, samples_[0], scale, looseRounding));
    }
    return {scale.valueOf(steps.low), scale.valueOf(steps.high)};
}

}  // namespace glcheck
