// Feedback is a shader reading what an earlier frame has drawn. Frame n of such a scene depends on
// every frame before it, so those must be drawn first. This is the run-up.
//
// The fast renderer draws the run-up, and only the latest frame's textures are kept. They go into
// the Frame as ordinary textures. Every renderer thus starts its frame from the same texels, and a
// diff does not drown in errors that have grown from frame to frame.
#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "raster/fast/renderer.h"
#include "raster/pass_runner.h"
#include "raster/scene/build_frame.h"

namespace raster {

inline constexpr int maxRunUpFrames = 3600 * framesPerSecond;

class Feedback {
public:
    // Set these before the first frame. The function is called after each frame of a run-up.
    int threads = 0;
    std::function<void(int done, int total)> onProgress;

    // Returns the pose with its time moved to the nearest frame.
    static Pose atWholeFrame(const Scene& scene, Pose pose);

    // Returns the textures of the frame before the one at `pose`. It goes on from the last call if
    // time has moved forward, and otherwise starts again from frame 0. Throws Error.
    RealTextures texturesBefore(const Scene& scene, const Geometry& geometry, const Pose& pose);

private:
    void restart(const Scene& scene);
    void drawNextFrame(const Scene& scene, const Geometry& geometry, Pose pose);

    std::mutex mutex_;
    std::unique_ptr<FastRenderer> renderer_;
    PassRunner runner_;
    Size size_{};
    int nextFrame_ = 0;
    RealTextures previous_;
    // The pose in which the next frame was shown, so that a click or a key press in it has its
    // effect.
    std::optional<Pose> shownPose_;
};

}  // namespace raster
