// Where a command gets its frames from. A scene gives a frame for any pose and time, and can say
// which object and light each draw comes from. A source may also be one finished frame with no
// scene behind it, which looks the same in every pose.
#pragma once

#include <memory>
#include <string_view>
#include <variant>

#include "raster/io/frame/captured_frame.h"
#include "raster/scene/build_frame.h"
#include "raster/trace/frame_inspector.h"

namespace litness {

struct LoadedScene {
    raster::Scene scene;
    raster::Geometry geometry;
};

class FrameSource {
public:
    explicit FrameSource(LoadedScene loaded) : content_(std::move(loaded)) {}
    explicit FrameSource(raster::Frame frame) : content_(std::move(frame)) {}
    explicit FrameSource(std::shared_ptr<const raster::CapturedFrame> captured)
        : content_(captured->frame), captured_(std::move(captured)) {}

    // Returns null unless the frame was captured from a program. Such a frame cannot be resized.
    const raster::CapturedFrame* captured() const { return captured_.get(); }
    const std::shared_ptr<const raster::CapturedFrame>& sharedCaptured() const { return captured_; }

    // Puts an edited copy of a captured frame in its place.
    void replaceFrame(raster::Frame frame) { content_ = std::move(frame); }

    raster::Frame frameAt(const raster::Pose& pose = {}) const;

    // Returns an object that can explain any pixel of a frame from this source. It refers to this
    // source and to the renderer, so both must outlive it. Throws raster::Error.
    std::unique_ptr<raster::trace::FrameInspector> inspect(raster::Frame frame,
                                                           raster::FastRenderer& renderer,
                                                           const raster::Pose& pose = {}) const;

    raster::Size size() const;
    void resize(raster::Size size);

    // Returns whether time changes the picture.
    bool isAnimated() const;

    std::size_t triangleCount() const;

    // Returns "all black" or "only the background" for an image of this source that looks so. It
    // returns null if the image shows something, or if there was nothing to draw.
    const char* blankLookOf(const raster::Image& image) const;

    // A scene's [mistakes] table asks the CPU renderer to get something wrong on purpose, for
    // teaching. OpenGL cannot do that, so it needs a frame without those mistakes.
    bool hasMistakes() const;
    void dropMistakes();
    raster::Frame frameWithoutMistakesAt(const raster::Pose& pose) const;

    // These return null if there is no scene.
    LoadedScene* loadedScene() { return std::get_if<LoadedScene>(&content_); }
    const LoadedScene* loadedScene() const { return std::get_if<LoadedScene>(&content_); }

    // If there is no scene, this throws a raster::Error which says that `action` needs one.
    const LoadedScene& sceneFor(std::string_view action) const;

private:
    const raster::Frame& finishedFrame() const { return std::get<raster::Frame>(content_); }

    std::variant<LoadedScene, raster::Frame> content_;
    std::shared_ptr<const raster::CapturedFrame> captured_;
};

}  // namespace litness
