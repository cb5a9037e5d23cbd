// `litness capture` runs an OpenGL program and saves one of its frames. The other commands can
// capture a frame too, and go on with it.
#include <fmt/core.h>

#include "apps/litness/commands/commands.h"
#include "glcheck/probe/probe.h"
#include "raster/base/text.h"
#include "raster/error.h"
#include "raster/io/common/files.h"

namespace litness {
namespace {

// Measures the driver that has drawn the frame, if we can open the same one. Otherwise the profile
// is empty, and the frame is judged by everything that OpenGL allows.
std::string profileOfDriver(const std::string& renderer) {
    try {
        for (int device = 0; device < std::ssize(glcheck::GlRenderer::devices()); ++device) {
            if (glcheck::GlRenderer gl(device); gl.driverName() == renderer) {
                return tomlOf(measureProfile(gl));
            }
        }
    } catch (const glcheck::Unavailable&) {
        return "";
    }
    return "";
}

// Returns the folder that holds all the frame's parts.
std::filesystem::path recordedBy(RunningProgram& program, bool keepsRunning, bool needsProfile) {
    std::filesystem::path folder = program.waitForFrame();
    if (!keepsRunning) {
        RunningProgram::end();
    }
    const auto rendererOf = [&] {
        return raster::manifest::manifestOf(raster::readFile(folder / raster::manifest::partName))
            .renderer;
    };
    raster::writeFile(folder / raster::manifest::profilePartName,
                      needsProfile ? profileOfDriver(rendererOf()) : "");
    return folder;
}

}  // namespace

std::shared_ptr<const raster::CapturedFrame> captureFrame(const CaptureOptions& wanted,
                                                          bool needsProfile) {
    RunningProgram program(wanted);
    return raster::capturedFrameOf(raster::partsOfFolder(recordedBy(program, false, needsProfile)));
}

ExitStatus capture(const CaptureOptions& wanted) {
    // This also keeps a typing error from overwriting the program or its data.
    if (!raster::isCapturedFrameFile(wanted.output)) {
        throw raster::Error(
            fmt::format("-o {}: end the name of a captured frame in .litness", wanted.output));
    }
    RunningProgram program(wanted);
    const std::filesystem::path folder =
        recordedBy(program, wanted.keepsRunning, /*needsProfile=*/true);
    const auto captured = raster::capturedFrameOf(raster::partsOfFolder(folder));
    raster::writeZip(wanted.output, folder);
    warnOfUnsupported(*captured);
    std::size_t draws = 0;
    for (const raster::manifest::PassEntry& pass : captured->manifest.passes) {
        draws += pass.draws.size();
    }
    const std::size_t passes = captured->frame.passes.size() + 1;
    fmt::print("{}: {}x{}, {} in {} {}\n", wanted.output, captured->frame.size.width,
               captured->frame.size.height, raster::counted(draws, "draw"), passes,
               passes == 1 ? "pass" : "passes");
    std::fflush(stdout);
    program.waitForExit();
    return Success;
}

}  // namespace litness
