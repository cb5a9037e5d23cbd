#include "raster/trace/frame_inspector.h"

#include <fmt/core.h>

#include <glm/matrix.hpp>

#include "raster/pass_runner.h"
#include "raster/trace/recorder.h"

namespace raster::trace {

FrameInspector::FrameInspector(Frame frame, FastRenderer& renderer)
    : frame_(std::move(frame)),
      renderer_(renderer),
      renderPass_(drawUpTo(frame_.passes.size(), 0)) {}

FrameInspector::FrameInspector(Frame frame, FastRenderer& renderer, const Scene& scene,
                               const Geometry& geometry, const Pose& pose)
    : FrameInspector(std::move(frame), renderer) {
    hasSceneKeys_ = true;
    pose_ = pose;
    posed_.emplace(scene, geometry, pose.seconds, PosedScene::Bend::All);
    scene_ = &posed_->scene();
    geometry_ = &posed_->geometry();
    parts_ = drawnParts(*scene_, *geometry_, pose);
    spin_ = rotationAbout(geometry.sphere.centre, pose.spin);
    camera_ = matricesOf(scene_->camera, geometry_->sphere, scene.size, pose.camera);
}

RenderPass FrameInspector::drawUpTo(std::size_t number, int layer) {
    for (const RenderPass& pass : passes_.start(frame_)) {
        if (pass.number == number && pass.layer.value_or(0) == layer) {
            return passes_.ready(pass);
        }
        if (pass.source != nullptr) {
            passes_.draw(pass, [&](const RenderPass& each, const PassRows& rows) {
                renderer_.draw(each, rows);
            });
        }
    }
    throw Error(number > frame_.passes.size()
                    ? fmt::format("there is no pass {}; this frame's image is pass {}", number,
                                  frame_.passes.size())
                    : fmt::format("pass {} has no layer {}", number, layer));
}

void FrameInspector::focusOn(std::size_t pass, int layer) {
    renderPass_ = drawUpTo(pass, layer);
    index_.reset();
    if (renderPass_.source != nullptr) {
        scene_ = nullptr;
        geometry_ = nullptr;
    }
}

std::optional<RenderPass> FrameInspector::passThatDrew(const Texture* texels, int level,
                                                       int layer) const {
    std::optional<RenderPass> last;
    for (const RenderPass& pass : renderPassesOf(frame_)) {
        pass.forEachBuffer([&](const PassBuffer& buffer, int /*index*/) {
            if (texels != nullptr && pass.number < renderPass_.number && buffer.texture &&
                buffer.level == level && buffer.layer == layer &&
                passes_.texelsOf(buffer.texture.get()).get() == texels) {
                last = pass;
            }
        });
    }
    return last;
}

const PrimitiveIndex& FrameInspector::index() const {
    const std::scoped_lock lock(mutex_);
    return index_ ? *index_ : index_.emplace(renderPass_, /*margin=*/0);
}

Image FrameInspector::imageOf(const RenderPass& renderPass) const {
    Image image;
    image.resize(renderPass.size);
    renderer_.draw(renderPass, PassRows::of(image));
    return image;
}

std::optional<Origin> FrameInspector::originOf(std::size_t draw) const {
    if (scene_ == nullptr || parts_[draw] == nullptr) {
        return std::nullopt;
    }
    const glm::dmat4 meshToWorld = spin_ * parts_[draw]->meshToWorld;
    const Mistakes mistakes = parts_[draw]->shader ? Mistakes() : scene_->mistakes;
    return Origin{parts_[draw], meshToWorld,
                  mistakes.normalsWithW1          ? meshToWorld
                  : mistakes.normalsByModelMatrix ? glm::dmat4(glm::dmat3(meshToWorld))
                                                  : glm::dmat4(normalMatrixOf(meshToWorld))};
}

Lighting FrameInspector::lightingOf(const Origin& origin) const {
    return {scene_->lights, spin_ * origin.part->objectToWorld, glm::inverse(camera_.worldToEye)};
}

std::shared_ptr<const detail::Program> FrameInspector::notedProgramOf(const DrawCall& draw) const {
    const glsl::Linked* linked = draw.shader.program->linked.get();
    const std::scoped_lock lock(mutex_);
    const auto [entry, isNew] = noted_.try_emplace(linked);
    if (isNew && linked != nullptr) {
        try {
            entry->second =
                glsl::hookedProgramOf(std::make_shared<const glsl::Linked>(withNotes(*linked)));
        } catch (const Error&) {
            return nullptr;
        }
    }
    return entry->second;
}

const SourceChecks& FrameInspector::checksOf(const GlslFile& file) const {
    const std::scoped_lock lock(mutex_);
    return checks_.try_emplace(&file, file).first->second;
}

}  // namespace raster::trace
