#include "raster/scene/mistakes.h"

#include "raster/glsl/link.h"
#include "raster/glsl/run/bindings.h"

namespace raster {
namespace {

// The environment's levels stand for roughness, and not for distance.
void dropMipmaps(Shader& shader) {
    const glsl::UniformLayout& layout = shader.program->linked->uniforms;
    const glsl::UniformField* environment = layout.fieldNamed("environmentMap");
    glsl::Bindings bindings = glsl::bindingsOf(shader);
    for (std::size_t i = 0; i < bindings.samplers.size(); ++i) {
        if (environment == nullptr || layout.initialWords[environment->firstWord] != i) {
            bindings.samplers[i].mip = MipFilter::None;
        }
    }
    shader.uniforms = glsl::shared(std::move(bindings));
}

}  // namespace

Mistakes::Edits Mistakes::materialEdits() const {
    Edits edits;
    if (noRenormalization) {
        edits.emplace_back("unit(worldNormal)", "worldNormal");
    }
    if (normalsByModelMatrix || normalsWithW1) {
        edits.emplace_back("normalToWorld * normal", normalsWithW1
                                                         ? "vec3(modelToWorld * vec4(normal, 1.0))"
                                                         : "mat3(modelToWorld) * normal");
    }
    if (noMax) {
        edits.emplace_back("max(dot(surface.normal, toLight), 0.0)",
                           "dot(surface.normal, toLight)");
        edits.emplace_back("litness > 0.0 ? surface.color.rgb * litness + highlight : vec3(0.0)",
                           "surface.color.rgb * litness + highlight");
    }
    return edits;
}

void Mistakes::spoil(DrawCall& draw) const {
    if (noDepthTest) {
        draw.depth.test = Compare::Always;
    }
    if (noMipmaps && !glsl::samplersOf(draw.shader).empty()) {
        dropMipmaps(draw.shader);
    }
}

}  // namespace raster
