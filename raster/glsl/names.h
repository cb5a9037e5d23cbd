// What Litness supplies to a shader, by its own names and by those that tutorials use.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace raster::glsl {

enum class AttributeName { Position, Normal, Color, Texcoord, Tangent, Texcoord1 };

enum class UniformName {
    ModelToWorld,
    WorldToEye,
    EyeToClip,
    WorldToClip,
    ModelToEye,
    ModelToClip,
    NormalToWorld,
    NormalToEye,
    EyePosition,
    Resolution,
    Time,
    FrameNumber,
    Mouse,
    ObjectColor,
    LightColor,
    LightPosition,
    ToLight,
};

// From a shader's names to ours.
using Bind = std::map<std::string, std::string>;

// What a name means: by `bind`, as one of ours, or as a common one. Case, underscores and a prefix
// such as `a` or `u` make no difference to a common name.
std::optional<AttributeName> attributeMeantBy(const std::string& name, const Bind& bind);
std::optional<UniformName> uniformMeantBy(const std::string& name, const Bind& bind);

std::string_view nameOf(UniformName name);

// Every one of ours, for a message.
std::string attributeNameList();
std::string uniformNameList();

}  // namespace raster::glsl
