// Holds a frame so that questions can be asked about it. The textures of its render passes are
// already drawn, and its primitives can be looked up by pixel. If the frame was built from a scene,
// the inspector also knows which part of the scene each draw comes from.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "raster/fast/renderer.h"
#include "raster/pass_runner.h"
#include "raster/scene/build_frame.h"
#include "raster/scene/lighting.h"
#include "raster/scene/posed_scene.h"
#include "raster/trace/primitive_index.h"
#include "raster/trace/source_checks.h"

namespace raster::trace {

// The part of the scene that a draw shows, and its matrices.
struct Origin {
    const Part* part;
    glm::dmat4 meshToWorld;
    glm::mat4 normalToWorld;  // as the built-in materials compute it, mistakes included
};

class FrameInspector {
public:
    // Both constructors keep references to the renderer, scene and geometry, and can throw Error.
    FrameInspector(Frame frame, FastRenderer& renderer);
    FrameInspector(Frame frame, FastRenderer& renderer, const Scene& scene,
                   const Geometry& geometry, const Pose& pose = {});
    FrameInspector(const FrameInspector&) = delete;
    FrameInspector& operator=(const FrameInspector&) = delete;

    // Turns from the image to one of Frame::passes, and if that is layered, to one of its layers.
    // Its draws are not traced back to the scene. Throws Error if there is no such pass or layer.
    void focusOn(std::size_t pass, int layer);

    const Frame& frame() const { return frame_; }
    const RenderPass& renderPass() const { return renderPass_; }
    const PrimitiveIndex& index() const;  // The index is built on first use, which can throw Error.
    FastRenderer& renderer() const { return renderer_; }

    // Returns the last pass before this one that drew an image of the texture with these texels.
    std::optional<RenderPass> passThatDrew(const Texture* texels, int level, int layer) const;

    // Draws some other render pass, with one 8-bit colour, which may read the textures that this
    // frame's passes drew.
    Image imageOf(const RenderPass& renderPass) const;

    // These return null or nothing if there is no scene. originOf() also returns nothing for a
    // draw that shows the environment or maps the tones. Parts are posed, and their meshes bent.
    const Scene* scene() const { return scene_; }
    const Geometry* geometry() const { return geometry_; }
    std::optional<Origin> originOf(std::size_t draw) const;

    // Returns whether the frame was built from a scene, whichever pass is in focus. Advice then
    // names a scene's keys, and otherwise it names OpenGL's calls.
    bool hasSceneKeys() const { return hasSceneKeys_; }

    // These may be called only if there is a scene. The first gives it as it was before it was
    // posed.
    const Scene& restingScene() const { return posed_->restingScene(); }
    const Pose& pose() const { return pose_; }
    const CameraMatrices& camera() const { return camera_; }
    Lighting lightingOf(const Origin& origin) const;

    // Returns the draw's GLSL program compiled with Note instructions, to be run under a Recorder.
    // It returns null for a C++ shader, and for one that the notes would make too large. Several
    // threads may call it at once.
    std::shared_ptr<const detail::Program> notedProgramOf(const DrawCall& draw) const;

    // The file must be one of such a program's. Several threads may call this at once, too.
    const SourceChecks& checksOf(const GlslFile& file) const;

private:
    RenderPass drawUpTo(std::size_t number, int layer);

    Frame frame_;
    FastRenderer& renderer_;
    PassRunner passes_;
    RenderPass renderPass_;

    bool hasSceneKeys_ = false;
    Pose pose_;
    std::optional<PosedScene> posed_;
    const Scene* scene_ = nullptr;
    const Geometry* geometry_ = nullptr;
    std::vector<const Part*> parts_;
    glm::dmat4 spin_{1};
    CameraMatrices camera_{};

    mutable std::mutex mutex_;
    mutable std::optional<PrimitiveIndex> index_;
    mutable std::map<const glsl::Linked*, std::shared_ptr<const detail::Program>> noted_;
    mutable std::map<const GlslFile*, SourceChecks> checks_;
};

}  // namespace raster::trace
