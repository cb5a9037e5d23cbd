#include "raster/trace/subject.h"

#include <glm/matrix.hpp>

#include "raster/trace/recorder.h"

namespace raster::trace {

Subject::Subject(Frame frame, FastRenderer& renderer)
    : frame_(std::move(frame)),
      renderer_(renderer),
      drawing_(passes_.drawPasses(
          frame_, [&](const Drawing& pass, PixelRows rows) { renderer.draw(pass, rows); })) {}

Subject::Subject(Frame frame, FastRenderer& renderer, const Scene& scene, const Geometry& geometry,
                 const Pose& pose)
    : Subject(std::move(frame), renderer) {
    scene_ = &scene;
    geometry_ = &geometry;
    parts_ = drawnParts(scene, geometry, pose);
    spin_ = rotationAbout(geometry.sphere.centre, pose.spin);
    camera_ = matricesOf(scene.camera, geometry.sphere, scene.size, pose.camera);
}

const PrimitiveIndex& Subject::index() const {
    const std::scoped_lock lock(mutex_);
    return index_ ? *index_ : index_.emplace(drawing_, /*margin=*/0);
}

Image Subject::imageOf(const Drawing& drawing) const {
    Image image;
    image.resize(drawing.size);
    renderer_.draw(drawing, PassRunner::rowsOf(image));
    return image;
}

std::optional<Origin> Subject::originOf(std::size_t draw) const {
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

Lighting Subject::lightingOf(const Origin& origin) const {
    return {scene_->lights, spin_ * origin.part->objectToWorld, glm::inverse(camera_.worldToEye)};
}

std::shared_ptr<const detail::Program> Subject::notedProgramOf(const DrawCall& draw) const {
    const glsl::Linked* linked = draw.shader.program->linked.get();
    const std::scoped_lock lock(mutex_);
    const auto [entry, isNew] = noted_.try_emplace(linked);
    if (isNew && linked != nullptr) {
        try {
            entry->second =
                glsl::probedProgramOf(std::make_shared<const glsl::Linked>(withNotes(*linked)));
        } catch (const Error&) {
            return nullptr;
        }
    }
    return entry->second;
}

}  // namespace raster::trace
