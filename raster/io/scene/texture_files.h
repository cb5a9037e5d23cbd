// Makes a texture of any kind from image files, or from numbers in a scene file.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "raster/io/common/ledger.h"
#include "raster/io/settings/settings.h"
#include "raster/scene/material.h"

namespace raster {

// What a shader expects of a texture, and how its images are to be taken.
struct TextureUse {
    TextureKind kind = TextureKind::Texture2D;
    FormatInfo::Number number = FormatInfo::Number::Float;
    bool isShadow = false, isSrgb = false;
    Map::Kind mapKind = Map::Color;
    int layersPerImage = 1;     // The layers lie one under another, with the first at the top.
    bool isUpsideDown = false;  // The image's top row is at v = 0.

    // `type` is a GLSL type, such as "usampler2DArray".
    static TextureUse ofSampler(std::string_view type);
    bool isLayered() const {
        return kind == TextureKind::Texture3D || kind == TextureKind::Array2D;
    }
    auto operator<=>(const TextureUse&) const = default;
};

// Both throw Error.
std::shared_ptr<const Texture> textureOfFiles(const std::vector<std::filesystem::path>& paths,
                                              TextureUse use, Ledger& ledger);
std::shared_ptr<const Texture> textureOfValues(const Table& table, const TextureUse& use);

}  // namespace raster
