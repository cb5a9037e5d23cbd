#include "apps/litness/common/input.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "apps/litness/common/load_notice.h"
#include "apps/litness/common/run_up_progress.h"
#include "raster/error.h"
#include "raster/glsl/shader.h"
#include "raster/io/scene/scene_models.h"
#include "raster/scene/feedback.h"

namespace litness {
namespace {

template <class Test>
bool hasDraw(const raster::Frame& frame, Test test) {
    return std::ranges::any_of(frame.draws, test) ||
           std::ranges::any_of(frame.passes, [&](const raster::Pass& pass) {
               return std::ranges::any_of(pass.draws, test);
           });
}

bool isGlsl(const raster::DrawCall& draw) {
    return draw.shader.program->linked != nullptr;
}

FrameSource loadCaptured(const std::string& input, const Options& options,
                         raster::FilesRead* filesRead) {
    if (filesRead != nullptr) {
        filesRead->insert(input);
    }
    raster::refuseSettings(input, options.settings);
    const auto captured = options.captured ? options.captured : raster::readCapturedFrame(input);
    warnOfUnsupported(*captured);
    return FrameSource(captured);
}

}  // namespace

FrameSource load(const std::string& input, const Options& options, raster::FilesRead* filesRead) {
    if (options.captured || raster::isCapturedFrameFile(input)) {
        return loadCaptured(input, options, filesRead);
    }
    if (!std::filesystem::path(input).has_extension() && !raster::isShapeName(input) &&
        std::filesystem::is_regular_file(input) && access(input.c_str(), X_OK) == 0) {
        throw raster::Error(fmt::format(
            R"({0} is a program; put "--" before it to capture a frame, as in: litness view -- {0})",
            input));
    }
    LoadNotice notice(input);
    const auto warn = [&](const std::string& message) { notice.printWarning(message); };
    raster::Scene scene = raster::loadScene(input, options.settings, warn, filesRead);
    if (scene.feedback) {
        scene.feedback->threads = options.threads;
        scene.feedback->onProgress = RunUpProgress();
    }
    notice.setStep("working out normals and winding");
    return FrameSource(prepared(std::move(scene), warn));
}

LoadedScene prepared(raster::Scene scene, const raster::Warn& warn) {
    raster::Geometry geometry = raster::prepareGeometry(scene.objects, warn);
    if (!raster::compilesGlslToMachineCode() &&
        hasDraw(raster::buildFrame(scene, geometry), isGlsl)) {
        warn(
            "this Litness was built without the JIT, so it interprets GLSL, which is slower; "
            "install llvm-19-dev and build with -DLITNESS_JIT=ON");
    }
    return {std::move(scene), std::move(geometry)};
}

void addFilesOf(const std::string& input, const Options& options, raster::FilesRead& files) {
    files.insert(input);
    const LoadNotice notice(input);
    try {
        raster::loadScene(input, options.settings, [](const std::string& /*message*/) {}, &files);
    } catch (const raster::Error&) {
        return;  // The files that were read before the error have been added.
    }
}

void checkLoopsEnd(const raster::Frame& frame, raster::Renderer& cpu) {
    if (hasDraw(frame, [](const raster::DrawCall& draw) {
            return draw.shader.program->vertexMayNotEnd || draw.shader.program->fragmentMayNotEnd;
        })) {
        cpu.render(frame);
    }
}

void warnOfUnsupported(const raster::CapturedFrame& captured) {
    constexpr std::size_t mostWarnings = 8;
    const std::size_t count = captured.unsupported.size();
    std::ranges::for_each(std::span(captured.unsupported).first(std::min(count, mostWarnings)),
                          printWarning);
    if (count > mostWarnings) {
        printWarning(
            fmt::format("{} more things are not drawn; litness inspect --json lists them all",
                        count - mostWarnings));
    }
}

void printWarning(const std::string& message) {
    fmt::print(stderr, "litness: warning: {}\n", message);
}

}  // namespace litness
