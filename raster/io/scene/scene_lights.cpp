#include "raster/io/scene/scene_lights.h"

#include <algorithm>

#include "raster/io/scene/scene_values.h"

namespace raster {
namespace {

glm::dvec3 attenuationOf(const Value& value) {
    const glm::dvec3 terms = vectorOf(value);
    if (std::min({terms.x, terms.y, terms.z}) < 0 || terms == glm::dvec3(0)) {
        value.mustBe("a constant, a linear and a quadratic term, none negative and not all zero");
    }
    return terms;
}

void readCone(const Value& value, Light& light) {
    const std::vector<double> degrees = value.numbers(2);
    if (degrees[0] < 0 || degrees[0] > degrees[1] || degrees[1] <= 0 || degrees[1] > 180) {
        value.mustBe("an inner and then an outer half-angle, from 0 to 180 degrees");
    }
    light.innerDegrees = degrees[0];
    light.outerDegrees = degrees[1];
}

Light lightOf(const Table& table, const std::optional<Light>& ofModel, const Warn& warn) {
    table.allowOnly({"type", "to_light", "color", "space", "position", "direction", "cone",
                     "falloff", "attenuation", "range", "shadows", "shadow_size"});
    Light light = ofModel.value_or(Light());
    read(table, "type", light.type, [](const Value& value) {
        return static_cast<LightType>(
            value.indexAmong({lightTypeNames.begin(), lightTypeNames.end()}));
    });
    read(table, "to_light", light.toLight, directionOf);
    read(table, "color", light.color, vectorOf);
    read(table, "space", light.space, [](const Value& value) {
        using enum LightSpace;
        return value.oneOf<LightSpace>({{"world", World}, {"model", Model}, {"view", View}});
    });
    read(table, "position", light.position, vectorOf);
    read(table, "attenuation", light.attenuation, attenuationOf);
    read(table, "range", light.range, positiveOf);
    light.direction =
        ofModel || light.position == glm::dvec3(0) ? light.direction : -light.position;
    read(table, "direction", light.direction, directionOf);
    if (const std::optional<Value> cone = table.find("cone")) {
        readCone(*cone, light);
    }
    read(table, "falloff", light.fadesBySquare, [](const Value& value) {
        return value.oneOf<bool>({{"smoothstep", false}, {"square", true}});
    });
    read(table, "shadows", light.castsShadows, &Value::boolean);
    light.shadowSize =
        light.type == LightType::Point ? 1024 : light.shadowSize;  // It has six faces.
    read(table, "shadow_size", light.shadowSize, integerWithin(16, 8192));

    const auto onlyIf = [&](bool applies, std::initializer_list<std::string_view> keys) {
        for (const std::string_view key : keys) {
            if (const std::optional<Value> value = table.find(key); value && !applies) {
                warn(fmt::format(R"({}: "{}" has no effect on a light of type "{}")",
                                 value->where(), key,
                                 lightTypeNames[static_cast<int>(light.type)]));
            }
        }
    };
    const bool isFar = light.type == LightType::Directional, isSpot = light.type == LightType::Spot;
    onlyIf(isFar, {"to_light"});
    onlyIf(isSpot || light.type == LightType::Point, {"position", "attenuation", "range"});
    onlyIf(isSpot, {"direction", "cone", "falloff"});
    onlyIf(light.type != LightType::Ambient || !light.castsShadows, {"shadows"});
    light.castsShadows = light.castsShadows && light.type != LightType::Ambient;
    return light;
}

std::vector<Light> lightsOfModels(const std::vector<Object>& objects, Ledger& ledger) {
    std::vector<Light> lights;
    for (const Object& object : objects) {
        // A model's lights are scaled with it, so that it looks the same at any size.
        const double scale = std::cbrt(std::abs(glm::determinant(object.modelToWorld)));
        for (Light light : object.model->lights) {
            light.attenuation.z /= scale > 0 ? scale * scale : 1;
            light.range *= scale > 0 ? scale : 1;
            if (light.mount) {
                light.mount->object = &object - objects.data();
            }
            light.space = objects.size() == 1 ? LightSpace::Model : LightSpace::World;
            lights.push_back(objects.size() == 1 ? light
                                                 : light.transformedBy(object.modelToWorld));
        }
    }
    if (std::ssize(lights) > maxLights) {
        ledger.warnOfNotDrawn(
            fmt::format("the models bring {} lights, and only the first {} are drawn",
                        lights.size(), maxLights));
        lights.resize(maxLights);
    }
    return lights;
}

}  // namespace

std::vector<Light> lightsOf(const Table& root, const std::vector<Object>& objects, const Warn& warn,
                            Ledger& ledger) {
    const std::vector<Light> ofModels =
        root.has("light") ? std::vector<Light>() : lightsOfModels(objects, ledger);
    std::vector<Light> lights;
    for (const Table& table : root.tables("light", std::max<std::size_t>(ofModels.size(), 1))) {
        lights.push_back(lightOf(
            table, ofModels.empty() ? std::nullopt : std::optional(ofModels[lights.size()]), warn));
        if (std::ssize(lights) > maxLights) {
            table.fail(fmt::format("a scene may have {} lights; this is one too many", maxLights));
        }
        if (std::ranges::count(lights, true, &Light::castsShadows) > maxShadows) {
            table.fail(fmt::format("a scene may have {} lights with shadows; this is one too many",
                                   maxShadows));
        }
    }
    return lights;
}

}  // namespace raster
