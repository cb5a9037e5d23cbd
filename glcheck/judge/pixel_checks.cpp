#include "glcheck/judge/pixel_checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "glcheck/judge/sampling.h"
#include "glcheck/judge/stored_colors.h"
#include "raster/base/parallel.h"
#include "raster/base/text.h"
#include "raster/math/rgba8.h"

namespace glcheck {
namespace {

using namespace raster;

// Pixels are checked in batches of a fixed order, so that the verdict is the same on any number of
// threads.
constexpr std::size_t batchSize = 64;

// The checks stop when they have used up both budgets: an estimate of their time, and a number of
// runs of a shader for each of the image's pixels. The cost thus stays in proportion to that of
// drawing, however many layers a pixel has. Nearly all of a shadow map's depths differ in their
// last bits, and there a smaller sample will do.
constexpr double microsecondsOnColors = 750'000, microsecondsOnDepths = 100'000;
constexpr double shaderRunsPerPixel = 1.0 / 16;

// After this many pixels without a fault, our own side is checked only where the other side fails.
constexpr std::size_t mostOwnChecks = 4000;

// Trials of the whole pass are drawn once shaders have explained `pixelsWorthTrialImages` pixels.
// After `pixelsCheckedInAnyCase` checks, a pixel whose value lies among those trials' values needs
// no check of its own.
constexpr std::size_t pixelsWorthTrialImages = 32, pixelsCheckedInAnyCase = 1000;

// The longest search, Tolerance::ManyTrials, looks for rare outcomes. It is no longer tried once it
// has failed this often.
constexpr std::size_t mostFailedSearches = 32;

}  // namespace

PixelChecks::PixelChecks(const PassToJudge& pass) : pass_(pass) {
    sortPixels();
    checkPixels();
    excuseRarePixels();
    giveCausesToSurrounded();
}

double PixelChecks::shareOfBudget() const {
    const double ofTime =
        work_.microseconds / (pass_.isOfColors() ? microsecondsOnColors : microsecondsOnDepths);
    const double ofRuns =
        work_.shaderRuns /
        (shaderRunsPerPixel * static_cast<double>(pass_.renderPass().size.pixelCount()));
    return pass_.isOfColors() ? std::min(ofTime, ofRuns) : ofTime;
}

const DrawMap& PixelChecks::drawMap() {
    return drawMap_ ? *drawMap_ : drawMap_.emplace(pass_.renderPass(), pass_.renderer);
}

void PixelChecks::sortPixels() {
    const Picture &first = pass_.first.picture, &second = pass_.second.picture;
    // Only in an 8-bit image can the background be told by its colour.
    const PassBuffer& buffer = pass_.second.checker.side().buffer();
    const bool hasBackground = buffer.clear && infoOf(buffer.format).isPacked();
    const Rgba8 background = toRgba8(buffer.clear.value_or(glm::dvec4(0)));
    causes.resize(first.image.pixels.size());
    for (std::size_t pixel = 0; pixel < causes.size(); ++pixel) {
        pixelsDrawn += !hasBackground || first.image.pixels[pixel] != background ||
                               second.image.pixels[pixel] != background
                           ? 1
                           : 0;
        if (first.isSameAt(pixel, second)) {
            continue;
        }
        const bool isRounding = pass_.differenceAt(pixel) <= 1;
        causes[pixel] = isRounding ? Cause::Rounding : Cause::Unexamined;
        if (!isRounding) {
            toCheck.push_back(pixel);
        } else if (pass_.expected.isSameAt(pixel, first)) {
            oneStepOff.push_back(pixel);
        }
    }
    toCheck = inCheckingOrder(std::move(toCheck),
                              [&](std::size_t pixel) { return pass_.differenceAt(pixel); });
}

void PixelChecks::checkPixels() {
    for (std::size_t next = 0; next < toCheck.size() && unexplained < mostUnexplained;) {
        std::vector<CheckedPixel> batch;
        for (; next < toCheck.size() && batch.size() < batchSize; ++next) {
            if (const std::size_t pixel = toCheck[next]; needsOwnCheck(pixel)) {
                batch.push_back({pixel});
            }
        }
        const bool checksFirst = checkedPixels.size() < mostOwnChecks || hasFirstFailed_;
        const bool searchesLong =
            unexplained <
            mostFailedSearches + std::reduce(rareAllowed_.begin(), rareAllowed_.end());
        forEachInParallel(batch.size(), pass_.renderer.threads(),
                          [&](std::size_t i) { check(batch[i], checksFirst, searchesLong); });
        for (std::size_t i = 0; i < batch.size() && unexplained < mostUnexplained; ++i) {
            record(std::move(batch[i]));
        }
        drawTrialsIfWorthIt();
        const double done =
            std::max(static_cast<double>(next) / static_cast<double>(toCheck.size()),
                     std::min(shareOfBudget(), 1.0));
        pass_.progress(trials ? (1 + done) / 2 : done);
    }
}

// A pixel that needs no check of its own gets its cause here, or stays unexamined.
bool PixelChecks::needsOwnCheck(std::size_t pixel) {
    const bool isOverBudget = shareOfBudget() >= 1;
    const bool maySkip =
        (checkedPixels.size() >= pixelsCheckedInAnyCase || isOverBudget) && !hasFirstFailed_;
    if (maySkip && pass_.surpriseAt(pixel) <= 1) {
        causes[pixel] = pass_.causeOfExpected;
        return false;
    }
    if (maySkip && trials && trials->surround(pixel, pass_.second.picture.image.pixels[pixel])) {
        surrounded.push_back(pixel);
        return false;
    }
    return !isOverBudget;
}

PixelQuestion PixelChecks::questionAbout(const Picture& picture, std::size_t pixel) const {
    return {.steps = picture.stepsAt(pixel),
            .scale = &picture.scale,
            .stepsFromOurs = static_cast<int>(std::min(pass_.differenceAt(pixel), 255.0)),
            .roundingSlack = looseRounding};
}

void PixelChecks::check(CheckedPixel& checked, bool checksFirst, bool searchesLong) const {
    const std::size_t pixel = checked.pixel;
    PixelQuestion question = questionAbout(pass_.second.picture, pixel);
    question.greatest = searchesLong ? Tolerance::ManyTrials : Tolerance::Arbitrary;
    checked.explanation = pass_.surpriseAt(pixel) <= 1
                              ? Explanation{pass_.causeOfExpected}
                              : pass_.second.checker.explain(pixel, question);
    checked.isFirstChecked = checksFirst || checked.explanation.cause == Cause::Unexplained;
    if (checked.isFirstChecked) {
        const Explanation ofFirst =
            pass_.first.checker.explain(pixel, questionAbout(pass_.first.picture, pixel));
        checked.isFirstWrong = ofFirst.cause == Cause::Unexplained;
        checked.explanation.lastDraw = ofFirst.lastDraw;
        checked.explanation.work += ofFirst.work;
    }
}

void PixelChecks::record(CheckedPixel checked) {
    const Explanation& explanation = checked.explanation;
    causes[checked.pixel] = checked.isUnexplained() ? Cause::Unexplained : explanation.cause;
    unexplained += checked.isUnexplained() ? 1 : 0;
    hasFirstFailed_ = hasFirstFailed_ || checked.isFirstWrong;
    const bool isByShader =
        explanation.cause == Cause::Sensitive || explanation.cause == Cause::Texture;
    shaded_ += isByShader && pass_.surpriseAt(checked.pixel) > 1 ? 1 : 0;
    work_ += explanation.work;
    mostRoundings = std::max(mostRoundings, explanation.roundings);
    lines.add(checked.pixel, explanation.lineChanges);
    checkedPixels.push_back(std::move(checked));
}

// The trials are also needed to tell whether a few unexplained pixels are a shader's rare outcomes.
void PixelChecks::drawTrialsIfWorthIt() {
    const bool isWorthIt = shaded_ >= pixelsWorthTrialImages || (shaded_ > 0 && unexplained > 0);
    if (isWorthIt && !trials && !hasFirstFailed_ && pass_.isOfColors() &&
        !pass_.expected.scale.isInteger() && unexplained <= shaded_ + 2) {
        trials.emplace(pass_.second.checker.side(), pass_.expected, toCheck, pass_.renderer,
                       [&](double done) { pass_.progress(done / 2); });
    }
    if (trials && unexplained > 0 && rareAllowed_.empty()) {
        rareAllowed_ = trials->rarePixelsAllowed(drawMap());
    }
}

void PixelChecks::excuseRarePixels() {
    std::vector<std::vector<CheckedPixel*>> byDraw(rareAllowed_.size());
    for (CheckedPixel& checked : checkedPixels) {
        if (!rareAllowed_.empty() && !hasFirstFailed_ && checked.isUnexplained()) {
            byDraw[drawMap().drawAt(checked.pixel)].push_back(&checked);
        }
    }
    for (std::size_t draw = 0; draw < byDraw.size() && unexplained < mostUnexplained; ++draw) {
        if (!byDraw[draw].empty() && byDraw[draw].size() <= rareAllowed_[draw]) {
            for (CheckedPixel* checked : byDraw[draw]) {
                causes[checked->pixel] = checked->explanation.cause = Cause::Sensitive;
            }
            unexplained -= byDraw[draw].size();
            notes.push_back(fmt::format(
                "in {}, no trial gave the value of {}; the trials differ so much among "
                "themselves that up to {} such are expected",
                pass_.nameOfDraw(draw), counted(byDraw[draw].size(), "pixel"), rareAllowed_[draw]));
        }
    }
}

// Each of these pixels takes the cause that was most common among the checked pixels of its draw.
void PixelChecks::giveCausesToSurrounded() {
    if (surrounded.empty()) {
        return;
    }
    std::vector<std::array<std::size_t, causeNames.size()>> counts(drawMap().drawCount());
    for (const CheckedPixel& checked : checkedPixels) {
        counts[drawMap().drawAt(checked.pixel)][static_cast<int>(checked.explanation.cause)] +=
            checked.isUnexplained() ? 0 : 1;
    }
    for (const std::size_t pixel : surrounded) {
        causes[pixel] = std::ranges::max(
            {Cause::Sensitive, Cause::Texture, Cause::Rounding}, {},
            [&](Cause cause) { return counts[drawMap().drawAt(pixel)][static_cast<int>(cause)]; });
    }
}

}  // namespace glcheck
