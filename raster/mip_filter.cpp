// The box filter, and the sRGB table with which it averages light.

#include "raster/mip_filter.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/vec3.hpp>

namespace raster {
namespace {

using DecodeTable = std::array<float, 256>;

// Returns a table of the linear value that each of the 256 bytes stands for. It is in ascending
// order, so that encode() can search it.
const DecodeTable& decodeTableOf(bool isSrgb) {
    static const std::array<DecodeTable, 2> tables = [] {
        std::array<DecodeTable, 2> made{};
        for (int byte = 0; byte < 256; ++byte) {
            const double value = byte / 255.0;
            made[0][byte] = static_cast<float>(value);
            made[1][byte] = static_cast<float>(
                value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4));
        }
        return made;
    }();
    return tables[isSrgb];
}

std::uint8_t encode(float value, bool isSrgb) {
    if (!isSrgb) {
        return static_cast<std::uint8_t>(std::lrint(value * 255));
    }
    const DecodeTable& table = decodeTableOf(true);
    const auto* above = std::lower_bound(table.begin() + 1, table.end() - 1, value);
    return above - table.begin() - (value - above[-1] < *above - value ? 1 : 0);
}

// Returns the box filter's weights along one axis. Texel i of the next mip level is a weighted sum
// of texels 2i, 2i + 1 and 2i + 2. The third has weight only if the side is odd, so that no row or
// column is lost.
glm::vec3 footprintOf(int i, int side) {
    if (side == 1) {
        return {1, 0, 0};
    }
    const int half = side / 2;
    return side % 2 == 0 ? glm::vec3(0.5f, 0.5f, 0)
                         : glm::vec3(half - i, half, i + 1) / static_cast<float>(side);
}

// Calls `add` with the weight of each texel of the level before, and the address of its first word.
template <class Add>
void forEachUnder(const Texture& texture, int level, int layer, int x, int y, Add add) {
    const Size size = texture.size(level - 1);
    const bool is3D = texture.kind() == TextureKind::Texture3D;
    const glm::vec3 across = footprintOf(x, size.width), up = footprintOf(y, size.height),
                    deep = footprintOf(layer, is3D ? texture.layerCount(level - 1) : 1);
    for (int slice = 0; slice < 3 && deep[slice] > 0; ++slice) {
        for (int row = 0; row < 3 && up[row] > 0; ++row) {
            const std::int32_t* texels =
                texture.rowOf(level - 1, is3D ? 2 * layer + slice : layer, 2 * y + row);
            for (int column = 0; column < 3 && across[column] > 0; ++column) {
                add(deep[slice] * up[row] * across[column], &texels[2 * x + column]);
            }
        }
    }
}

}  // namespace

float decodeSrgb(std::uint8_t byte) {
    return decodeTableOf(true)[byte];
}

// sRGB texels are averaged as linear light and not as bytes, because otherwise a fine pattern would
// darken with distance.
TexelWords averageUnder(const Texture& texture, int level, int layer, int x, int y) {
    const FormatInfo& info = infoOf(texture.format());
    if (!info.isPacked()) {
        glm::dvec4 sum(0);
        forEachUnder(texture, level, layer, x, y, [&](double weight, const std::int32_t* first) {
            TexelWords words{};
            for (int word = 0; word < info.wordCount(); ++word) {
                words[word] = first[word * texture.planeSize()];
            }
            sum += weight * valueOf(words, info.format);
        });
        return wordsOf(sum, info.format);
    }
    const bool isSrgb = info.format == TexelFormat::Srgb8;
    const DecodeTable& color = decodeTableOf(isSrgb);
    glm::vec4 sum(0);
    forEachUnder(texture, level, layer, x, y, [&](float weight, const std::int32_t* word) {
        const auto texel = std::bit_cast<Rgba8>(*word);
        sum += weight * glm::vec4(color[texel.r], color[texel.g], color[texel.b], texel.a / 255.0f);
    });
    return {std::bit_cast<std::int32_t>(Rgba8{encode(sum.r, isSrgb), encode(sum.g, isSrgb),
                                              encode(sum.b, isSrgb), encode(sum.a, false)})};
}

}  // namespace raster
