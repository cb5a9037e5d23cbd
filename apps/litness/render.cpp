#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "apps/litness/commands.h"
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

}  // namespace

ExitStatus render(const std::string& input, const Options& options, const std::string& output,
                  const std::string& rendererName) {
    // This also keeps a slip of the hand from replacing a model or a scene.
    if (raster::extensionOf(output) != ".png") {
        throw raster::Error(fmt::format("-o {}: the image is a PNG; end its name in .png", output));
    }
    const LoadedScene loaded = load(input, options);
    const raster::Frame frame = raster::buildFrame(loaded.scene, loaded.geometry);
    if (rendererName == "gl") {
        checkLoopsEnd(frame, *makeRenderer("fast", options));
    }
    const raster::Image image = makeRenderer(rendererName, options)->render(frame);
    raster::writePng(output, image);

    const raster::Rgba8 background = raster::reference::toRgba8(frame.background);
    if (!frame.draws.empty() && !hasGlsl(loaded.scene) &&
        std::ranges::all_of(image.pixels,
                            [&](raster::Rgba8 pixel) { return pixel == background; })) {
        printWarning(fmt::format(
            "{}: the image shows only the background; the geometry may be edge-on, out of view or "
            "facing away from the light. Try --set object.rotate=30,30,0 or --set "
            "object.rotate=0,180,0",
            input));
    }
    return Success;
}

}  // namespace litness
