#include "glcheck/judge/pass_judge.h"

#include <fmt/format.h>

#include <algorithm>

#include "glcheck/judge/caveats.h"
#include "glcheck/judge/sampling.h"
#include "glcheck/judge/sensitive_lines.h"

namespace glcheck {
namespace {

class PassJudge {
public:
    explicit PassJudge(const PassToJudge& pass) : pass_(pass), checks_(pass) {}

    PassVerdict run() {
        for (const CheckedPixel& checked : checks_.checkedPixels) {
            if (checked.isUnexplained()) {
                if (verdict_.worstPixel.empty()) {
                    verdict_.worstPixel = describe(checked.pixel);
                }
                noteWrong(checked.explanation.lastDraw, checked.isFirstWrong,
                          checked.explanation.cause == Cause::Unexplained);
            }
        }
        // Our own renderer draws the trials, so they prove nothing if its image is the wrong one.
        if (checks_.unexplained < mostUnexplained && !verdict_.isFirstWrong) {
            checkTogether();
        }
        verdict_.pixelsDrawn = checks_.pixelsDrawn;
        checkBias();
        findSensitiveLines();
        verdict_.doubts = doubtsAbout(pass_, checks_);
        verdict_.notes = notesAbout(checks_);
        verdict_.causes = std::move(checks_.causes);
        return std::move(verdict_);
    }

private:
    std::string describe(std::size_t pixel) const {
        const int count =
            pass_.isOfColors()
                ? raster::infoOf(pass_.second.checker.side().buffer().format).channelCount()
                : 1;
        const auto valueIn = [&](const Picture& picture) {
            const glm::dvec4 value = picture.scale.valueOf(picture.stepsAt(pixel));
            return fmt::format("({:.7g})", fmt::join(&value.x, &value.x + count, ", "));
        };
        const std::size_t width = pass_.renderPass().size.width;
        return fmt::format("{},{} is {} against {}", pixel % width, pixel / width,
                           valueIn(pass_.first.picture), valueIn(pass_.second.picture));
    }

    void noteWrong(std::optional<std::uint32_t> draw, bool isFirst, bool isSecond) {
        verdict_.isFirstWrong = verdict_.isFirstWrong || isFirst;
        verdict_.isSecondWrong = verdict_.isSecondWrong || isSecond;
        if (draw && *draw < pass_.renderPass().draws.size()) {
            verdict_.firstWrongDraw = std::min(*draw, verdict_.firstWrongDraw.value_or(*draw));
        }
    }

    // Returns which pixels the region check may use. The trials of a whole pass do not vary edges,
    // depth ties, earlier passes or arbitrary values, so pixels that differ for those reasons are
    // left out.
    std::vector<bool> pixelsThatTrialsModel() const {
        std::vector<bool> counts(checks_.causes.size());
        for (std::size_t pixel = 0; pixel < counts.size(); ++pixel) {
            counts[pixel] = checks_.causes[pixel] != Cause::Unexamined &&
                            !checks_.trials->wasLeftOutOfSampleAt(pixel);
        }
        for (const CheckedPixel& checked : checks_.checkedPixels) {
            const Explanation& explanation = checked.explanation;
            counts[checked.pixel] = counts[checked.pixel] && explanation.cause != Cause::Edge &&
                                    explanation.cause != Cause::DepthTie &&
                                    explanation.cause != Cause::Rounding &&
                                    explanation.tolerance != Tolerance::PassTexels &&
                                    explanation.tolerance != Tolerance::Arbitrary;
        }
        return counts;
    }

    void checkTogether() {
        std::vector<RegionFault> faults;
        if (checks_.trials) {
            faults = regionFaultsOf(pass_.second.picture.image, *checks_.trials, checks_.drawMap(),
                                    pixelsThatTrialsModel(), checks_.mostRoundings);
        }
        if (!checks_.lines.isEmpty() && checks_.isWithinBudget()) {
            std::ranges::move(checks_.lines.faults(checks_.drawMap()), std::back_inserter(faults));
        }
        for (const RegionFault& fault : faults) {
            noteWrong(fault.draw, false, true);
            verdict_.faults.push_back(
                fmt::format("{}: {}", pass_.nameOfDraw(fault.draw), fault.description));
            for (const std::size_t pixel : sampleOf(fault.pixels, SIZE_MAX)) {
                Cause& cause = checks_.causes[pixel];
                if (cause > Cause::Rounding && cause != Cause::Unexplained) {
                    cause = checks_.unexplained++ < mostUnexplained ? Cause::Unexplained
                                                                    : Cause::Unexamined;
                }
            }
        }
    }

    void checkBias() {
        // OpenGL lets a driver truncate a float, so a bias in those is no fault.
        if (pass_.first.picture.scale.hasWholeSteps()) {
            const Bias bias = biasOf(pass_.first, pass_.second, checks_.oneStepOff,
                                     verdict_.pixelsDrawn, pass_.renderer.threads());
            verdict_.meanSignedError = bias.meanSignedError;
            // If there are unexplained pixels, a bias is just another symptom, and is not blamed
            // again.
            if (std::abs(bias.meanSignedError) > greatestMeanSignedError &&
                checks_.unexplained == 0) {
                noteWrong(std::nullopt, bias.isOurs, !bias.isOurs);
            }
        }
    }

    void findSensitiveLines() {
        std::vector<std::size_t> pixels;
        for (std::size_t pixel = 0; pixel < checks_.causes.size(); ++pixel) {
            if (checks_.causes[pixel] == Cause::Sensitive) {
                pixels.push_back(pixel);
            }
        }
        verdict_.sensitiveLines =
            sensitiveLinesAmong(pixels, pass_.renderer.threads(), [&](std::size_t pixel) {
                PixelQuestion question = checks_.questionAbout(pass_.second.picture, pixel);
                question.wantsBlame = true;
                return pass_.second.checker.explain(pixel, question).blame;
            });
    }

    const PassToJudge& pass_;
    PixelChecks checks_;
    PassVerdict verdict_;
};

}  // namespace

PassVerdict verdictOn(const PassToJudge& pass) {
    return PassJudge(pass).run();
}

}  // namespace glcheck
