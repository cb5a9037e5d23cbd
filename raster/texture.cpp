// Checks a texture's layout, and lays its texels out in memory.

#include "raster/texture.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "raster/error.h"
#include "raster/mip_filter.h"

namespace raster {
namespace {

Texture::Format formatOf(Encoding encoding) {
    return encoding == Encoding::Srgb ? Texture::Format::Srgb8 : Texture::Format::Rgba8;
}

bool isAmong(TextureKind kind, std::initializer_list<TextureKind> kinds) {
    return std::ranges::count(kinds, kind) > 0;
}

void checkTextureSize(const TextureLayout& layout) {
    using enum TextureKind;
    const auto [width, height] = layout.size;
    const bool isCube = layout.kind == Cube;
    const int longest = isCube                  ? maxImageSide / 2
                        : layout.kind == Buffer ? maxBufferTexels
                                                : maxImageSide;
    if (std::min(width, height) < 1 || std::max(width, height) > longest ||
        (isCube && width != height)) {
        throw Error(fmt::format("a texture cannot be {}x{}; each side must be from 1 to {}{}",
                                width, height, longest,
                                isCube ? ", and a cube's faces square" : ""));
    }
    const std::string_view name = textureKindNames.at(static_cast<int>(layout.kind));
    if (height > 1 && isAmong(layout.kind, {Texture1D, Array1D, Buffer})) {
        throw Error(fmt::format("a {} texture has one row; make its height 1", name));
    }
    const bool hasLayers =
        isAmong(layout.kind, {Cube, Texture3D, Array1D, Array2D, MultisampleArray});
    if (const int most = hasLayers ? maxTextureLayers : 1;
        layout.layers < 1 || layout.layers > most) {
        throw Error(fmt::format("a {} texture cannot have {} layers; the most is {}", name,
                                layout.layers, most));
    }
}

// Returns the layout with its real numbers of layers and levels.
TextureLayout completed(TextureLayout layout) {
    layout.layers = layout.kind == TextureKind::Cube ? 6 : layout.layers;
    checkTextureSize(layout);
    const unsigned longest = std::max({layout.size.width, layout.size.height,
                                       layout.kind == TextureKind::Texture3D ? layout.layers : 1});
    const int most =
        layout.kind >= TextureKind::Rectangle ? 1 : static_cast<int>(std::bit_width(longest));
    if (layout.levels < 0 || layout.levels > most) {
        throw Error(fmt::format("the texture has a level after its {}; leave it out",
                                layout.kind >= TextureKind::Rectangle ? "first" : "1x1 one"));
    }
    layout.levels = layout.levels == 0 ? most : layout.levels;
    return layout;
}

}  // namespace

Texture::Texture(const TextureLayout& layout) : layout_(completed(layout)) {
    for (int level = 0; level < levelCount(); ++level) {
        levelStarts_.at(level) = static_cast<std::int32_t>(planeSize_);
        planeSize_ =
            static_cast<std::ptrdiff_t>(indexOf(level, layerCount(level) * layout_.samples(), 0));
        // A texel's index must fit in a 32-bit lane.
        if (constexpr std::ptrdiff_t most = std::ptrdiff_t{1} << 30;
            planeSize_ * infoOf(format()).wordCount() > 2 * most || planeSize_ > most) {
            throw Error(
                "the texture would take more than 8 GB, or has more than 2^30 texels; make it "
                "smaller");
        }
    }
}

std::size_t Texture::indexOf(int level, int slice, int y) const {
    const auto [width, height] = size(level);
    return levelStarts_[level] +
           (static_cast<std::size_t>(slice) * (height + padding) + y) * (width + padding);
}

std::shared_ptr<Texture> Texture::blank(const TextureLayout& layout) {
    auto texture = std::make_shared<Texture>(Texture(layout));
    texture->words_.resize(texture->planeSize_ * infoOf(layout.format).wordCount());
    return texture;
}

void Texture::clear() {
    std::ranges::fill(words_, 0);
    if (infoOf(format()).isDepth) {
        std::fill_n(words_.begin(), planeSize_, std::bit_cast<std::int32_t>(1.0f));
    }
}

void Texture::setTexel(int level, int slice, int x, int y, const TexelWords& words) {
    std::int32_t* first = rowToDraw(level, slice, y) + x;
    for (std::size_t word = 0; word * planeSize_ < words_.size(); ++word) {
        first[word * planeSize_] = words[word];
    }
}

glm::dvec4 Texture::valueAt(int x, int y, int layer, int level, int sample) const {
    const std::int32_t* first = rowOf(level, layer * layout_.samples() + sample, y) + x;
    TexelWords words{};
    for (std::size_t word = 0; word * planeSize_ < words_.size(); ++word) {
        words[word] = first[word * planeSize_];
    }
    return valueOf(words, format());
}

void Texture::repeatEdges(int level, int layer) {
    const auto [width, height] = size(level);
    for (int i = 0; i < layout_.samples() * infoOf(format()).wordCount(); ++i) {
        const int slice = layer * layout_.samples() + i % layout_.samples();
        const auto row = [&](int y) {
            return rowToDraw(level, slice, y) + i / layout_.samples() * planeSize_;
        };
        std::copy_n(row(0), width, row(height));
        for (int y = 0; y <= height; ++y) {
            row(y)[width] = row(y)[0];
        }
    }
}

template <class WordsAt>
void Texture::fillLevel(int level, WordsAt wordsAt) {
    const int width = size(level).width, height = size(level).height;
#pragma omp parallel for if (width * height > 65'536)
    for (int row = 0; row < layerCount(level) * height; ++row) {
        for (int x = 0; x < width; ++x) {
            setTexel(level, row / height, x, row % height, wordsAt(row / height, x, row % height));
        }
    }
    for (int layer = 0; layer < layerCount(level); ++layer) {
        repeatEdges(level, layer);
    }
}

// OpenGL stores a cube map's faces from the top row down, and other textures from the bottom row
// up.
void Texture::fillLevelWith(int level, std::span<const Image> faces) {
    const Size wanted = size(level);
    for (const Image& image : faces) {
        if (image.size != wanted || image.pixels.size() != wanted.pixelCount()) {
            throw Error(fmt::format("a face or level of the texture is {}x{}, but must be {}x{}",
                                    image.size.width, image.size.height, wanted.width,
                                    wanted.height));
        }
    }
    fillLevel(level, [&](int face, int x, int y) -> TexelWords {
        return {
            std::bit_cast<std::int32_t>(faces[face].at(x, isCube() ? y : wanted.height - 1 - y))};
    });
}

void Texture::fillMipChain() {
    for (int level = 1; level < levelCount(); ++level) {
        fillLevel(level,
                  [&](int layer, int x, int y) { return averageUnder(*this, level, layer, x, y); });
    }
}

std::shared_ptr<const Texture> Texture::of(const Image& image, Encoding encoding) {
    const auto texture = blank({.size = image.size, .format = formatOf(encoding), .levels = 0});
    texture->fillLevelWith(0, {&image, 1});
    texture->fillMipChain();
    return texture;
}

std::shared_ptr<const Texture> Texture::ofLevels(std::span<const Image> levels, Encoding encoding) {
    const auto texture = blank({.size = levels.empty() ? Size{} : levels.front().size,
                                .format = formatOf(encoding),
                                .levels = static_cast<int>(levels.size())});
    for (int level = 0; level < texture->levelCount(); ++level) {
        texture->fillLevelWith(level, levels.subspan(level, 1));
    }
    return texture;
}

std::shared_ptr<const Texture> Texture::ofCube(const std::array<Image, 6>& faces,
                                               Encoding encoding) {
    const auto texture = blank({faces.front().size, formatOf(encoding), TextureKind::Cube, 6, 0});
    texture->fillLevelWith(0, faces);
    texture->fillMipChain();
    return texture;
}

std::shared_ptr<const Texture> Texture::ofDepths(Size size, std::span<const float> depths) {
    const bool isCube = depths.size() == 6 * size.pixelCount();
    return ofFloats({size, Format::Depth, isCube ? TextureKind::Cube : TextureKind::Texture2D},
                    depths);
}

template <class Number>
std::shared_ptr<const Texture> Texture::ofNumbers(const TextureLayout& layout,
                                                  std::span<const Number> values) {
    const Texture shape(layout);
    if (layout.samples() > 1) {
        throw Error("only a pass can fill a multisample texture; make it with Texture::ofTarget()");
    }
    const int channels = infoOf(layout.format).channelCount();
    std::vector<std::size_t> starts{0};
    for (int level = 0; level < shape.levelCount(); ++level) {
        starts.push_back(starts.back() +
                         shape.size(level).pixelCount() * shape.layerCount(level) * channels);
    }
    if (values.size() != starts[1] && values.size() != starts.back()) {
        throw Error(
            fmt::format("{} values do not fill a texture of {}x{}, whose first level takes {}",
                        values.size(), layout.size.width, layout.size.height, starts[1]));
    }
    const auto texture = blank(layout);
    for (int level = 0; starts[level] < values.size(); ++level) {
        const Size size = shape.size(level);
        texture->fillLevel(level, [&](std::size_t layer, int x, int y) {
            const Number* first =
                &values[starts[level] + ((layer * size.height + y) * size.width + x) * channels];
            glm::dvec4 value(0);
            std::transform(first, first + channels, &value.x,
                           [](Number number) { return static_cast<double>(number); });
            return wordsOf(value, layout.format);
        });
    }
    if (values.size() < starts.back()) {
        texture->fillMipChain();
    }
    return texture;
}

std::shared_ptr<const Texture> Texture::ofFloats(const TextureLayout& layout,
                                                 std::span<const float> values) {
    return ofNumbers(layout, values);
}

std::shared_ptr<const Texture> Texture::ofIntegers(const TextureLayout& layout,
                                                   std::span<const std::int64_t> values) {
    return ofNumbers(layout, values);
}

std::shared_ptr<const Texture> Texture::ofPass(Size size, Format format) {
    return ofTarget({size, format});
}

std::shared_ptr<const Texture> Texture::ofTarget(const TextureLayout& layout) {
    return std::make_shared<const Texture>(Texture(layout));
}

}  // namespace raster
