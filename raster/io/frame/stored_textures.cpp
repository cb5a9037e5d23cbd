#include "raster/io/frame/stored_textures.h"

#include <fmt/core.h>

#include <cstring>

#include "raster/error.h"

namespace raster {
namespace {

// A part has each texel's words side by side, row after row from the bottom, slice after slice. A
// slice is one sample of one layer. `shape` is a texture with the wanted layout.
std::string partOfLevel(const std::string& name, const ReadPart& readPart, const Texture& shape,
                        int level) {
    std::string bytes = readPart(name);
    if (bytes.size() != sizeof(std::int32_t) * infoOf(shape.format()).wordCount() *
                            shape.size(level).pixelCount() * shape.layerCount(level) *
                            shape.layout().samples()) {
        throw Error(fmt::format("its part {} does not have the size of its texture", name));
    }
    return bytes;
}

void fillLevel(const std::string& bytes, Texture& texture, int level) {
    const FormatInfo& format = infoOf(texture.format());
    const auto [width, height] = texture.size(level);
    const std::size_t texelBytes = sizeof(std::int32_t) * format.wordCount();
    const int slices = texture.layerCount(level) * texture.layout().samples();
    // A driver's float for a normalized value may differ from ours in its last bit.
    const bool isConverted = format.number == FormatInfo::Number::Normalized;
    const char* next = bytes.data();
    for (int slice = 0; slice < slices; ++slice) {
        for (int y = 0; y < height; ++y, next += width * texelBytes) {
            if (format.isPacked()) {
                std::memcpy(texture.rowToDraw(level, slice, y), next, width * texelBytes);
                continue;
            }
            for (int x = 0; x < width; ++x) {
                TexelWords words{};
                std::memcpy(words.data(), next + x * texelBytes, texelBytes);
                words[1] &= format.hasStencil() ? 255 : -1;
                texture.setTexel(
                    level, slice, x, y,
                    isConverted ? wordsOf(valueOf(words, format.format), format.format) : words);
            }
        }
    }
    for (int layer = 0; layer < texture.layerCount(level); ++layer) {
        texture.repeatEdges(level, layer);
    }
}

// The texels are allocated only once the first part has shown that the layout is true.
std::shared_ptr<const Texture> textureOf(const Texture& shape, std::span<const std::string> parts,
                                         const ReadPart& readPart) {
    std::shared_ptr<Texture> texture;
    for (int level = 0; level < std::ssize(parts); ++level) {
        const std::string bytes = partOfLevel(parts[level], readPart, shape, level);
        texture = texture ? texture : Texture::blank(shape.layout());
        fillLevel(bytes, *texture, level);
    }
    return texture;
}

}  // namespace

// Every texture is counted before any is read, so that an oversized frame is refused at once.
StoredTextures::StoredTextures(const std::vector<manifest::TextureEntry>& entries,
                               const ReadPart& readPart)
    : entries_(entries), readPart_(readPart) {
    for (const manifest::TextureEntry& entry : entries) {
        textures_.push_back(Texture::ofTarget(entry.layout));
        count(textures_.back()->layout());
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const std::vector<std::string>& parts = entries[i].texels;
        const TextureLayout layout = textures_[i]->layout();
        if (std::ssize(parts) > layout.levels) {
            throw Error(fmt::format("its texture {} has more parts than mip levels", i));
        }
        if (!parts.empty()) {
            textures_[i] = textureOf(*textures_[i], parts, readPart);
        }
    }
}

void StoredTextures::count(const TextureLayout& layout) {
    constexpr double mostTexels = 2e9;
    texels_ += static_cast<double>(layout.size.pixelCount()) * layout.layers * layout.samples() *
               infoOf(layout.format).wordCount();
    if (texels_ > mostTexels) {
        throw Error("its textures and the results of its passes are over the limit of 8 GB");
    }
}

const manifest::TextureEntry& StoredTextures::entryAt(int index) const {
    if (index < 0 || index >= std::ssize(entries_)) {
        throw Error(fmt::format("it has no texture {}", index));
    }
    return entries_[index];
}

std::shared_ptr<const Texture> StoredTextures::at(int index) const {
    return textures_[&entryAt(index) - entries_.data()];
}

Attachment StoredTextures::attachmentOf(const manifest::ImageEntry& image) const {
    const std::shared_ptr<const Texture> texture = at(image.texture);
    if (image.level < 0 || image.level >= texture->levelCount() || image.layer < allLayers ||
        image.layer >= texture->layerCount(image.level)) {
        throw Error(fmt::format("its texture {} has no layer {} of level {}", image.texture,
                                image.layer, image.level));
    }
    return {.texture = texture, .level = image.level, .layer = image.layer};
}

std::shared_ptr<const Texture> StoredTextures::resultOf(const manifest::TargetEntry& target,
                                                        int layer) {
    const Attachment drawn = attachmentOf(target.image);
    const int index = target.image.layer == allLayers ? layer : 0;
    if (index >= std::ssize(target.results)) {
        return nullptr;
    }
    const TextureLayout layout{
        drawn.texture->size(drawn.level), drawn.texture->format(),
        drawn.texture->layout().samples() > 1 ? TextureKind::Multisample : TextureKind::Texture2D};
    count(layout);
    return textureOf(*Texture::ofTarget(layout), {&target.results[index], 1}, readPart_);
}

}  // namespace raster
