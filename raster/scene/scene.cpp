#include "raster/scene/scene.h"

#include <algorithm>

#include "raster/scene/material_shader.h"

namespace raster {

bool Scene::isAnimated() const {
    const auto readsTime = [](const Object& object) {
        using enum glsl::UniformName;
        const UserShader* shader =
            object.materialShader ? &object.materialShader->prototype() : object.shader.get();
        return shader != nullptr && (shader->isFed(Time) || shader->isFed(FrameNumber));
    };
    return std::ranges::any_of(objects, readsTime) ||
           std::ranges::any_of(insets,
                               [](const Inset& inset) { return inset.scene->isAnimated(); });
}

}  // namespace raster
