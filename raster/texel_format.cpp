// The table of formats, and the rounding of one value to a format. math/texel-inl.h has the same
// rounding in the form that the renderers use for fragments.

#include "raster/texel_format.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace raster {
namespace {

using Number = FormatInfo::Number;

// The rows are in the order of TexelFormat.
constexpr FormatInfo formatTable[] = {
    {TexelFormat::Rgba8, "rgba8", Number::Normalized, {8, 8, 8, 8}},
    {TexelFormat::Srgb8, "srgb8", Number::Normalized, {8, 8, 8, 8}},
    {TexelFormat::Depth, "depth32f", Number::Float, {32}, true},
    {TexelFormat::R8, "r8", Number::Normalized, {8}},
    {TexelFormat::Rg8, "rg8", Number::Normalized, {8, 8}},
    {TexelFormat::Rgb8, "rgb8", Number::Normalized, {8, 8, 8}},
    {TexelFormat::R16, "r16", Number::Normalized, {16}},
    {TexelFormat::Rg16, "rg16", Number::Normalized, {16, 16}},
    {TexelFormat::Rgba16, "rgba16", Number::Normalized, {16, 16, 16, 16}},
    {TexelFormat::Rgb10A2, "rgb10_a2", Number::Normalized, {10, 10, 10, 2}},
    {TexelFormat::R16f, "r16f", Number::Float, {16}},
    {TexelFormat::Rg16f, "rg16f", Number::Float, {16, 16}},
    {TexelFormat::Rgb16f, "rgb16f", Number::Float, {16, 16, 16}},
    {TexelFormat::Rgba16f, "rgba16f", Number::Float, {16, 16, 16, 16}},
    {TexelFormat::R32f, "r32f", Number::Float, {32}},
    {TexelFormat::Rg32f, "rg32f", Number::Float, {32, 32}},
    {TexelFormat::Rgb32f, "rgb32f", Number::Float, {32, 32, 32}},
    {TexelFormat::Rgba32f, "rgba32f", Number::Float, {32, 32, 32, 32}},
    {TexelFormat::R11fG11fB10f, "r11f_g11f_b10f", Number::Float, {11, 11, 10}},
    {TexelFormat::R8i, "r8i", Number::Int, {8}},
    {TexelFormat::Rg8i, "rg8i", Number::Int, {8, 8}},
    {TexelFormat::Rgba8i, "rgba8i", Number::Int, {8, 8, 8, 8}},
    {TexelFormat::R16i, "r16i", Number::Int, {16}},
    {TexelFormat::Rg16i, "rg16i", Number::Int, {16, 16}},
    {TexelFormat::Rgba16i, "rgba16i", Number::Int, {16, 16, 16, 16}},
    {TexelFormat::R32i, "r32i", Number::Int, {32}},
    {TexelFormat::Rg32i, "rg32i", Number::Int, {32, 32}},
    {TexelFormat::Rgba32i, "rgba32i", Number::Int, {32, 32, 32, 32}},
    {TexelFormat::R8ui, "r8ui", Number::Uint, {8}},
    {TexelFormat::Rg8ui, "rg8ui", Number::Uint, {8, 8}},
    {TexelFormat::Rgba8ui, "rgba8ui", Number::Uint, {8, 8, 8, 8}},
    {TexelFormat::R16ui, "r16ui", Number::Uint, {16}},
    {TexelFormat::Rg16ui, "rg16ui", Number::Uint, {16, 16}},
    {TexelFormat::Rgba16ui, "rgba16ui", Number::Uint, {16, 16, 16, 16}},
    {TexelFormat::R32ui, "r32ui", Number::Uint, {32}},
    {TexelFormat::Rg32ui, "rg32ui", Number::Uint, {32, 32}},
    {TexelFormat::Rgba32ui, "rgba32ui", Number::Uint, {32, 32, 32, 32}},
    {TexelFormat::Rgb10A2ui, "rgb10_a2ui", Number::Uint, {10, 10, 10, 2}},
    {TexelFormat::Depth16, "depth16", Number::Normalized, {16}, true},
    {TexelFormat::Depth24, "depth24", Number::Normalized, {24}, true},
    {TexelFormat::Depth24Stencil8, "depth24_stencil8", Number::Normalized, {24, 8}, true},
    {TexelFormat::Depth32fStencil8, "depth32f_stencil8", Number::Float, {32, 8}, true},
};

// A float with a five-bit exponent has its steps 2^(exponent - fractionBits) apart, where the
// exponent is never less than -14 (OpenGL 3.3 core, 2.1.2 to 2.1.4).
float roundedToSmallFloat(float value, const FormatInfo& info, int channel) {
    const bool isSigned = info.bits[channel] == 16;
    if (std::isnan(value) || (!isSigned && value <= 0)) {
        return std::isnan(value) ? std::numeric_limits<float>::quiet_NaN() : 0;
    }
    const int exponent = std::clamp(std::ilogb(value), -14, 15);
    const float step = std::ldexp(1.0f, exponent - info.fractionBitsOf(channel));
    const float rounded = std::nearbyint(value / step) * step;
    const auto greatest = static_cast<float>(info.greatestOf(channel));
    if (std::abs(rounded) <= greatest) {
        return rounded;
    }
    return isSigned || std::isinf(value) ? std::copysign(HUGE_VALF, value) : greatest;
}

std::int32_t wordOfChannel(double value, const FormatInfo& info, int channel) {
    const double clamped =
        std::isnan(value) ? 0 : std::clamp(value, info.leastOf(channel), info.greatestOf(channel));
    if (info.isInteger() || (info.isDepth && channel == 1)) {
        return static_cast<std::int32_t>(static_cast<std::int64_t>(clamped));
    }
    // A depth of 24 bits is kept as a float, which is at least as precise from 0 to 1.
    if (info.bits[channel] >= 24) {
        return std::bit_cast<std::int32_t>(static_cast<float>(info.isDepth ? clamped : value));
    }
    if (info.number == Number::Float) {
        return std::bit_cast<std::int32_t>(
            roundedToSmallFloat(static_cast<float>(value), info, channel));
    }
    const auto steps = static_cast<float>((1 << info.bits[channel]) - 1);
    const float whole = std::nearbyint(static_cast<float>(clamped) * steps);
    return info.isPacked() ? static_cast<std::int32_t>(whole)
                           : std::bit_cast<std::int32_t>(whole / steps);
}

}  // namespace

