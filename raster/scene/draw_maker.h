// Turns the parts of a scene into draw calls, as one camera sees them. It chooses each part's
// shader and sets that shader's uniforms.
#pragma once

#include "raster/scene/lighting.h"
#include "raster/scene/material_shader.h"
#include "raster/scene/scene_draws.h"

namespace raster {

class DrawMaker {
public:
    // The DrawMaker keeps these references, so what they refer to must outlive it.
    struct Setting {
        const SceneView& view;
        const CameraMatrices& camera;
        std::span<const Shadow> shadows{};
        bool isForShadowMap = false;  // A shadow map needs only depths, so nothing is lit.
        std::shared_ptr<const Texture> backdrop{};  // what glass shows through itself
    };

    explicit DrawMaker(const Setting& setting);

    DrawCall drawOf(const Part& part);

private:
    // A material's shader with the uniforms already set that stay the same from one part to the
    // next.
    struct Prepared {
        const MaterialShader* file;
        const UserShader* variant;
        GlslShader shader;
    };

    void lightAs(const Part& part);
    Shader shaderOf(const Part& part, const glm::dmat4& meshToWorld);
    Shader finished(GlslShader shader, const Part& part) const;
    bool isPlainLambert(const Part& part) const;
    Shader plainLambertOf(const Part& part, const glm::dmat4& meshToWorld) const;
    Shader materialShaderOf(const Part& part, const glm::dmat4& meshToWorld);
    Prepared prepare(const Part& part) const;
    DrawFacts factsOf(const Part& part, const glm::dmat4& meshToWorld) const;

    Setting setting_;
    glm::dmat4 spin_, eyeToClip_;
    glm::dvec3 origin_;  // Materials light positions that are measured from this point.

    Lighting lighting_;
    const Part* litPart_ = nullptr;
    const Part* preparedPart_ = nullptr;
    std::optional<Prepared> prepared_;
};

}  // namespace raster
