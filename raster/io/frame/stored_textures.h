// Makes the textures of a captured frame from their entries and their parts.
#pragma once

#include "raster/io/frame/archive.h"
#include "raster/io/frame/manifest.h"

namespace raster {

class StoredTextures {
public:
    // This keeps both references. Every function throws Error.
    StoredTextures(const std::vector<manifest::TextureEntry>& entries, const ReadPart& readPart);

    const manifest::TextureEntry& entryAt(int index) const;
    std::shared_ptr<const Texture> at(int index) const;
    const std::vector<std::shared_ptr<const Texture>>& all() const { return textures_; }
    Attachment attachmentOf(const manifest::ImageEntry& image) const;

    // Returns what the driver left in one layer of a target, or null if that was not recorded.
    std::shared_ptr<const Texture> resultOf(const manifest::TargetEntry& target, int layer);

private:
    void count(const TextureLayout& layout);

    const std::vector<manifest::TextureEntry>& entries_;
    const ReadPart& readPart_;
    std::vector<std::shared_ptr<const Texture>> textures_;
    double texels_ = 0;
};

}  // namespace raster
