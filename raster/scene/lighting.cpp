#include "raster/scene/lighting.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "raster/scene/material_shader.h"

namespace raster {
namespace {

// Returns the cosines of a spot's outer and inner cones, between which the shader fades with
// smoothstep(). They are kept apart, since smoothstep() is undefined for equal edges. Other lights
// get values below -1, so that every direction lies inside the inner cone.
glm::dvec2 coneCosinesOf(const Light& light) {
    if (light.type != LightType::Spot) {
        return {-3, -2};
    }
    const double outer = std::cos(glm::radians(light.outerDegrees));
    return {outer, std::max(std::cos(glm::radians(light.innerDegrees)), outer + 1e-6)};
}

void setLight(GlslShader& shader, std::size_t index, const Light& light, const glm::dvec3& origin) {
    const auto set = [&](std::string_view field, const auto& value) {
        setIfDeclared(shader, fmt::format("lights[{}].{}", index, field), value);
    };
    set("place", light.type == LightType::Directional ? glm::dvec4(light.toLight, 0)
                                                      : glm::dvec4(light.position - origin, 1));
    set("color", light.color);
    set("attenuation", light.attenuation);
    set("inverseRange", 1 / light.range);
    set("axis", light.direction);
    set("coneCosines", coneCosinesOf(light));
    set("fadesBySquare", light.fadesBySquare ? 1.0 : 0.0);
}

void setShadow(GlslShader& shader, std::size_t index, const Shadow& shadow,
               const glm::dvec3& origin) {
    const auto set = [&](std::string_view field, const auto& value) {
        setIfDeclared(shader, fmt::format("shadows[{}].{}", index, field), value);
    };
    // Normalized device coordinates run from -1 to 1, but texture coordinates run from 0 to 1.
    const glm::dmat4 clipToMap =
        glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(0.5)), glm::dvec3(0.5));
    const double side = shadow.map->size().width;
    set("worldToMap",
        glm::translate(clipToMap * shadow.cameras[0].eyeToClip * shadow.cameras[0].worldToEye,
                       origin));
    set("worldPerTexel", 2 / (side * shadow.cameras[0].eyeToClip[0][0]));
    set("halfTexel", 0.5 / side);

    // Nothing outside the map casts a shadow, so the border holds the farthest possible depth.
    setIfDeclared(shader, fmt::format("shadowMaps[{}]", index),
                  Sampler{.texture = shadow.map,
                          .mip = MipFilter::None,
                          .wrapU = Wrap::Border,
                          .wrapV = Wrap::Border,
                          .border = {255, 255, 255, 255}});
}

void setCubeShadow(GlslShader& shader, std::size_t index, const Shadow& shadow) {
    const glm::dmat4& eyeToClip = shadow.cameras[0].eyeToClip;
    setIfDeclared(shader, fmt::format("cubeShadows[{}].depthTerms", index),
                  glm::dvec2(1 - eyeToClip[2][2], eyeToClip[3][2]) / 2.0);
    setIfDeclared(shader, fmt::format("cubeShadows[{}].texelAtOne", index),
                  2.0 / shadow.map->size().width);
    setIfDeclared(shader, fmt::format("cubeShadowMaps[{}]", index),
                  Sampler{.texture = shadow.map, .mip = MipFilter::None});
}

}  // namespace

Lighting::Lighting(std::span<const Light> given, const glm::dmat4& objectToWorld,
                   const glm::dmat4& eyeToWorld) {
    const auto rankOf = [](const Light& light) {
        return !light.castsShadows ? 2 : light.type == LightType::Point ? 1 : 0;
    };
    for (const int rank : {0, 1, 2}) {
        for (std::size_t i = 0; i < given.size(); ++i) {
            if (rankOf(given[i]) == rank && given[i].type == LightType::Ambient) {
                ambient += given[i].color;
            } else if (rankOf(given[i]) == rank) {
                lights.push_back(given[i].inWorldSpace(objectToWorld, eyeToWorld));
                numbers.push_back(i);
            }
        }
    }
}

bool Lighting::isOnlyDirectional() const {
    return ambient == glm::vec3(0) && std::ranges::all_of(lights, [](const Light& light) {
               return light.type == LightType::Directional && !light.castsShadows;
           });
}

void Lighting::setOn(GlslShader& shader, std::span<const Shadow> shadows,
                     const glm::dvec3& origin) const {
    setIfDeclared(shader, "ambientColor", ambient);
    for (std::size_t i = 0; i < lights.size(); ++i) {
        setLight(shader, i, lights[i], origin);
    }
    std::size_t flat = 0, cubes = 0;
    for (const Shadow& shadow : shadows) {
        shadow.map->isCube() ? setCubeShadow(shader, cubes++, shadow)
                             : setShadow(shader, flat++, shadow, origin);
    }
}

}  // namespace raster
