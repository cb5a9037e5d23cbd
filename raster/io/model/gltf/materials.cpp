#include "raster/io/model/gltf/materials.h"

#include <fmt/format.h>

namespace raster::gltf {
namespace {

// glTF gives a sampler's settings as the values of OpenGL's constants.
constexpr std::size_t glNearest = 9728, glLinear = 9729, glNearestMipmapNearest = 9984,
                      glNearestMipmapLinear = 9986, glLinearMipmapLinear = 9987,
                      glClampToEdge = 33071, glMirroredRepeat = 33648;

void configure(Sampler& sampler, const Json& settings) {
    const auto wrapAt = [&](const char* key) {
        const std::size_t wrap = countAt(settings, key);
        return wrap == glClampToEdge      ? Wrap::Clamp
               : wrap == glMirroredRepeat ? Wrap::Mirror
                                          : Wrap::Repeat;
    };
    const std::size_t minify = countAt(settings, "minFilter", glLinearMipmapLinear);
    sampler.magnify =
        countAt(settings, "magFilter", glLinear) == glNearest ? Filter::Nearest : Filter::Linear;
    sampler.minify = minify % 2 == 0 ? Filter::Nearest : Filter::Linear;
    sampler.mip = minify < glNearestMipmapNearest  ? MipFilter::None
                  : minify < glNearestMipmapLinear ? MipFilter::Nearest
                                                   : MipFilter::Linear;
    sampler.wrapU = wrapAt("wrapS");
    sampler.wrapV = wrapAt("wrapT");
}

// Returns the matrix of a KHR_texture_transform, which scales, then rotates, then shifts.
glm::mat3x2 transformOf(const Json& extension) {
    const glm::dvec2 scale = vectorAt(extension, "scale", glm::dvec2(1));
    const double angle = extension.value("rotation", 0.0), cosine = std::cos(angle),
                 sine = std::sin(angle);
    const glm::dmat3 theirs(scale.x * glm::dvec3(cosine, -sine, 0),
                            scale.y * glm::dvec3(sine, cosine, 0),
                            glm::dvec3(vectorAt(extension, "offset", glm::dvec2(0)), 1));
    // glTF's v axis runs down the image and ours runs up, so v is flipped before and after.
    const glm::dmat3 flip(1, 0, 0, 0, -1, 0, 0, 1, 1);
    return glm::dmat3x2(flip * theirs * flip);
}

class MapReader {
public:
    MapReader(File& file, ModelImages& images, std::set<std::string>& undrawn)
        : file_(file), images_(images), undrawn_(undrawn) {}

    void read(const Json& owner, const char* key, Map::Kind kind, Material& material) {
        material.maps[kind] = mapOf(memberOf(owner, key), kind);
    }

    std::optional<Map> mapOf(const Json& use, Map::Kind kind) {
        if (use.empty()) {
            return std::nullopt;
        }
        const Json& texture = file_.item("textures", use.at("index"));
        if (!texture.contains("source")) {
            undrawn_.insert("textures with no PNG or JPEG");
            return std::nullopt;
        }
        std::optional<Map> map = imageOf(texture["source"], kind);
        if (!map) {
            return std::nullopt;
        }
        if (texture.contains("sampler")) {
            configure(map->sampler, file_.item("samplers", texture["sampler"]));
        }
        const Json& transform = extensionIn(use, "KHR_texture_transform");
        const std::size_t set = countAt(transform, "texCoord", countAt(use, "texCoord"));
        map->transform = transformOf(transform);
        map->readsSecondSet = set == 1;
        if (set > 1) {
            undrawn_.insert("textures on a third UV set");
            map.reset();
        }
        return map;
    }

private:
    std::optional<Map> imageOf(const Json& index, Map::Kind kind) {
        const Json& image = file_.item("images", index);
        const std::string name = fmt::format("number {}", countOf(index));
        if (!image.contains("uri")) {
            return images_.mapInside(name, file_.bytesOfView(image.at("bufferView")), kind);
        }
        const auto& uri = image["uri"].get_ref<const std::string&>();
        const std::optional<std::string> bytes = File::bytesInside(uri);
        return bytes ? images_.mapInside(name, *bytes, kind)
                     : images_.mapInFile(file_.pathOf(uri), kind);
    }

