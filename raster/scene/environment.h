// The light that comes from far away in every direction, made ready for three uses: a background,
// reflections of any roughness, and the glow on a matte surface. shaders/parts/environment.glsl
// reads the first two, and shaders/parts/lights.glsl the last.
#pragma once

#include <functional>
#include <glm/glm.hpp>

#include "raster/frame.h"
#include "raster/glsl/shader.h"
#include "raster/scene/camera.h"

namespace raster {

class Environment {
public:
    // The light seen along a direction of length 1. Several threads call it at once.
    using Radiance = std::function<glm::vec3(glm::vec3 direction)>;

    // `pixelCount` is that of the source, whose detail the background keeps.
    Environment(const Radiance& radiance, std::size_t pixelCount);

    // A dim grey room with a few bright panels.
    static std::shared_ptr<const Environment> studio();

    // Sets those of its uniforms that the shader declares.
    void light(GlslShader& shader, float intensity) const;

    DrawCall backgroundDraw(const CameraMatrices& camera, float intensity) const;

private:
    struct Encoded {
        Sampler sampler;
        float scale;  // what a texel of 1 stands for
    };

    Encoded background_, reflections_;
    glm::mat3 glowLinear_{0}, glowSquares_{0}, glowProducts_{0};
};

}  // namespace raster
