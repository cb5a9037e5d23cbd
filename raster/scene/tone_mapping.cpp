#include "raster/scene/tone_mapping.h"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/packing.hpp>

#include "raster/scene/material_shader.h"
#include "raster/shaders/copy_passes.h"
#include "raster/shaders/glsl_files.h"

namespace raster {
namespace {

// These are never destroyed, for the reason given in MaterialShader::builtIn().
template <int Samples>
const GlslShader& toneMapShader() {
    static const auto* const shader = new GlslShader(MaterialShader::sourcesOf(
        {"tone-map.glsl", builtInGlsl("tone-map.glsl")},
        {.defines = "#define SAMPLES " + std::to_string(Samples) + '\n'}));
    return *shader;
}

}  // namespace

glm::dvec4 backgroundLightOf(const Scene& scene) {
    return glm::unpackHalf4x16(glm::packHalf4x16(
        scene.srgb ? glm::convertSRGBToLinear(scene.background) : scene.background));
}

DrawCall toneMapped(std::vector<DrawCall> draws, const SceneView& view, std::vector<Pass>& passes) {
    const bool isMultisampled = view.scene.samples > 1;
    const glm::dvec4 background = backgroundLightOf(view.scene);
    const std::shared_ptr<const Texture> light =
        Texture::ofTarget({view.size, TexelFormat::Rgba16f,
                           isMultisampled ? TextureKind::Multisample : TextureKind::Texture2D});
    passes.push_back({.draws = std::move(draws),
                      .colors = {{light, background}},
                      .label = "the scene before tone mapping"});

    GlslShader shader = isMultisampled ? toneMapShader<4>() : toneMapShader<1>();
    shader.set("scene", Sampler{.texture = light, .mip = MipFilter::None});
    shader.set("background", background);
    return {.mesh = coveringTriangle(),
            .shader = shader.shader(),
            .depth = {.test = Compare::Always, .write = false}};
}

}  // namespace raster
