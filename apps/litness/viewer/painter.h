// Renders the viewer's picture with the CPU, OpenGL or both. It keeps the frame, so that the
// inspector can explain its pixels.
#pragma once

#include "apps/litness/viewer/controls.h"
#include "apps/litness/viewer/workbench.h"
#include "glcheck/gl/renderer.h"
#include "raster/trace/views.h"

namespace litness {

// One buffer of one render pass. It is numbered as in RenderPass::forEachBuffer().
struct ShownTarget {
    std::optional<std::size_t> pass{};  // Without a value, it is the frame's image.
    int layer = 0, buffer = 0;

    bool operator==(const ShownTarget&) const = default;
};

// What the inspector has asked to see.
struct Showing {
    // The name of a debug view, such as "depth". It is empty for the ordinary picture.
    std::string view{};
    // If this is set, only so many of the pass's first primitives are drawn.
    std::optional<std::size_t> primitives{};
    ShownTarget target{};

    bool operator==(const Showing&) const = default;
};

struct Picture {
    struct Caption {
        int left;
        std::string text;
    };

    raster::Image image;
    std::vector<Caption> captions;
    std::optional<raster::trace::Legend> legend;
    bool isBlank = false;
};

class Painter {
public:
    explicit Painter(int threads) : cpu_({.threads = threads}) {}

    // Renders a new picture. If that throws raster::Error, the last picture is kept.
    void paint(Workbench& workbench, const Controls& controls, const Showing& showing,
               raster::Size size);
    const Picture& picture() const { return picture_; }

    // Returns the object that explains the pixels of the last frame. It is null if no frame has
    // been painted since forgetFrame().
    const raster::trace::FrameInspector* frameInspector();
    void forgetFrame();

    // Returns the last frame with all its primitives. Call it only while there is an inspector.
    raster::Frame wholeFrame() const { return source_->frameAt(pose_); }
    raster::FastRenderer& renderer() { return cpu_; }

    // Counts the primitives of the whole pass, even if only some were drawn.
    std::size_t primitiveCount() const { return primitiveCount_; }

private:
    // These three return a caption for their picture, such as how long it took to draw.
    std::string drawOnCpu(const Showing& showing, std::optional<raster::trace::Legend>& legend);
    std::string drawInOpenGl(const Showing& showing);
    std::string drawTarget();
    bool hasOpenGl();

    raster::FastRenderer cpu_;
    std::unique_ptr<glcheck::GlRenderer> gl_;  // This is opened when it is first needed.
    bool hasTriedOpenGl_ = false;

    const FrameSource* source_ = nullptr;
    raster::Pose pose_;
    raster::Frame frame_;
    ShownTarget target_;
    std::size_t primitiveCount_ = 0;
    // This is made when it is first needed.
    std::unique_ptr<raster::trace::FrameInspector> frameInspector_;

    raster::Image cpuImage_, glImage_;
    Picture picture_;
};

}  // namespace litness
