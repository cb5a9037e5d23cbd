#include "raster/scene/feedback.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "raster/error.h"
#include "raster/scene/inset_passes.h"

namespace raster {
namespace {

int frameNumberAt(const Scene& scene, const Pose& pose) {
    return static_cast<int>(
        std::clamp(std::round((scene.seconds + pose.seconds) * framesPerSecond), 0.0, 2e9));
}

Pose atFrame(int number, const Scene& scene, Pose pose) {
    pose.seconds = 1.0 * number / framesPerSecond - scene.seconds;
    return pose;
}

}  // namespace

Pose Feedback::atWholeFrame(const Scene& scene, Pose pose) {
    return atFrame(frameNumberAt(scene, pose), scene, pose);
}

RealTextures Feedback::texturesBefore(const Scene& scene, const Geometry& geometry,
                                      const Pose& pose) {
    const std::scoped_lock lock(mutex_);
    const int wanted = frameNumberAt(scene, pose);
    if (wanted < nextFrame_ || scene.size != size_ || previous_.empty()) {
        restart(scene);
    }
    const int total = wanted - nextFrame_;
    if (total > maxRunUpFrames) {
        throw Error(
            fmt::format("the scene reads its previous frame, so every frame before this time must "
                        "be drawn, and "
                        "the limit is {} frames; set a time of at most {} seconds",
                        maxRunUpFrames, maxRunUpFrames / framesPerSecond));
    }
    for (int done = 1; done <= total; ++done) {
        Pose unseen = pose;
        unseen.keyboard.pressed.reset();
        drawNextFrame(scene, geometry, std::exchange(shownPose_, std::nullopt).value_or(unseen));
        if (onProgress) {
            onProgress(done, total);
        }
    }
    shownPose_ = pose;
    return previous_;
}

// Before frame 0, every texture holds zeros.
void Feedback::restart(const Scene& scene) {
    size_ = scene.size;
    nextFrame_ = 0;
    shownPose_.reset();
    for (const InsetRead& read : scene.insetReads) {
        if (read.isPrevious) {
            const Inset& inset = *std::ranges::find(scene.insets, read.inset, &Inset::id);
            previous_[read.standIn.get()] =
                Texture::blank(insetLayoutOf(inset.faces.empty() ? scene : *inset.faces[0].scene,
                                             read.output, read.standIn->kind(), size_));
        }
    }
}

void Feedback::drawNextFrame(const Scene& scene, const Geometry& geometry, Pose pose) {
    if (!renderer_) {
        renderer_ = std::make_unique<FastRenderer>(FastOptions{.threads = threads});
    }
    pose = atFrame(nextFrame_, scene, pose);
    RealTextures textures = previous_;
    addKeyboard(scene, pose, textures);
    Frame frame{.size = {1, 1}};
    RealTextures drawn =
        addInsetPasses(scene, geometry, pose, InsetsFor::LaterFrames, textures, frame.passes);

    const std::span<const RenderPass> passes = runner_.start(frame);
    for (const RenderPass& pass : passes.first(passes.size() - 1)) {
        runner_.draw(pass, [&](const RenderPass& bound, const PassRows& rows) {
            renderer_->draw(bound, rows);
        });
    }
    for (auto& [standIn, texture] : drawn) {
        texture = runner_.texelsOf(texture.get());
    }
    previous_ = std::move(drawn);
    ++nextFrame_;
}

}  // namespace raster