std::span<const FormatInfo> texelFormats() {
    return formatTable;
}

double FormatInfo::leastOf(int channel) const {
    return number == Number::Int                                        ? -greatestOf(channel) - 1
           : number == Number::Float && !isDepth && bits[channel] >= 16 ? -greatestOf(channel)
                                                                        : 0;
}

double FormatInfo::greatestOf(int channel) const {
    if (isDepth || number == Number::Normalized || bits[channel] == 0) {
        return isDepth && channel == 1 ? 255 : 1;
    }
    if (isInteger()) {
        return std::ldexp(1.0, bits[channel] - (number == Number::Int ? 1 : 0)) - 1;
    }
    return bits[channel] == 32 ? std::numeric_limits<float>::max()
                               : 0x1p16 - std::ldexp(1.0, 15 - fractionBitsOf(channel));
}

TexelWords wordsOf(glm::dvec4 value, TexelFormat format) {
    const FormatInfo& info = infoOf(format);
    TexelWords words{};
    for (int channel = 0; channel < info.channelCount(); ++channel) {
        const std::int32_t word = wordOfChannel(value[channel], info, channel);
        words[info.isPacked() ? 0 : channel] |= info.isPacked() ? word << 8 * channel : word;
    }
    return words;
}

glm::dvec4 valueOf(const TexelWords& words, TexelFormat format) {
    const FormatInfo& info = infoOf(format);
    glm::dvec4 value(0, 0, 0, 1);
    for (int channel = 0; channel < info.channelCount(); ++channel) {
        const std::int32_t word = words[channel];
        if (info.isPacked()) {
            value[channel] = (words[0] >> 8 * channel & 255) / 255.0;
        } else if (info.number == Number::Int) {
            value[channel] = word;
        } else if (info.isInteger() || (info.isDepth && channel == 1)) {
            value[channel] = static_cast<std::uint32_t>(word);
        } else {
            value[channel] = std::bit_cast<float>(word);
        }
    }
    return value;
}

}  // namespace raster
