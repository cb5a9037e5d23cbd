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

}  // namespace

bool Scene::isAnimated() const {
    using enum glsl::UniformName;
    return feedback || feedsAnyShader(*this, {Time, FrameNumber, Date, ChannelTime});
}

bool Scene::followsPointer() const {
    return feedsAnyShader(*this, {glsl::UniformName::Pointer});
}

}  // namespace raster
