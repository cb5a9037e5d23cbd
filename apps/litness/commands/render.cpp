// `litness render` draws a scene, or a debug view of it, into one PNG file or a sequence of them.
#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <memory>

#include "apps/litness/commands/commands.h"
#include "apps/litness/commands/outputs.h"
#include "apps/litness/common/legend.h"
#include "apps/litness/common/progress_bar.h"
#include "apps/litness/common/stats.h"
#include "glcheck/gl/renderer.h"
#include "raster/error.h"
#include "raster/fast/renderer.h"
#include "raster/io/common/files.h"
#include "raster/io/image/png.h"
#include "raster/reference/renderer.h"
#include "raster/scene/build_frame.h"

namespace litness {
namespace {

// Draws a FrameSource in one pose after another, with the renderer or view that the flags ask for.
class PoseRenderer {
public:
    PoseRenderer(const FrameSource& source, const Options& options, const RenderOptions& wanted)
        : source_(source), wanted_(wanted), fast_({.threads = options.threads}) {
        if (wanted.renderer == "reference") {
            other_ = std::make_unique<raster::ReferenceRenderer>();
        } else if (wanted.renderer == "gl") {
            other_ = std::make_unique<glcheck::GlRenderer>();
        }
    }

    raster::Image draw(const raster::Pose& pose) {
        frame_ = source_.frameAt(pose);
        if (!wanted_.show.empty()) {
            raster::trace::View view = viewOf(*source_.inspect(frame_, fast_, pose), wanted_.show);
            if (!wanted_.omitsLegend) {
                addLegend(view.image, view.legend);
            }
            legend_ = litness::textOf(view.legend);
            return std::move(view.image);
        }
        if (wanted_.renderer == "gl") {
            checkLoopsEnd(frame_, fast_);
        }
        return other_ ? other_->render(frame_) : fast_.render(frame_);
    }

    // Prints the legend and the statistics of the last image that was drawn.
    void printNotes() {
        fmt::print("{}{}", legend_, wanted_.printsStats ? statsOf(frame_, fast_) : "");
    }

private:
    const FrameSource& source_;
    const RenderOptions& wanted_;
    raster::FastRenderer fast_;
    std::unique_ptr<raster::Renderer> other_;
    raster::Frame frame_;
    std::string legend_;
};

// The last frame stops one step short of the whole turn, so that the sequence loops smoothly.
raster::Pose poseOf(const Film& film, int number, const FrameSource& source) {
    const bool isOnTurntable =
        source.loadedScene() == nullptr || source.loadedScene()->scene.isFilmedOnTurntable();
    const double degrees =
        film.spinDegrees.value_or(isOnTurntable ? 360 : 0) * number / std::max(film.frames, 1);
    return {.spin = glm::rotate(glm::dmat4(1), glm::radians(degrees), {0, 1, 0}),
            .seconds = number / film.framesPerSecond};
}

std::vector<std::string> outputsOf(const std::string& output, int frames) {
    const std::size_t dot = output.rfind('.'),
                      digits = std::max<std::size_t>(4, std::to_string(frames - 1).size());
    std::vector<std::string> outputs(std::max(frames, 1), output);
    for (int number = 0; number < frames; ++number) {
        outputs[number].insert(dot, fmt::format("_{:0{}}", number, digits));
    }
    return outputs;
}

}  // namespace

ExitStatus render(const std::string& input, const Options& options, const RenderOptions& wanted) {
    // This also keeps a typing error from overwriting a model or a scene.
    if (raster::extensionOf(wanted.output) != ".png") {
        throw raster::Error(
            fmt::format("-o {}: the image is a PNG; end its name in .png", wanted.output));
    }
    raster::FilesRead inputs;
    FrameSource source = load(input, options, &inputs);
    const Film& film = wanted.film;
    const std::vector<std::string> outputs = outputsOf(wanted.output, film.frames);
    const InputGuard guard(inputs);
    for (const std::string& output : outputs) {
        guard.checkOutput(output, "-o");
    }
    if (wanted.renderer == "gl" && source.hasMistakes()) {
        source.dropMistakes();
        printWarning("OpenGL draws the scene without its [mistakes]");
    }
    PoseRenderer renderer(source, options, wanted);
    if (film.frames == 0) {
        const raster::Image image = renderer.draw({});
        raster::writePng(wanted.output, image);
        if (const char* look = wanted.show.empty() ? source.blankLookOf(image) : nullptr) {
            printWarning(fmt::format(
                R"({}: the image is {}; "litness explain" with the same input and settings says why)",
                input, look));
        }
    }
    ProgressBar progress(film.frames, "frames");
    for (int number = 0; number < film.frames; ++number) {
        raster::writePng(outputs[number], renderer.draw(poseOf(film, number, source)));
        progress.advance();
    }
    renderer.printNotes();
    return Success;
}

}  // namespace litness
