#include "raster/io/scene/scene_materials.h"

#include <algorithm>

#include "raster/io/image/texel_count.h"
#include "raster/io/scene/scene_shaders.h"
#include "raster/io/scene/scene_state.h"
#include "raster/io/scene/scene_values.h"

namespace raster {
namespace {

// The scene key of each kind of map, in the order of Map::Kind.
constexpr std::array<const char*, Map::KindCount> mapKeys{
    "texture",       "opacity_map",  "normal_map",  "metallic_roughness_map",
    "occlusion_map", "emissive_map", "specular_map"};

glm::vec3 greyOrColorOf(const Value& value) {
    return value.isList() ? vectorOf(value) : glm::dvec3(value.number());
}

void readSurface(const Table& table, Material& material) {
    if (!fragmentShaderOf(table)) {
        read(table, "shader", material.shading, [](const Value& value) {
            return static_cast<Shading>(
                value.indexAmong({shadingNames.begin(), shadingNames.end()}));
        });
    }
    read(table, "specular", material.specular, greyOrColorOf);
    read(table, "shininess", material.shininess, notNegativeOf);
    read(table, "metallic", material.metallic, numberWithin(0, 1));
    read(table, "roughness", material.roughness, numberWithin(0, 1));
    read(table, "emissive", material.emissive, greyOrColorOf);
    read(table, "normal_scale", material.normalScale, &Value::number);
    read(table, "alpha_cutoff", material.alphaCutoff, numberWithin(0, 1));
}

// Gives a material a map. A map is multiplied by one of the material's values, so a value that
// would hide the map is changed too.
void setMap(Material& material, Map::Kind kind, const std::optional<Map>& map) {
    material.maps[kind] = map;
    if (map && kind == Map::Emissive && material.emissive == glm::vec3(0)) {
        material.emissive = glm::vec3(1);
    }
    if (map && kind == Map::MetallicRoughness) {
        material.metallic = material.roughness = 1;
    }
    if (map && kind == Map::Opacity && material.blend == Blend::None) {
        material.alphaCutoff = material.alphaCutoff.value_or(0.5f);
    }
}

bool hasMapWithoutCoordinates(const Object& object) {
    return std::ranges::any_of(object.model->surfaces, [&](const Surface& surface) {
        return surface.mesh->texcoords.empty() &&
               std::ranges::any_of(surface.runs, [&](const Surface::Run& run) {
                   return std::ranges::any_of(object.materials[run.material].maps,
                                              &std::optional<Map>::has_value);
               });
    });
}

void warnOfIdleKeys(const Table& table, const Object& object, const Warn& warn) {
    const auto warnIfGiven = [&](std::initializer_list<std::string_view> keys,
                                 std::string_view reason) {
        for (const std::string_view key : keys) {
            if (const std::vector<Value> values = table.valuesUnder(key); !values.empty()) {
                warn(fmt::format(R"({}: "{}" has no effect {})", values.back().where(), key,
                                 reason));
            }
        }
    };
    if (object.shader) {
        using enum glsl::MaterialName;
        for (const auto& [key, name, uniform] : {std::tuple{"texture", ColorMap, "colorMap"},
                                                 {"normal_map", NormalMap, "normalMap"},
                                                 {"alpha_cutoff", AlphaCutoff, "alphaCutoff"}}) {
            if (!object.shader->isFed(name)) {
                warnIfGiven(
                    {key},
                    fmt::format(R"(on a shader of your own, unless that reads the uniform "{}")",
                                uniform));
            }
        }
        return;
    }
    const auto noneIs = [&](auto... shadings) {
        return !object.materialShader &&
               std::ranges::none_of(object.materials, [&](const Material& material) {
                   return ((material.shading == shadings) || ...);
               });
    };
    if (noneIs(Shading::Gouraud, Shading::Phong, Shading::BlinnPhong)) {
        warnIfGiven({"specular", "shininess", "specular_map"},
                    R"(unless shader is "phong", "blinn-phong" or "gouraud")");
    }
    if (noneIs(Shading::Lambert, Shading::Phong, Shading::BlinnPhong, Shading::Pbr)) {
        warnIfGiven({"normal_map"},
                    R"(with the shader "gouraud" or "unlit", which light no fragment)");
    }
    if (noneIs(Shading::Pbr)) {
        warnIfGiven({"metallic", "roughness", "metallic_roughness_map"},
                    R"(unless shader is "pbr")");
    }
    const std::optional<Value> color = table.find("color");
    if (color && object.color.a < 1 && !table.find("alpha_to_coverage") &&
        table.valuesUnder("blend").empty() && !table.find("alpha_cutoff") &&
        object.materials.front().blend == Blend::None) {
        warn(fmt::format(
            R"({}: alpha is only written to the image; to see through the object, add blend = "alpha")",
            color->where()));
    }
}

}  // namespace

void readMaterials(const Table& table, Object& object, SamplerLibrary& samplers, bool isSrgbScene) {
    object.materials = object.model->materials;
    for (Material& material : object.materials) {
        readPipelineState(table, material);
    }
    for (int index = 0; index < Map::KindCount; ++index) {
        const auto kind = static_cast<Map::Kind>(index);
        if (table.valuesUnder(mapKeys[kind]).empty()) {
            continue;
        }
        const std::optional<Value> plain = table.plainValueOf(mapKeys[kind]);
        const bool isRemoved = plain && plain->isBoolean() && !plain->boolean();
        const std::optional<Map> map =
            isRemoved ? std::nullopt : samplers.mapOf(table, mapKeys[kind], kind, isSrgbScene);
        for (Material& material : object.materials) {
            setMap(material, kind, map);
        }
    }
    for (Material& material : object.materials) {
        readSurface(table, material);
    }
}

void warnOfMaterials(const Table& table, const Object& object, const Warn& warn, Ledger& ledger) {
    warnOfIdleKeys(table, object, warn);
    const bool readsMaps = !object.shader || object.shader->isFed(glsl::MaterialName::ColorMap);
    if (readsMaps && hasMapWithoutCoordinates(object)) {
        ledger.warnOfNotDrawn(fmt::format(
            "{}: it has a texture but no texture coordinates, so it gets one colour of it",
            object.model->name));
    }
}

void checkTexelsOfMaps(const std::vector<Table>& objects) {
    std::set<std::filesystem::path> seen;
    double texels = 0;
    for (const Table& object : objects) {
        for (const char* key : mapKeys) {
            const std::optional<Value> image = imageOf(object, key);
            if (image && image->isText() && seen.insert(image->path()).second) {
                texels += texelsInFiles({image->path()});
                image->blamedFor([&] { texelLimit.check(texels, image->path().string()); });
            }
        }
    }
}

Overlays overlaysOf(const Table& table) {
    Overlays overlays;
    read(table, "wireframe", overlays.wireframe, [](const Value& value) {
        using enum Overlays::Wireframe;
        return value.isBoolean() ? (value.boolean() ? Over : None)
                                 : value.oneOf<Overlays::Wireframe>(
                                       {{"none", None}, {"over", Over}, {"only", Only}});
    });
    // The wireframe is blue by default, which shows on both the lit and the dark side of a surface.
    overlays.wireColor = overlays.wireframe == Overlays::Wireframe::Only
                             ? glm::vec3(1)
                             : glm::vec3(0.1f, 0.3f, 0.9f);
    read(table, "wire_color", overlays.wireColor, greyOrColorOf);
    read(table, "show_normals", overlays.normals, [](const Value& value) {
        using enum Overlays::NormalsOf;
        return value.isBoolean() ? (value.boolean() ? Vertices : None)
                                 : value.oneOf<Overlays::NormalsOf>(
                                       {{"none", None}, {"face", Faces}, {"vertex", Vertices}});
    });
    read(table, "normal_length", overlays.normalLength, positiveOf);
    return overlays;
}

}  // namespace raster
