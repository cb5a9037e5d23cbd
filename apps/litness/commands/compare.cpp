// `litness compare` compares two images, or two folders of them, without knowing their scenes.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "apps/litness/commands/commands.h"
#include "apps/litness/commands/outputs.h"
#include "apps/litness/commands/run_summary.h"
#include "apps/litness/common/error_message.h"
#include "apps/litness/common/json.h"
#include "apps/litness/common/stopwatch.h"
#include "glcheck/report/findings.h"
#include "raster/error.h"
#include "raster/io/common/files.h"
#include "raster/io/image/image16.h"
#include "raster/io/image/image_file.h"
#include "raster/io/image/png.h"

namespace litness {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view heatMapEnding = ".diff.png";

// Images are compared in 16 bits only if either file has that many, since it takes twice the
// memory.
glcheck::PlainDiff compareFiles(const fs::path& first, const fs::path& second,
                                const glcheck::Tolerances& tolerances) {
    const auto checkSizes = [&](raster::Size a, raster::Size b) {
        if (a != b) {
            throw raster::Error(
                fmt::format("the sizes differ: {} is {}x{}, and {} is {}x{}; draw both at one size",
                            first.string(), a.width, a.height, second.string(), b.width, b.height));
        }
    };
    std::optional<raster::Image16> a16 = raster::readImage16(first),
                                   b16 = raster::readImage16(second);
    if (!a16 && !b16) {
        const raster::Image a = raster::readImage(first), b = raster::readImage(second);
        checkSizes(a.size, b.size);
        return glcheck::comparePlainly(a, b, tolerances);
    }
    const raster::Image16 a = a16 ? std::move(*a16) : widenedTo16Bits(raster::readImage(first)),
                          b = b16 ? std::move(*b16) : widenedTo16Bits(raster::readImage(second));
    checkSizes(a.size, b.size);
    return glcheck::comparePlainly16(a, b, tolerances);
}

Json comparePair(const fs::path& first, const fs::path& second,
                 const glcheck::Tolerances& tolerances, const fs::path& heatMap) {
    const glcheck::PlainDiff diff = compareFiles(first, second, tolerances);
    glcheck::makeFolder(fs::absolute(heatMap).parent_path());
    raster::writePng(heatMap, diff.heatMap);
    return {{"verdict", diff.pixelsFailing == 0 ? "match" : "differ"},
            {"pixels", diff.heatMap.pixels.size()},
            {"pixels_differing", diff.pixelsDiffering},
            {"pixels_failing", diff.pixelsFailing},
            {"max_difference", diff.maxDifference},
            {"mean_difference", jsonOf(static_cast<float>(diff.meanDifference))},
            {"psnr", jsonOf(static_cast<float>(diff.psnr))},
            {"heat_map", heatMap.string()}};
}

std::string lineOf(const Json& report) {
    if (report.contains("error")) {
        return report["error"];
    }
    return fmt::format(
        "{}: {} of {} pixels differ, {} beyond the tolerances; maximum {}, mean {:.4g}, PSNR {}; "
        "heat map {}",
        report["verdict"].get<std::string>(), report["pixels_differing"].dump(),
        report["pixels"].dump(), report["pixels_failing"].dump(), report["max_difference"].dump(),
        report["mean_difference"].get<double>(),
        report["psnr"].is_number() ? fmt::format("{:.2f} dB", report["psnr"].get<double>())
                                   : "infinite",
        report["heat_map"].get<std::string>());
}

void addImagesUnder(const fs::path& root, const fs::path& skipped, std::set<fs::path>& names) {
    for (auto entry = fs::recursive_directory_iterator(root);
         entry != fs::recursive_directory_iterator(); ++entry) {
        if (std::error_code ignored; fs::equivalent(*entry, skipped, ignored)) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file() &&
                   std::ranges::count(raster::imageExtensions, raster::extensionOf(*entry)) > 0) {
            names.insert(entry->path().lexically_relative(root));
        }
    }
}

CaseResult resultOf(const Json& report, const fs::path& heatMap, const Stopwatch& stopwatch) {
    const std::string line = lineOf(report);
    return {.status = report["verdict"] == "match" ? Success : ImagesDiffer,
            .brief = line,
            .text = line,
            .link = report.contains("heat_map") ? heatMap : fs::path(),
            .seconds = stopwatch.milliseconds() / 1000};
}

