// The lights that fall on one object in one frame, as shaders/parts/lights.glsl takes them.
#pragma once

#include <span>

#include "raster/glsl/shader.h"
#include "raster/scene/shadows.h"

namespace raster {

struct Lighting {
    std::vector<Light> lights;  // in world space, those with shadows first, and no ambient ones
    std::vector<std::size_t> numbers;  // of each, in the scene
    glm::vec3 ambient{0};

    Lighting() = default;
    Lighting(std::span<const Light> given, const glm::dmat4& objectToWorld,
             const glm::dmat4& eyeToWorld);

    bool isOnlyDirectional() const;

    // The shader measures positions from `origin`.
    void setOn(GlslShader& shader, std::span<const Shadow> shadows, const glm::dvec3& origin) const;
};

}  // namespace raster
