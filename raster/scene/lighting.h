// Gathers the lights that fall on one object in one frame, and sets them as the uniforms of
// shaders/parts/lights.glsl.
#pragma once

#include <span>

#include "raster/glsl/shader.h"
#include "raster/scene/shadows.h"

namespace raster {

struct Lighting {
    // The lights are in world space. Those with a flat shadow map come first, and then those with
    // a cube map. Ambient lights are not listed, but summed in `ambient`.
    std::vector<Light> lights;
    std::vector<std::size_t> numbers;  // each light's index in the scene
    glm::vec3 ambient{0};

    Lighting() = default;
    Lighting(std::span<const Light> given, const glm::dmat4& objectToWorld,
             const glm::dmat4& eyeToWorld);

    bool isOnlyDirectional() const;

    // Sets the shader's light and shadow uniforms. Positions are given relative to `origin`.
    void setOn(GlslShader& shader, std::span<const Shadow> shadows, const glm::dvec3& origin) const;
};

}  // namespace raster