    File& file_;
    ModelImages& images_;
    std::set<std::string>& undrawn_;
};

// The extensions that are layers of the pbr material. The GLSL uses glTF's names for their values
// and textures. A texture's kind says only how its image is decoded.
struct LayerKind {
    const char* extension;
    std::string_view macro;
    std::vector<std::pair<const char*, std::vector<double>>> defaults;
    std::vector<std::pair<const char*, Map::Kind>> textures;
    bool needsFirstValue = false;  // The layer changes nothing if that is zero.
};

constexpr Map::Kind colors = Map::Emissive, data = Map::MetallicRoughness;
constexpr const char* specularGlossiness = "KHR_materials_pbrSpecularGlossiness";

// clang-format off
const std::array<LayerKind, 7> layerKinds{{
    {"KHR_materials_ior", "IOR", {{"ior", {1.5}}}, {}},
    {"KHR_materials_specular", "SPECULAR",
     {{"specularFactor", {1}}, {"specularColorFactor", {1, 1, 1}}},
     {{"specularTexture", data}, {"specularColorTexture", colors}}},
    {"KHR_materials_transmission", transmissionLayer,
     {{"transmissionFactor", {0}}},
     {{"transmissionTexture", data}}, true},
    {"KHR_materials_volume", "VOLUME",
     {{"thicknessFactor", {0}}, {"attenuationDistance", {1e30}}, {"attenuationColor", {1, 1, 1}}},
     {{"thicknessTexture", data}}, true},
    {"KHR_materials_sheen", "SHEEN",
     {{"sheenColorFactor", {0, 0, 0}}, {"sheenRoughnessFactor", {0}}},
     {{"sheenColorTexture", colors}, {"sheenRoughnessTexture", data}}, true},
    {"KHR_materials_clearcoat", "CLEARCOAT",
     {{"clearcoatFactor", {0}}, {"clearcoatRoughnessFactor", {0}}},
     {{"clearcoatTexture", data}, {"clearcoatRoughnessTexture", data},
      {"clearcoatNormalTexture", Map::Normal}}, true},
    {specularGlossiness, "SPECULAR_GLOSSINESS",
     {{"specularFactor", {1, 1, 1}}, {"glossinessFactor", {1}}},
     {{"specularGlossinessTexture", colors}}},
}};
// clang-format on

std::optional<Layer> layerOf(const LayerKind& kind, const Json& source, MapReader& maps) {
    Layer layer{kind.macro};
    for (const auto& [name, ifMissing] : kind.defaults) {
        std::vector<double>& numbers = layer.values[name] = ifMissing;
        for (std::size_t i = 0; i < numbers.size() && source.contains(name); ++i) {
            numbers[i] = numbers.size() > 1 ? source[name].at(i) : source[name];
            if (numbers[i] < 0) {
                throw Malformed(fmt::format("a material's {} is negative", name));
            }
        }
    }
    if (kind.needsFirstValue && std::ranges::max(layer.values[kind.defaults[0].first]) == 0) {
        return std::nullopt;
    }
    for (const auto& [name, decoding] : kind.textures) {
        if (const std::optional<Map> map = maps.mapOf(memberOf(source, name), decoding)) {
            layer.maps.emplace(name, *map);
        }
        if (decoding == Map::Normal) {
            layer.values["clearcoatNormalScale"] = {memberOf(source, name).value("scale", 1.0)};
        }
    }
    return layer;
}

// The older specular-glossiness material excludes the other layers.
std::vector<Layer> layersOf(const Json& material, MapReader& maps) {
    const Json& extensions = memberOf(material, "extensions");
    std::vector<Layer> layers;
    for (const LayerKind& kind : layerKinds) {
        if (extensions.contains(kind.extension) &&
            (kind.extension == specularGlossiness || !extensions.contains(specularGlossiness))) {
            if (std::optional<Layer> layer = layerOf(kind, extensions[kind.extension], maps)) {
                layers.push_back(std::move(*layer));
            }
        }
    }
    return layers;
}

}  // namespace

Material materialOf(File& file, const Json& source, ModelImages& images,
                    std::set<std::string>& undrawn) {
    const bool isUnlit = memberOf(source, "extensions").contains("KHR_materials_unlit");
    Material material{.name = source.value("name", ""),
                      .shading = isUnlit ? Shading::Unlit : Shading::Pbr};
    MapReader maps(file, images, undrawn);

    if (memberOf(source, "extensions").contains(specularGlossiness)) {
        const Json& old = extensionIn(source, specularGlossiness);
        material.color = vectorAt(old, "diffuseFactor", glm::vec4(1));
        material.metallic = 0;
        material.roughness = 1;
        maps.read(old, "diffuseTexture", Map::Color, material);
    } else {
        const Json& pbr = memberOf(source, "pbrMetallicRoughness");
        material.color = vectorAt(pbr, "baseColorFactor", glm::vec4(1));
        material.metallic = pbr.value("metallicFactor", 1.0f);
        material.roughness = pbr.value("roughnessFactor", 1.0f);
        maps.read(pbr, "baseColorTexture", Map::Color, material);
        maps.read(pbr, "metallicRoughnessTexture", Map::MetallicRoughness, material);
    }
    if (!isUnlit) {
        material.layers = layersOf(source, maps);
        maps.read(source, "normalTexture", Map::Normal, material);
        maps.read(source, "occlusionTexture", Map::Occlusion, material);
        maps.read(source, "emissiveTexture", Map::Emissive, material);
        material.normalScale = memberOf(source, "normalTexture").value("scale", 1.0f);
        material.occlusionStrength = memberOf(source, "occlusionTexture").value("strength", 1.0f);
        // If the emissive map could not be loaded, the factor alone would make the whole surface
        // glow.
        if (material.maps[Map::Emissive] || !source.contains("emissiveTexture")) {
            material.emissive = vectorAt(source, "emissiveFactor", glm::vec3(0)) *
                                extensionIn(source, "KHR_materials_emissive_strength")
                                    .value("emissiveStrength", 1.0f);
        }
    }

    material.isTwoSided = source.value("doubleSided", false);
    material.cull = material.isTwoSided ? Cull::None : Cull::Back;
    const std::string alphaMode = source.value("alphaMode", "OPAQUE");
    material.setBlend(alphaMode == "BLEND" ? Blend::Alpha : Blend::None);
    if (alphaMode == "MASK") {
        material.alphaCutoff = source.value("alphaCutoff", 0.5f);
    }
    return material;
}

}  // namespace raster::gltf
