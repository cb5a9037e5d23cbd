#include "raster/io/frame/stored_textures.h"

#include <fmt/core.h>

#include <cstring>

#include "raster/error.h"

namespace raster {
namespace {

// A part has each texel's words side by side, row after row from the bottom, layer after layer.
void fillLevelFrom(const std::string& name, const ReadPart& readPart, Texture& texture, int level) {
    const std::string bytes = readPart(name);
    const FormatInfo& format = infoOf(texture.format());
    const auto [width, height] = texture.size(level);
    const std::size_t texelBytes = sizeof(std::int32_t) * format.wordCount();
    if (bytes.size() != texelBytes * texture.size(level).pixelCount() * texture.layerCount(level)) {
        throw Error(fmt::format("its part {} does not have the size of its texture", name));
    }
    // A driver's float for a normalized value may differ from ours in its last bit.
    const bool isConverted = format.number == FormatInfo::Number::Normalized;
    const char* next = bytes.data();
    for (int layer = 0; layer < texture.layerCount(level); ++layer) {
        for (int y = 0; y < height; ++y, next += width * texelBytes) {
            if (format.isPacked()) {
                std::memcpy(texture.rowToDraw(level, layer, y), next, width * texelBytes);
                continue;
            }
            for (int x = 0; x < width; ++x) {
                TexelWords words{};
                std::memcpy(words.data(), next + x * texelBytes, texelBytes);
                words[1] &= format.hasStencil() ? 255 : -1;
                texture.setTexel(
                    level, layer, x, y,
                    isConverted ? wordsOf(valueOf(words, format.format), format.format) : words);
            }
        }
        texture.repeatEdges(level, layer);
    }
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
        if (std::ssize(parts) > (layout.samples() > 1 ? 0 : layout.levels)) {
            throw Error(fmt::format("its texture {} has more parts than mip levels", i));
        }
        if (!parts.empty()) {
            const std::shared_ptr<Texture> texture = Texture::blank(layout);
            for (int level = 0; level < std::ssize(parts); ++level) {
                fillLevelFrom(parts[level], readPart, *texture, level);
            }
            textures_[i] = texture;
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
    if (index >= std::ssize(target.results) || drawn.texture->layout().samples() > 1) {
        return nullptr;
    }
    const TextureLayout layout{drawn.texture->size(drawn.level), drawn.texture->format()};
    count(layout);
    const std::shared_ptr<Texture> result = Texture::blank(layout);
    fillLevelFrom(target.results[index], readPart_, *result, 0);
    return result;
}

}  // namespace raster
