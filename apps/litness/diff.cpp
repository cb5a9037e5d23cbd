#include "glcheck/diff/diff.h"

#include <filesystem>

#include "apps/litness/commands.h"
#include "apps/litness/json.h"
#include "glcheck/gl/renderer.h"
#include "raster/error.h"
#include "raster/fast/renderer.h"
#include "raster/io/png.h"
#include "raster/scene/build_frame.h"

namespace litness {
namespace {

void writePictures(const glcheck::Diff& diff, const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        throw raster::Error(fmt::format("{}: cannot make this folder: {}; give another with --out",
                                        folder.string(), error.message()));
    }
    raster::writePng(folder / "cpu.png", diff.first);
    raster::writePng(folder / "gl.png", diff.second);
    raster::writePng(folder / "diff.png", glcheck::amplifiedDifference(diff.first, diff.second));
}

void printText(const glcheck::Diff& diff, const glcheck::GlRenderer& gl,
               const std::string& folder) {
    const auto share = [&](std::size_t pixels) {
        return fmt::format(
            "{} pixels ({:.4f}%)", pixels,
            100.0 * static_cast<double>(pixels) / static_cast<double>(diff.first.pixels.size()));
    };
    fmt::print("OpenGL:            {}, {}\n", gl.driverName(), gl.driverVersion());
    fmt::print("differ at all:     {}, by at most {} of 255 levels\n", share(diff.pixelsDiffering),
               diff.maxDifference);
    fmt::print("by over 1 level:   {}; {:g}% allowed\n", share(diff.pixelsOverOneLevel),
               100 * glcheck::colorTolerance);
    fmt::print("in coverage:       {}; {:g}% allowed\n", share(diff.pixelsDifferingInCoverage),
               100 * glcheck::coverageTolerance);
    fmt::print("pictures:          cpu.png, gl.png and diff.png in {}\n", folder);
    fmt::print("verdict:           {}\n", diff.matches() ? "match" : "differ");
}

}  // namespace

ExitStatus diff(const std::string& input, const Options& options, const std::string& folder) {
    const LoadedScene loaded = load(input, options);
    glcheck::GlRenderer gl;
    raster::FastRenderer cpu({.threads = options.threads});
    const glcheck::Diff diff =
        glcheck::compare(raster::buildFrame(loaded.scene, loaded.geometry), cpu, gl);
    writePictures(diff, folder);
    if (options.json) {
        printJson({{"verdict", diff.matches() ? "match" : "differ"},
                   {"gl_renderer", gl.driverName()},
                   {"gl_version", gl.driverVersion()},
                   {"pixels", diff.first.pixels.size()},
                   {"pixels_differing", diff.pixelsDiffering},
                   {"pixels_over_one_level", diff.pixelsOverOneLevel},
                   {"pixels_differing_in_coverage", diff.pixelsDifferingInCoverage},
                   {"max_difference", diff.maxDifference}});
    } else {
        printText(diff, gl, folder);
    }
    return diff.matches() ? Success : ImagesDiffer;
}

}  // namespace litness
