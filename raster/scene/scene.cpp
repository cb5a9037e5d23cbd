#include "raster/scene/scene.h"

#include <algorithm>

#include "raster/scene/material_shader.h"

namespace raster {

namespace {

bool feedsAnyShader(const Scene& scene, std::initializer_list<glsl::UniformName> names) {
    const auto reads = [&](const Object& object) {
        const UserShader* shader =
            object.materialShader ? &object.materialShader->prototype() : object.shader.get();
        return shader != nullptr &&
               std::ranges::any_of(names, [&](auto name) { return shader->isFed(name); });
    };
    return std::ranges::any_of(scene.objects, reads) ||
           std::ranges::any_of(scene.insets, [&](const Inset& inset) {
               return !inset.faces.empty() && feedsAnyShader(*inset.faces[0].scene, names);
           });
}

bool hasMovingShader(const Scene& scene) {
    using enum glsl::UniformName;
    return scene.feedback || feedsAnyShader(scene, {Time, FrameNumber, Date, ChannelTime});
}

bool playsAnimation(const Scene& scene, bool mustBeChosen) {
    return std::ranges::any_of(scene.objects,
                               [&](const Object& object) {
                                   return object.animation &&
                                          (object.isAnimationChosen || !mustBeChosen);
                               }) ||
           std::ranges::any_of(scene.insets, [&](const Inset& inset) {
               return !inset.faces.empty() && playsAnimation(*inset.faces[0].scene, mustBeChosen);
           });
}

}  // namespace

bool Scene::isAnimated() const {
    return hasMovingShader(*this) || playsAnimation(*this, /*mustBeChosen=*/false);
}

bool Scene::isFilmedOnTurntable() const {
    return !hasMovingShader(*this) && !playsAnimation(*this, /*mustBeChosen=*/true);
}

bool Scene::followsPointer() const {
    return feedsAnyShader(*this, {glsl::UniformName::Pointer});
}

}  // namespace raster
