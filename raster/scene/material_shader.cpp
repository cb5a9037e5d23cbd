#include "raster/scene/material_shader.h"

#include <fmt/core.h>

#include <algorithm>

#include "raster/base/text.h"
#include "raster/glsl/front/source.h"
#include "raster/scene/old_materials.h"
#include "raster/shaders/glsl_files.h"

namespace raster {
namespace {

// The macro and the uniform of each kind of map, in the order of Map::Kind.
struct MapNames {
    std::string_view macro, uniform;
};
constexpr std::array<MapNames, Map::KindCount> mapNames{{
    {"COLOR_MAP", "colorMap"},
    {"OPACITY_MAP", "opacityMap"},
    {"NORMAL_MAP", "normalMap"},
    {"METALLIC_ROUGHNESS_MAP", "metallicRoughnessMap"},
    {"OCCLUSION_MAP", "occlusionMap"},
    {"EMISSIVE_MAP", "emissiveMap"},
    {"SPECULAR_MAP", "specularMap"},
}};

std::string flagIf(bool isOn, std::string_view macro) {
    return isOn ? fmt::format("#define {} 1\n", macro) : "";
}

// Turns a name such as "sheenColorTexture" into "SHEEN_COLOR_TEXTURE".
std::string macroOf(std::string_view uniform) {
    std::string macro;
    for (const char letter : uniform) {
        macro += letter <= 'Z' ? std::string{'_', letter}
                               : std::string(1, static_cast<char>(letter - 'a' + 'A'));
    }
    return macro;
}

bool hasMapTransforms(const Material& material) {
    const auto isTransformed = [](const std::optional<Map>& map) {
        return map && map->transform != glm::mat3x2(1);
    };
    return std::ranges::any_of(material.maps, isTransformed) ||
           std::ranges::any_of(material.layers, [&](const Layer& layer) {
               return std::ranges::any_of(
                   layer.maps, [&](const auto& each) { return isTransformed(each.second); });
           });
}

// glTF files often keep occlusion, roughness and metalness in the channels of one image.
bool hasOcclusionInRed(const Material& material) {
    const std::optional<Map>&a = material.maps[Map::Occlusion],
          &b = material.maps[Map::MetallicRoughness];
    return a && b && a->sampler == b->sampler && a->transform == b->transform &&
           a->readsSecondSet == b->readsSecondSet;
}

bool hasBranchFor(const GlslFile& file, std::string_view macro) {
    return file.text.find(macro) != std::string::npos;
}

}  // namespace

std::string MaterialFeatures::definesOf(const Material& material, const Mesh& mesh) {
    std::string defines =
        flagIf(!mesh.colors.empty(), "VERTEX_COLORS") + flagIf(material.isTwoSided, "TWO_SIDED") +
        flagIf(material.alphaCutoff.has_value(), "CUT_OUT") +
        flagIf(material.blend != Blend::None, "BLENDED") +
        flagIf(!hasMapTransforms(material), "NO_MAP_TRANSFORMS") +
        flagIf(hasOcclusionInRed(material), "OCCLUSION_IN_METALLIC_ROUGHNESS_MAP");
    for (int kind = 0; kind < Map::KindCount; ++kind) {
        if (const std::optional<Map>& map = material.maps[kind]) {
            defines += fmt::format("#define {} texcoords{:d}\n", mapNames[kind].macro,
                                   map->readsSecondSet);
        }
    }
    for (const Layer& layer : material.layers) {
        defines += flagIf(true, layer.macro);
        for (const auto& [uniform, map] : layer.maps) {
            defines +=
                fmt::format("#define {} texcoords{:d}\n", macroOf(uniform), map.readsSecondSet);
        }
    }
    return defines;
}

MaterialShader::MaterialShader(GlslFile file, glsl::Bind bind)
    : variants_(new Variants{std::move(file), std::move(bind)}) {}

MaterialShader MaterialShader::with(Presets presets) const {
    MaterialShader copy = *this;
    std::ranges::move(presets, std::back_inserter(copy.presets_));
    return copy;
}

const MaterialShader& MaterialShader::builtIn(Shading shading) {
    // These are never destroyed. At exit, LLVM's own static objects may be gone before them, and
    // their machine code could not then be freed safely.
    static const auto* const shaders = [] {
        auto* all = new std::vector<MaterialShader>;
        for (const std::string_view name : shadingNames) {
            const std::string file = fmt::format("{}.glsl", name);
            all->emplace_back(GlslFile{file, builtInGlsl(file)});
        }
        return all;
    }();
    return shaders->at(static_cast<int>(shading));
}

bool MaterialShader::isMaterial(const GlslFile& file) {
    constexpr std::array<std::string_view, 4> words{"#", "pragma", "litness", "material"};
    const glsl::Tokens tokens = glsl::tokensOf(file);
    return !std::ranges::search(tokens, words, {}, &glsl::Token::text).empty();
}

GlslSources MaterialShader::sourcesOf(const GlslFile& file, const MaterialFeatures& features) {
    std::string defines = features.defines + flagIf(features.hasEnvironment, "ENVIRONMENT");
    defines +=
        fmt::format("#define LIGHT_COUNT {}\n#define SHADOW_COUNT {}\n#define FOR_EACH_SHADOW(f)",
                    features.lightCount, features.shadowCount);
    for (int i = 0; i < features.shadowCount; ++i) {
        defines += fmt::format(" f({})", i);
    }
    defines += fmt::format("\n#define CUBE_SHADOW_COUNT {}\n#define FOR_EACH_CUBE_SHADOW(f)",
                           features.cubeShadowCount);
    for (int i = 0; i < features.cubeShadowCount; ++i) {
        defines += fmt::format(" f({})", i);
    }
    defines += '\n';
    std::string text = file.text;
    for (const std::string_view macro : features.mistakeMacros) {
        if (hasBranchFor(file, macro)) {
            defines += flagIf(true, macro);
        } else {
            text = withMistakeWrittenIn(std::move(text), macro);
        }
    }
    return {.vertex = {{file.name, text, defines + flagIf(true, "VERTEX_SHADER")}},
            .fragment = {file.name, text, defines}};
}

bool MaterialShader::canMakeMistake(std::string_view macro) const {
    const GlslFile& file = variants_->file;
    return hasBranchFor(file, macro) || withMistakeWrittenIn(file.text, macro) != file.text;
}

bool MaterialShader::bendsMeshes() const {
    return hasBranchFor(variants_->file, "JOINT_COUNT");
}

const UserShader& MaterialShader::variantFor(const MaterialFeatures& features) const {
    auto& [file, bind, mutex, compiled] = *variants_;
    const std::scoped_lock lock(mutex);
    if (!compiled.contains(features)) {
        GlslSources sources = sourcesOf(file, features);
        sources.bind = bind;
        compiled.try_emplace(features, GlslShader(sources), UserShader::Given());
    }
    return compiled.at(features);
}

std::set<std::string> MaterialShader::uniformsSetByScene() {
    std::set<std::string> names;
    for (const GlslUniform& uniform : builtIn(Shading::Pbr).prototype().unfed().uniforms()) {
        names.insert(uniform.name);
    }
    return names;
}

void MaterialShader::applyPresets(GlslShader& shader) const {
    for (const auto& preset : presets_) {
        preset(shader);
    }
}

void setMaterial(GlslShader& shader, const Material& material) {
    const auto setIfGiven = [&](std::string_view name, const auto& value) {
        if (value) {
            setIfDeclared(shader, name, *value);
        }
    };
    setIfDeclared(shader, "baseColor", material.color);
    setIfDeclared(shader, "emissive", material.emissive);
    setIfDeclared(shader, "normalScale", material.normalScale);
    setIfDeclared(shader, "occlusionStrength", material.occlusionStrength);
    setIfGiven("specular", material.specular);
    setIfGiven("shininess", material.shininess);
    setIfGiven("metallic", material.metallic);
    setIfGiven("roughness", material.roughness);
    setIfGiven("alphaCutoff", material.alphaCutoff);
    const auto setMap = [&](std::string_view uniform, const Map& map) {
        setIfDeclared(shader, uniform, map.sampler);
        setIfDeclared(shader, fmt::format("{}Transform", uniform), map.transform);
    };
    for (int kind = 0; kind < Map::KindCount; ++kind) {
        if (const std::optional<Map>& map = material.maps[kind]) {
            setMap(mapNames[kind].uniform, *map);
        }
    }
    for (const Layer& layer : material.layers) {
        for (const auto& [uniform, numbers] : layer.values) {
            setIfDeclared(shader, uniform, std::span(numbers));
        }
        for (const auto& [uniform, map] : layer.maps) {
            setMap(uniform, map);
        }
    }
}

}  // namespace raster
