#include <fmt/format.h>

#include <set>

#include "apps/litness/commands.h"
#include "apps/litness/json.h"
#include "apps/litness/outputs.h"
#include "glcheck/check.h"
#include "glcheck/report/findings.h"
#include "raster/error.h"
#include "raster/io/files.h"
#include "raster/io/image_file.h"
#include "raster/io/png.h"

namespace litness {
namespace {

namespace fs = std::filesystem;

Json comparePair(const fs::path& first, const fs::path& second,
                 const glcheck::Tolerances& tolerances, const fs::path& heatMap) {
    bool firstHasAlpha = false, secondHasAlpha = false;
    const raster::Image a = raster::readImage(first, &firstHasAlpha);
    raster::Image b = raster::readImage(second, &secondHasAlpha);
    if (a.size != b.size) {
        throw raster::Error(fmt::format(
            "the sizes differ: {} is {}x{}, and {} is {}x{}; draw both at one size", first.string(),
            a.size.width, a.size.height, second.string(), b.size.width, b.size.height));
    }
    checkIsNoInput(heatMap, {first, second}, "--out");
    raster::Image opaque = a;
    if (!firstHasAlpha || !secondHasAlpha) {
        for (raster::Rgba8& pixel : opaque.pixels) {
            pixel.a = 255;
        }
        glcheck::copyAlpha(opaque, b);
    }
    const glcheck::PlainDiff diff = glcheck::comparePlainly(opaque, b, tolerances);
    glcheck::makeFolder(fs::absolute(heatMap).parent_path());
    raster::writePng(heatMap, diff.heatMap);
    return {{"verdict", diff.pixelsFailing == 0 ? "match" : "differ"},
            {"pixels", a.pixels.size()},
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
    const std::set<std::string> extensions{".png", ".jpg", ".jpeg", ".tga", ".bmp", ".ppm", ".pgm"};
    for (auto entry = fs::recursive_directory_iterator(root);
         entry != fs::recursive_directory_iterator(); ++entry) {
        if (std::error_code ignored; fs::equivalent(*entry, skipped, ignored)) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file() && extensions.contains(raster::extensionOf(*entry))) {
            names.insert(entry->path().lexically_relative(root));
        }
    }
}

ExitStatus compareFolders(const fs::path& first, const fs::path& second, const Options& options,
                          const glcheck::Tolerances& tolerances, const fs::path& folder) {
    checkIsNoInput(folder, {first, second}, "--out");
    std::set<fs::path> names;
    addImagesUnder(first, folder, names);
    addImagesUnder(second, folder, names);
    if (names.empty()) {
        throw raster::Error(
            fmt::format("neither {} nor {} has an image", first.string(), second.string()));
    }
    ExitStatus status = Success;
    Json reports = Json::array();
    for (const fs::path& name : names) {
        Json report{{"name", name.string()}, {"verdict", "differ"}};
        try {
            if (!fs::exists(first / name) || !fs::exists(second / name)) {
                report["error"] =
                    "it is only in " + (fs::exists(first / name) ? first : second).string();
            } else {
                report.update(comparePair(first / name, second / name, tolerances,
                                          folder / (name.string() + ".diff.png")));
            }
        } catch (const raster::Error& error) {
            report["error"] = error.what();
            status = BadInput;
        }
        status = std::max(status, report["verdict"] == "match" ? Success : ImagesDiffer);
        fmt::print("{}",
                   options.json ? "" : fmt::format("{}: {}\n", name.string(), lineOf(report)));
        reports.push_back(std::move(report));
    }
    if (options.json) {
        printJson({{"verdict", status == Success ? "match" : "differ"}, {"images", reports}});
    }
    return status;
}

}  // namespace

ExitStatus compare(const std::string& first, const std::string& second, const Options& options,
                   const glcheck::Tolerances& tolerances, const std::string& folder) {
    if (fs::is_directory(first) && fs::is_directory(second)) {
        return compareFolders(first, second, options, tolerances, folder);
    }
    if (fs::is_directory(first) || fs::is_directory(second)) {
        throw raster::Error(fmt::format("{} is a folder; give two images, or two folders",
                                        fs::is_directory(first) ? first : second));
    }
    const Json report = comparePair(first, second, tolerances, fs::path(folder) / "diff.png");
    if (options.json) {
        printJson(report);
    } else {
        fmt::print("{}\n", lineOf(report));
    }
    return report["verdict"] == "match" ? Success : ImagesDiffer;
}

}  // namespace litness
