// Checks a sampler's settings against its texture.

#include <fmt/core.h>

#include <cmath>

#include "raster/error.h"
#include "raster/texture.h"

namespace raster {

glm::vec4 Sampler::borderValue() const {
    const FormatInfo& info = infoOf(texture->format());
    const glm::ivec4 bytes(border.r, border.g, border.b, border.a);
    glm::vec4 value(0, 0, 0, 1);
    for (int channel = 0; channel < (info.isDepth ? 1 : info.channelCount()); ++channel) {
        const bool isEncoded = info.format == TexelFormat::Srgb8 && channel < 3;
        const double given = borderColor        ? (*borderColor)[channel]
                             : isEncoded        ? decodeSrgb(bytes[channel])
                             : info.isInteger() ? bytes[channel]
                                                : bytes[channel] / 255.0;
        value[channel] =
            static_cast<float>(std::clamp(given, info.leastOf(channel), info.greatestOf(channel)));
    }
    return value;
}

Sampler Sampler::checked() const {
    if (baseLevel < 0 || baseLevel > lastLevel()) {
        throw Error(
            fmt::format("the sampler reads mip levels {} to {}, but its texture has levels 0 to {}",
                        baseLevel, maxLevel, texture->levelCount() - 1));
    }
    if (maxAnisotropy < 1 || maxAnisotropy > greatestAnisotropy) {
        throw Error(fmt::format("the sampler's anisotropy is {}; use 1 to {}", maxAnisotropy,
                                greatestAnisotropy));
    }
    if (const bool isOrdered = minLod <= maxLod; !isOrdered || !std::isfinite(lodBias)) {
        throw Error(
            "the sampler's level of detail needs a finite bias, and a minimum that is no "
            "greater than its maximum");
    }
    Sampler sampler = *this;
    const FormatInfo& info = infoOf(texture->format());
    const TextureKind kind = texture->kind();
    if (info.isInteger() || info.isDepth || kind != TextureKind::Texture2D) {
        sampler.maxAnisotropy = 1;
    }
    if (kind == TextureKind::Cube) {
        sampler.wrapU = sampler.wrapV = Wrap::Clamp;
    }
    if (kind == TextureKind::Rectangle) {
        sampler.wrapU = std::max(wrapU, Wrap::Clamp);
        sampler.wrapV = std::max(wrapV, Wrap::Clamp);
        sampler.mip = MipFilter::None;
    }
    if (kind == TextureKind::Texture1D || kind == TextureKind::Array1D) {
        sampler.wrapV = Wrap::Clamp;
    }
    sampler.wrapW = kind == TextureKind::Texture3D ? wrapW : Wrap::Clamp;
    sampler.isSeamless = isSeamless && kind == TextureKind::Cube;
    return sampler;
}

}  // namespace raster
