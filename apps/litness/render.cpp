#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <memory>

#include "apps/litness/commands.h"
#include "apps/litness/progress_bar.h"
#include "glcheck/gl/renderer.h"
#include "raster/error.h"
#include "raster/fast/renderer.h"
#include "raster/io/files.h"
#include "raster/io/png.h"
#include "raster/reference/framebuffer.h"
#include "raster/reference/renderer.h"
#include "raster/scene/build_frame.h"

namespace litness {
namespace {

std::unique_ptr<raster::Renderer> makeRenderer(const std::string& name, const Options& options) {
    if (name == "reference") {
        return std::make_unique<raster::ReferenceRenderer>();
    }
    if (name == "gl") {
        return std::make_unique<glcheck::GlRenderer>();
    }
    return std::make_unique<raster::FastRenderer>(raster::FastOptions{.threads = options.threads});
}

void warnIfBlank(const std::string& input, const raster::Scene& scene, const raster::Frame& frame,
                 const raster::Image& image) {
    const raster::Rgba8 background = raster::reference::toRgba8(frame.background);
    if (!frame.draws.empty() && !hasOwnShader(scene) &&
        std::ranges::all_of(image.pixels,
                            [&](raster::Rgba8 pixel) { return pixel == background; })) {
        printWarning(fmt::format(
            "{}: the image shows only the background; the geometry may be edge-on, out of view or "
            "facing away from the light. Try --set object.rotate=30,30,0 or --set "
            "object.rotate=0,180,0",
            input));
    }
}

// The last frame stops one step short of the whole turn, so that the film loops.
raster::Pose poseOf(const Film& film, int number, const raster::Scene& scene) {
    const double degrees =
        film.spinDegrees.value_or(scene.isAnimated() ? 0 : 360) * number / std::max(film.frames, 1);
    return {.spin = glm::rotate(glm::dmat4(1), glm::radians(degrees), {0, 1, 0}),
            .seconds = number / film.framesPerSecond};
}

std::string numbered(const std::string& output, int number, int count) {
    const std::size_t dot = output.rfind('.'),
                      digits = std::max<std::size_t>(4, std::to_string(count - 1).size());
    return fmt::format("{}_{:0{}}{}", output.substr(0, dot), number, digits, output.substr(dot));
}

}  // namespace

ExitStatus render(const std::string& input, const Options& options, const std::string& output,
                  const std::string& rendererName, const Film& film) {
    // This also keeps a slip of the hand from replacing a model or a scene.
    if (raster::extensionOf(output) != ".png") {
        throw raster::Error(fmt::format("-o {}: the image is a PNG; end its name in .png", output));
    }
    const LoadedScene loaded = load(input, options);
    const std::unique_ptr<raster::Renderer> renderer = makeRenderer(rendererName, options);
    ProgressBar progress(film.frames, "frames");
    for (int number = 0; number < std::max(film.frames, 1); ++number) {
        const raster::Frame frame =
            raster::buildFrame(loaded.scene, loaded.geometry, poseOf(film, number, loaded.scene));
        if (rendererName == "gl") {
            checkLoopsEnd(frame, *makeRenderer("fast", options));
        }
        const raster::Image image = renderer->render(frame);
        if (film.frames > 0) {
            raster::writePng(numbered(output, number, film.frames), image);
            progress.advance();
        } else {
            raster::writePng(output, image);
            warnIfBlank(input, loaded.scene, frame, image);
        }
    }
    return Success;
}

}  // namespace litness
