#include "apps/litness/common/frame_source.h"

#include <fmt/core.h>

#include <algorithm>

#include "raster/error.h"
#include "raster/math/rgba8.h"
#include "raster/trace/diagnosis.h"

namespace litness {

raster::Frame FrameSource::frameAt(const raster::Pose& pose) const {
    const LoadedScene* loaded = loadedScene();
    return loaded != nullptr ? raster::buildFrame(loaded->scene, loaded->geometry, pose)
                             : finishedFrame();
}

std::unique_ptr<raster::trace::FrameInspector> FrameSource::inspect(
    raster::Frame frame, raster::FastRenderer& renderer, const raster::Pose& pose) const {
    using raster::trace::FrameInspector;
    const LoadedScene* loaded = loadedScene();
    return loaded != nullptr
               ? std::make_unique<FrameInspector>(std::move(frame), renderer, loaded->scene,
                                                  loaded->geometry, pose)
               : std::make_unique<FrameInspector>(std::move(frame), renderer);
}

raster::Size FrameSource::size() const {
    return loadedScene() != nullptr ? loadedScene()->scene.size : finishedFrame().size;
}

void FrameSource::resize(raster::Size size) {
    if (LoadedScene* loaded = loadedScene()) {
        loaded->scene.size = size;
    } else if (!captured_) {
        std::get<raster::Frame>(content_).size = size;
    }
}

bool FrameSource::isAnimated() const {
    return loadedScene() != nullptr && loadedScene()->scene.isAnimated();
}

std::size_t FrameSource::triangleCount() const {
    if (const LoadedScene* loaded = loadedScene()) {
        return loaded->geometry.triangleCount();
    }
    std::size_t count = 0;
    for (const raster::RenderPass& pass : raster::renderPassesOf(finishedFrame())) {
        for (const raster::DrawCall& draw :
             pass.layer.value_or(0) == 0 ? pass.draws : pass.draws.first(0)) {
            count += draw.mesh->triangles.size() * draw.instances.count;
        }
    }
    return count;
}

const char* FrameSource::blankLookOf(const raster::Image& image) const {
    const LoadedScene* loaded = loadedScene();
    const bool isEmpty =
        loaded != nullptr ? loaded->scene.objects.empty() : finishedFrame().draws.empty();
    const raster::Rgba8 background =
        raster::toRgba8(loaded != nullptr ? loaded->scene.background : finishedFrame().background);
    const auto isBlank = [&](raster::Rgba8 pixel) {
        return pixel == background || raster::trace::isBlack(pixel);
    };
    if (isEmpty || !std::ranges::all_of(image.pixels, isBlank)) {
        return nullptr;
    }
    if (std::ranges::all_of(image.pixels, raster::trace::isBlack)) {
        return "all black";
    }
    return std::ranges::none_of(image.pixels, raster::trace::isBlack) ? "only the background"
                                                                      : nullptr;
}

bool FrameSource::hasMistakes() const {
    return loadedScene() != nullptr ? loadedScene()->scene.mistakes != raster::Mistakes()
                                    : finishedFrame().mistakes != raster::RasterMistakes();
}

void FrameSource::dropMistakes() {
    if (LoadedScene* loaded = loadedScene()) {
        loaded->scene.mistakes = {};
    } else {
        std::get<raster::Frame>(content_).mistakes = {};
    }
}

raster::Frame FrameSource::frameWithoutMistakesAt(const raster::Pose& pose) const {
    if (const LoadedScene* loaded = loadedScene()) {
        return raster::buildFrame(withoutMistakes(loaded->scene), loaded->geometry, pose);
    }
    raster::Frame frame = finishedFrame();
    frame.mistakes = {};
    return frame;
}

const LoadedScene& FrameSource::sceneFor(std::string_view action) const {
    if (loadedScene() == nullptr) {
        throw raster::Error(
            fmt::format("{} needs a scene, and this input is a finished frame", action));
    }
    return *loadedScene();
}

}  // namespace litness
