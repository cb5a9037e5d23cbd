// A material describes how a surface looks, and the pipeline state with which it is drawn.
#pragma once

#include <algorithm>
#include <array>
#include <glm/glm.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "raster/frame.h"

namespace raster {

// The built-in shading models. Each has a GLSL file in raster/shaders, named as in `shadingNames`.
enum class Shading { Unlit, Lambert, Gouraud, Phong, BlinnPhong, Pbr };
inline constexpr std::array<std::string_view, 6> shadingNames{"unlit", "lambert",     "gouraud",
                                                              "phong", "blinn-phong", "pbr"};

// A texture map, which varies one of a material's values over the surface.
struct Map {
    enum Kind {
        Color,
        Opacity,
        Normal,
        MetallicRoughness,
        Occlusion,
        Emissive,
        Specular,
        KindCount
    };

    Sampler sampler;
    std::optional<std::string> path{};  // empty for an image embedded in the model's file
    glm::mat3x2 transform{1};           // applied to the texture coordinates
    bool readsSecondSet = false;        // whether it uses Mesh::texcoords1

    // Returns whether this kind of map holds colours. The others hold data, which is never sRGB.
    static bool holdsColors(Kind kind) {
        return kind == Color || kind == Emissive || kind == Specular;
    }
};

inline constexpr std::array<std::string_view, Map::KindCount> mapKindNames{
    "color", "opacity", "normal", "metallic_roughness", "occlusion", "emissive", "specular"};

// An optional part of the pbr material, such as a clear coat. It is turned on by a macro, and its
// values and maps go to the uniforms of these names.
struct Layer {
    std::string_view macro;
    std::map<std::string_view, std::vector<double>> values{};
    std::map<std::string_view, Map> maps{};
};

inline constexpr std::string_view transmissionLayer = "TRANSMISSION";

struct Material {
    std::string name{};
    Shading shading = Shading::Lambert;
    glm::vec4 color{1};
    glm::vec3 emissive{0};

    // Where one of these is not given, the shader's own default holds.
    std::optional<glm::vec3> specular{};
    std::optional<float> shininess{}, metallic{}, roughness{};

    std::array<std::optional<Map>, Map::KindCount> maps{};
    float normalScale = 1, occlusionStrength = 1;
    std::vector<Layer> layers{};

    bool isTwoSided = false;             // A back face is lit with its normal turned round.
    std::optional<float> alphaCutoff{};  // A fragment with less alpha is discarded.
    Cull cull = Cull::None;
    Blend blend = Blend::None;
    DepthState depth{};
    float lineWidth = 1, pointSize = 1;
    // The rest of the pipeline's state, such as the stencil test. Each draw starts as a copy of
    // this.
    DrawCall otherState{};

    const Layer* layerNamed(std::string_view macro) const {
        const auto found = std::ranges::find(layers, macro, &Layer::macro);
        return found != layers.end() ? &*found : nullptr;
    }

    // Also turns depth writes off for a blended surface, which must not hide what is drawn after
    // it.
    void setBlend(Blend kind) {
        blend = kind;
        depth.write = kind == Blend::None;
    }
};

}  // namespace raster