void removeOldHeatMaps(const fs::path& folder, const RunSummary& summary, const InputGuard& guard) {
    for (const fs::path& link : summary.linksOfLastRun()) {
        if (link.native().ends_with(heatMapEnding)) {
            guard.removeUnlessInput(folder / link);
        }
    }
}

void compareFolders(const fs::path& first, const fs::path& second, const Options& options,
                    const glcheck::Tolerances& tolerances, const fs::path& folder,
                    RunSummary& summary) {
    std::set<fs::path> names;
    addImagesUnder(first, folder, names);
    addImagesUnder(second, folder, names);
    const auto heatMapOf = [](fs::path name) { return name += heatMapEnding; };
    raster::FilesRead inputs;
    for (const fs::path& name : names) {
        inputs.insert({first / name, second / name});
    }
    const InputGuard guard(inputs);
    if (names.empty()) {
        removeOldHeatMaps(folder, summary, guard);
        throw raster::Error(
            fmt::format("neither {} nor {} has an image", first.string(), second.string()));
    }
    summary.expect({names.begin(), names.end()});
    summary.claimFiles(guard, RunSummary::Page::List);
    for (const fs::path& name : names) {
        guard.checkOutput(folder / heatMapOf(name), "--out");
    }
    removeOldHeatMaps(folder, summary, guard);

    Json reports = Json::array();
    for (const fs::path& name : names) {
        const Stopwatch stopwatch;
        Json report{{"name", name.string()}, {"verdict", "differ"}};
        CaseResult result;
        try {
            if (!fs::exists(first / name) || !fs::exists(second / name)) {
                report["error"] =
                    "it is only in " + (fs::exists(first / name) ? first : second).string();
            } else {
                report.update(
                    comparePair(first / name, second / name, tolerances, folder / heatMapOf(name)));
            }
            result = resultOf(report, heatMapOf(name), stopwatch);
        } catch (const raster::Error& error) {
            report["error"] = error.what();
            result = CaseResult::ofError(error.what());
        }
        summary.add(std::move(result));
        fmt::print("{}",
                   options.json ? "" : fmt::format("{}: {}\n", name.string(), lineOf(report)));
        reports.push_back(std::move(report));
    }
    if (options.json) {
        printJson({{"verdict", summary.worstStatus() == Success ? "match" : "differ"},
                   {"images", reports}});
    } else {
        fmt::print("{}\n", summary.tally());
    }
}

// This does not claim the summary's files, so another program's junit.xml stays as it is.
void compareImages(const fs::path& first, const fs::path& second, const Options& options,
                   const glcheck::Tolerances& tolerances, const fs::path& folder,
                   RunSummary& summary) {
    const Stopwatch stopwatch;
    const fs::path heatMap = "diff.png";
    const InputGuard guard({first, second});
    guard.checkOutput(folder / heatMap, "--out");
    removeOldHeatMaps(folder, summary, guard);
    if (summary.followsEarlierRun()) {
        removeFile(folder / heatMap);
    }
    const Json report = comparePair(first, second, tolerances, folder / heatMap);
    summary.add(resultOf(report, heatMap, stopwatch));
    if (options.json) {
        printJson(report);
    } else {
        fmt::print("{}\n", lineOf(report));
    }
}

}  // namespace

ExitStatus compare(const std::string& first, const std::string& second, const Options& options,
                   const glcheck::Tolerances& tolerances, const std::string& folder) {
    if (InputGuard({first, second}).isInput(folder)) {
        throw raster::Error(fmt::format(
            "{}: it is an input, and the output would go into it; give another --out", folder));
    }
    const bool isFirstFolder = fs::is_directory(first), isSecondFolder = fs::is_directory(second);
    RunSummary summary("compare", folder, {fmt::format("{} and {}", first, second)});
    try {
        if (isFirstFolder && isSecondFolder) {
            compareFolders(first, second, options, tolerances, folder, summary);
        } else if (isFirstFolder || isSecondFolder) {
            const std::string& other = isFirstFolder ? second : first;
            throw raster::Error(fs::exists(other)
                                    ? fmt::format("{} is a folder; give two images, or two folders",
                                                  isFirstFolder ? first : second)
                                    : other + ": there is no such folder");
        } else {
            compareImages(first, second, options, tolerances, folder, summary);
        }
    } catch (const std::exception& error) {
        summary.stop(messageOf(error));
        throw;
    }
    return summary.worstStatus();
}

}  // namespace litness
