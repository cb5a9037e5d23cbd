#include "glcheck/judge/caveats.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace glcheck {
namespace {

// A draw raises a doubt if more than this share of its pixels is arbitrary, or visibly different.
constexpr double greatestArbitraryShare = 0.005, greatestVisibleShare = 0.3;

// A difference of this many 8-bit steps is visible. A few such pixels in a tiny draw raise no
// doubt.
constexpr int stepsThatShow = 9;
constexpr std::size_t fewestVisiblePixels = 32;

using CountByDraw = std::map<std::uint32_t, std::size_t>;

// Counts the pixels that have this cause and differ visibly. Where most of the checked pixels have
// it, those that were left out of the sample are taken to have it too.
CountByDraw visibleDifferences(Cause cause, const PassToJudge& pass, PixelChecks& checks) {
    const auto checked =
        std::ranges::count(checks.checkedPixels, cause,
                           [](const CheckedPixel& each) { return each.explanation.cause; });
    const bool countsUnexamined =
        checks.unexplained == 0 && 2 * checked > std::ssize(checks.checkedPixels);
    CountByDraw counts;
    for (const std::size_t pixel : checks.toCheck) {
        const Cause found = checks.causes[pixel];
        if ((found == cause || (countsUnexamined && found == Cause::Unexamined)) &&
            stepsBetween(pass.first.picture.image.pixels[pixel],
                         pass.second.picture.image.pixels[pixel]) >= stepsThatShow) {
            ++counts[checks.drawMap().drawAt(pixel)];
        }
    }
    std::erase_if(counts, [](const auto& each) { return each.second < fewestVisiblePixels; });
    return counts;
}

}  // namespace

std::vector<std::string> doubtsAbout(const PassToJudge& pass, PixelChecks& checks) {
    std::vector<std::string> doubts;
    std::set<std::uint32_t> doubted;
    const auto add = [&](const CountByDraw& counts, double greatestShare,
                         std::string_view trouble) {
        for (const auto& [draw, count] : counts) {
            const double share =
                static_cast<double>(count) / static_cast<double>(checks.drawMap().pixelsOf(draw));
            if (share > greatestShare && doubted.insert(draw).second) {
                doubts.push_back(fmt::format("{:.1f}% of the pixels of {} {}", 100 * share,
                                             pass.nameOfDraw(draw), trouble));
            }
        }
    };
    CountByDraw arbitrary;
    for (const CheckedPixel& checked : checks.checkedPixels) {
        if (checked.explanation.tolerance == Tolerance::Arbitrary && !checked.isUnexplained()) {
            ++arbitrary[checks.drawMap().drawAt(checked.pixel)];
        }
    }
    add(arbitrary, greatestArbitraryShare,
        "were found sensitive to a value that GLSL leaves unset or arbitrary, so any colour passes "
        "there");
    if (pass.isOfColors()) {
        add(visibleDifferences(Cause::Sensitive, pass, checks), greatestVisibleShare,
            "are sensitive and differ visibly, so only their statistics could be judged");
        add(visibleDifferences(Cause::Rounding, pass, checks), greatestVisibleShare,
            "differ visibly, though no more than a step in each of their blended layers allows");
    }
    return doubts;
}

std::vector<std::string> notesAbout(const PixelChecks& checks) {
    std::vector<std::string> notes = checks.notes;
    if (checks.trials && checks.trials->shareSampled() < 1 &&
        checks.unexplained < mostUnexplained) {
        notes.push_back(fmt::format(
            "regions were judged in a seeded sample of {:.0f}% of the tiles that differ",
            100 * checks.trials->shareSampled()));
    }
    const auto ownChecks = static_cast<std::size_t>(
        std::ranges::count(checks.checkedPixels, true, &CheckedPixel::isFirstChecked));
    if (ownChecks < checks.toCheck.size() && checks.unexplained < mostUnexplained) {
        notes.push_back(fmt::format(
            "of {} pixels that differ by more than a step, a seeded sample and the worst were "
            "checked one by one: {} on the CPU's side and {} on the other{}",
            checks.toCheck.size(), ownChecks, checks.checkedPixels.size(),
            checks.surrounded.empty()
                ? ""
                : fmt::format("; {} more lie within {} trials of the whole pass",
                              checks.surrounded.size(), TrialImages::count)));
    }
    return notes;
}

}  // namespace glcheck
