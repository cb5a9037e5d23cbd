// A light as a scene describes it: directional, point, spot or ambient.
#pragma once

#include <array>
#include <glm/glm.hpp>
#include <limits>
#include <optional>
#include <string_view>

#include "raster/scene/rig.h"

namespace raster {

// With this many shadow maps a material reads at most 16 textures, which is all that OpenGL 3.3
// guarantees.
inline constexpr int maxLights = 32, maxShadows = 8;

enum class LightType { Directional, Point, Spot, Ambient };
inline constexpr std::array<std::string_view, 4> lightTypeNames{"directional", "point", "spot",
                                                                "ambient"};

// The space in which a light's position and direction are given, and so what the light moves with.
enum class LightSpace { World, Model, View };

struct Light {
    glm::dvec3 toLight{1, 1, 1};  // for a directional light; of any length but zero
    glm::vec3 color{1};
    LightSpace space = LightSpace::World;
    LightType type = LightType::Directional;

    // These apply to point and spot lights. At a distance d, the light's colour is divided by
    // constant + linear × d + quadratic × d². It also fades to nothing as d reaches `range`.
    glm::dvec3 position{0};
    glm::dvec3 attenuation{1, 0, 0};
    double range = std::numeric_limits<double>::infinity();

    // These apply to a spot light: where it points, and the half-angles between which it fades out.
    glm::dvec3 direction{0, 0, -1};
    double innerDegrees = 20, outerDegrees = 30;
    bool fadesBySquare = false;  // as glTF's do; the others fade by smoothstep()

    bool castsShadows = false;  // not for an ambient light
    int shadowSize = 2048;      // texels along each side of its shadow map

    std::optional<Mount> mount{};

    // Returns a transformed copy of the light, with its directions normalized.
    Light transformedBy(const glm::dmat4& matrix) const {
        // A direction has w = 0, which cancels the translation.
        const auto turned = [&](const glm::dvec3& vector) {
            const glm::dvec3 result = matrix * glm::dvec4(vector, 0);
            const double length = glm::length(result);
            return length > 0 ? result / length : result;
        };
        Light light = *this;
        light.toLight = turned(toLight);
        light.direction = turned(direction);
        light.position = matrix * glm::dvec4(position, 1);
        return light;
    }

    Light inWorldSpace(const glm::dmat4& modelToWorld, const glm::dmat4& eyeToWorld) const {
        return transformedBy(space == LightSpace::Model  ? modelToWorld
                             : space == LightSpace::View ? eyeToWorld
                                                         : glm::dmat4(1));
    }
};

}  // namespace raster
