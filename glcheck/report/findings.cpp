#include "glcheck/report/findings.h"

#include <fmt/format.h>

#include <algorithm>

#include "glcheck/diff/other_profiles.h"
#include "glcheck/diff/verdict.h"
#include "glcheck/report/html.h"
#include "raster/base/text.h"
#include "raster/error.h"
#include "raster/io/common/files.h"
#include "raster/io/image/png.h"
#include "raster/trace/story_text.h"

namespace glcheck {
namespace {

using namespace raster;

// Returns the pixel that differs most for each cause, starting with the unexplained ones. The first
// cause that has any pixels gives up to three.
std::vector<std::size_t> worstPixelsOf(const Diff& diff) {
    std::array<std::vector<std::size_t>, causeNames.size()> byCause;
    for (std::size_t i = 0; i < diff.causes.size(); ++i) {
        if (diff.causes[i] != Cause::None && diff.causes[i] != Cause::Unexamined) {
            byCause[static_cast<int>(diff.causes[i])].push_back(i);
        }
    }
    std::vector<std::size_t> worst;
    for (int cause = static_cast<int>(Cause::Unexplained); cause > 0; --cause) {
        std::vector<std::size_t>& pixels = byCause[cause];
        const auto end =
            pixels.begin() + std::min<std::ptrdiff_t>(std::ssize(pixels), worst.empty() ? 3 : 1);
        std::ranges::partial_sort(pixels, end, std::greater(), [&](std::size_t i) {
            return std::pair(levelsBetween(diff.first.pixels[i], diff.second.pixels[i]), i);
        });
        worst.insert(worst.end(), pixels.begin(), end);
    }
    return worst;
}

}  // namespace

void investigate(const trace::FrameInspector& inspector, Findings& findings,
                 const Image& suspected) {
    const Diff& diff = findings.diff;
    // Mistakes are tried only on the final image, so a fault in an earlier pass alone has no
    // suspect.
    if (diff.countOf(Cause::Unexplained) > 0 || diff.isBiased()) {
        findings.observations = observationsOf(inspector, diff, suspected);
        findings.suspects = suspectsFor(inspector, diff, suspected);
    }
    // The image may be right, and only its profile wrong, so we look for a profile that explains
    // it. That search checks single pixels. It is pointless if they already pass, and a region
    // failed.
    const bool mayBeMisdescribed =
        diff.wrongSide == WrongSide::Other && !findings.isMeasured && findings.suspects.empty() &&
        (diff.faults.empty() ||
         !wouldExplain(findings.profile, inspector.frame(), inspector.renderer(), diff));
    if (mayBeMisdescribed) {
        if (std::optional<Suspect> suspect = suspectInProfile(inspector, diff, findings.profile)) {
            findings.suspects.push_back(std::move(*suspect));
        }
    }
    // Precision is tried last, because a coarse enough one would excuse many real mistakes.
    if (mayBeMisdescribed && findings.suspects.empty() &&
        std::ranges::none_of(findings.observations, &Observation::hasDirection)) {
        findings.coarser = coarserPrecisionFor(inspector, diff, findings.profile);
        // Coarse vertices would have moved the outlines too. If they have not, it is something
        // else.
        if (findings.coarser &&
            findings.coarser->subpixelBits < findings.profile.precision.subpixelBits &&
            std::ranges::count(findings.observations, "coverage", &Observation::kind) == 0) {
            findings.coarser.reset();
        }
    }
    const Size size = diff.first.size;
    for (const std::size_t index : worstPixelsOf(diff)) {
        const glm::ivec2 pixel(index % size.width, index / size.width);
        findings.worst.push_back({pixel,
                                  fmt::format("{},{} is {}: {} against {}", pixel.x, pixel.y,
                                              causeNames[static_cast<int>(diff.causes[index])],
                                              trace::textOf(diff.first.pixels[index]),
                                              trace::textOf(diff.second.pixels[index])),
                                  textOf(inspector, storyOf(inspector, trace::flipped(pixel, size)),
                                         trace::Detail::Short)});
    }
}

std::vector<std::pair<std::string, std::string>> summaryOf(const Findings& findings) {
    const Diff& diff = findings.diff;
    std::vector<std::pair<std::string, std::string>> rows{
        {"against", findings.other},
        {"differing", fmt::format("{} of {} pixels, by at most {}", diff.pixelsDiffering,
                                  diff.causes.size(), counted(diff.maxDifference, "step"))}};
    for (std::size_t cause = 1; cause < causeNames.size(); ++cause) {
        if (diff.counts[cause] > 0 || static_cast<Cause>(cause) == Cause::Unexplained) {
            rows.emplace_back(fmt::format("  {}", causeNames[cause]),
                              std::to_string(diff.counts[cause]));
        }
    }
    for (const SensitiveLine& line :
         std::span(diff.sensitiveLines)
             .first(std::min<std::size_t>(diff.sensitiveLines.size(), 5))) {
        rows.emplace_back("sensitive line",
                          fmt::format("{}:{}, {}: {}: {}", line.file, line.line,
                                      counted(line.pixels, "pixel"), line.reason, line.source));
    }
    rows.emplace_back(
        "mean signed error",
        fmt::format("{:+.3f} steps; {}±{} is allowed", diff.meanSignedError,
                    diff.isBiased() ? "too much, since " : "", greatestMeanSignedError));
    if (diff.countOf(Cause::Unexplained) > 0 && !findings.worst.empty()) {
        rows.emplace_back("worst pixel", findings.worst.front().heading);
    }
    if (diff.wrongSide) {
        constexpr std::array<std::string_view, 3> sides{"the CPU's", "the other", "both"};
        rows.emplace_back("wrong side", sides[static_cast<int>(*diff.wrongSide)]);
    }
    if (const std::optional<FirstDifference>& first = diff.firstDifference) {
        rows.emplace_back("first difference",
                          fmt::format("pass {}, {}", first->pass,
                                      first->draw ? fmt::format("draw {}", *first->draw)
                                                  : "where nothing should be drawn"));
    }
    for (const std::string& fault : diff.faults) {
        rows.emplace_back("fault", fault);
    }
    for (const Observation& observation : findings.observations) {
        rows.emplace_back("observation", observation.text);
    }
    for (const Suspect& suspect : findings.suspects) {
        rows.emplace_back("suspect", suspect.name + ". " + suspect.fix);
    }
    if (findings.coarser) {
        rows.emplace_back(
            "precision",
            fmt::format(
                "--subpixel-bits {} --depth-bits {} would explain every pixel that was tried",
                findings.coarser->subpixelBits, findings.coarser->depthBits));
    }
    for (const std::string& note : diff.notes) {
        rows.emplace_back("note", note);
    }
    for (const std::string& limit : findings.exceededLimits) {
        rows.emplace_back("over the limit", limit);
    }
    constexpr std::size_t mostDoubts = 12;
    for (std::size_t i = 0; i < std::min(diff.doubts.size(), mostDoubts + 1); ++i) {
        rows.emplace_back("this proves little", i < mostDoubts
                                                    ? diff.doubts[i]
                                                    : fmt::format("and {} more, which --json lists",
                                                                  diff.doubts.size() - i));
    }
    rows.emplace_back("verdict", !diff.matches()     ? "differ"
                                 : findings.passes() ? "match"
                                                     : "match, but over a limit");
    return rows;
}

std::string textOf(const Findings& findings) {
    std::string text;
    for (const auto& [label, words] : summaryOf(findings)) {
        text += fmt::format("{:<20}{}\n", label + ':', words);
    }
    return text;
}

void makeFolder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        throw Error(fmt::format("{}: cannot make this folder: {}; give another with --out",
                                folder.string(), error.message()));
    }
}

void writeReport(const Findings& findings, const std::filesystem::path& folder) {
    makeFolder(folder);
    const Image causes = pictureOfCauses(findings.diff);
    writePng(folder / "cpu.png", findings.diff.first);
    writePng(folder / "gl.png", findings.diff.second);
    writePng(folder / "diff.png", causes);
    writeFile(folder / "report.html", pageOf(findings, causes));
}

}  // namespace glcheck
