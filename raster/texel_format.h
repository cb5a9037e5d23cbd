// The formats in which a texture or a render target keeps its texels (OpenGL 3.3 core, 3.8.3).
//
// Rgba8 and Srgb8 pack a texel into one 32-bit word. Every other format has one word for each
// channel: a float or an integer that has been rounded to what the format can hold. A GPU packs
// those too, which saves memory but gives the same values.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec4.hpp>
#include <span>
#include <string_view>

namespace raster {

// As in OpenGL, a name that ends in f holds floats, and one that ends in i or ui holds signed or
// unsigned integers. The others hold values from 0 to 1. Depth is a 32-bit float.
// clang-format off
enum class TexelFormat {
    Rgba8, Srgb8, Depth,
    R8, Rg8, Rgb8, R16, Rg16, Rgba16, Rgb10A2,
    R16f, Rg16f, Rgb16f, Rgba16f, R32f, Rg32f, Rgb32f, Rgba32f, R11fG11fB10f,
    R8i, Rg8i, Rgba8i, R16i, Rg16i, Rgba16i, R32i, Rg32i, Rgba32i,
    R8ui, Rg8ui, Rgba8ui, R16ui, Rg16ui, Rgba16ui, R32ui, Rg32ui, Rgba32ui, Rgb10A2ui,
    Depth16, Depth24, Depth24Stencil8, Depth32fStencil8,
};
// clang-format on

struct FormatInfo {
    enum class Number { Normalized, Float, Int, Uint };

    TexelFormat format;
    std::string_view name;
    Number number;
    // The bits of red, green, blue and alpha, or of depth and stencil. An absent channel has 0.
    std::array<int, 4> bits;
    bool isDepth = false;

    bool isPacked() const { return format <= TexelFormat::Srgb8; }
    bool isInteger() const { return number >= Number::Int; }
    bool hasStencil() const { return isDepth && bits[1] > 0; }
    int channelCount() const { return bits[3] > 0 ? 4 : bits[2] > 0 ? 3 : bits[1] > 0 ? 2 : 1; }
    int wordCount() const { return isPacked() ? 1 : channelCount(); }

    // A float of fewer than 32 bits has five bits of exponent. Only one of 16 bits has a sign.
    int fractionBitsOf(int channel) const { return bits[channel] == 16 ? 10 : bits[channel] - 5; }

    // These are the least and the greatest finite value of a channel.
    double leastOf(int channel) const;
    double greatestOf(int channel) const;
};

std::span<const FormatInfo> texelFormats();

inline const FormatInfo& infoOf(TexelFormat format) {
    return texelFormats()[static_cast<int>(format)];
}

using TexelWords = std::array<std::int32_t, 4>;

// These convert between a texel's value and its words. A depth format's value is its depth and then
// its stencil. An sRGB value is taken and given as it is stored, still encoded. A channel that the
// format lacks reads as 0, or as 1 if it is alpha.
TexelWords wordsOf(glm::dvec4 value, TexelFormat format);
glm::dvec4 valueOf(const TexelWords& words, TexelFormat format);

}  // namespace raster
