// Keeps the manifest's list of textures, and knows which entry each of the program's surfaces has
// now. A surface is read once, when the frame first uses it. What passes then draw into it needs no
// new entry, since Litness will draw that itself. Any other change makes the table forget it, so
// that it is read again when it is next used.
#pragma once

#include <map>

#include "glcheck/preload/parts.h"
#include "glcheck/preload/read_back.h"

namespace glcheck::preload {

class TextureTable {
public:
    struct Entry {
        Surface surface;
        bool isKnown = false;  // Its texels have been read, or cleared.
        bool isDrawn = false, isCleared = false;
    };

    explicit TextureTable(Parts& parts) : parts_(parts) {}

    // Returns the index of the surface's entry, or nothing if it has no texels. If it is about to
    // be overwritten, what it holds now may go unread. Throws Unsupported.
    //
    // OpenGL can switch the conversion of an sRGB surface on and off, but for Litness that is part
    // of a texture's format. A switch therefore counts as a change of the surface.
    std::optional<int> indexOf(SurfaceName name, bool convertsSrgb, bool isOverwritten = false) {
        const raster::TexelFormat srgbFormat =
            convertsSrgb ? raster::TexelFormat::Srgb8 : raster::TexelFormat::Rgba8;
        const std::optional<int> known = find(name);
        const Surface* former = known ? &entries_[*known].surface : nullptr;
        // Nothing tells us when the buffer of a buffer texture changes, so it is read every time.
        if (former != nullptr && former->entry.layout.kind != raster::TextureKind::Buffer &&
            (!former->canEncodeSrgb || former->entry.layout.format == srgbFormat)) {
            return known;
        }
        std::optional<Surface> surface = surfaceNamed(name);
        if (!surface) {
            return std::nullopt;
        }
        raster::TextureLayout& layout = surface->entry.layout;
        layout.format = surface->canEncodeSrgb ? srgbFormat : layout.format;
        const bool isRead =
            isReadable(*surface) && (!isOverwritten || layout.levels * layout.layers > 1);
        for (int level = 0; isRead && level < layout.levels; ++level) {
            surface->entry.texels.push_back(parts_.addData(texelsOf(*surface, level)));
        }
        if (former != nullptr && former->entry.layout == layout &&
            former->entry.texels == surface->entry.texels) {
            return known;
        }
        entries_.push_back({std::move(*surface), isRead || isOverwritten});
        return current_[name] = static_cast<int>(entries_.size()) - 1;
    }

    std::optional<int> find(SurfaceName name) const {
        const auto found = current_.find(name);
        return found != current_.end() ? std::optional(found->second) : std::nullopt;
    }

    // Adds an entry that stands for no surface, for a gap in a list of draw buffers.
    int addUnused(const raster::TextureLayout& layout) {
        entries_.push_back({{{GL_NONE, 0}, {"no draw buffer", layout}}, true});
        return static_cast<int>(entries_.size()) - 1;
    }

    void forget(SurfaceName name) { current_.erase(name); }
    void forgetTextures() {
        std::erase_if(current_, [](const auto& pair) { return pair.first.type == GL_TEXTURE; });
    }

    Entry& operator[](int index) { return entries_[index]; }

    // Returns a part for each layer of what the image holds now, or none if it cannot be read.
    std::vector<std::string> resultsOf(const raster::manifest::ImageEntry& image) {
        const Surface& surface = entries_[image.texture].surface;
        const raster::TextureLayout& layout = surface.entry.layout;
        if (surface.name.type == GL_NONE || !isReadable(surface)) {
            return {};
        }
        const std::string bytes = texelsOf(surface, image.level);
        const int layers = std::max(
            layout.layers >> (layout.kind == raster::TextureKind::Texture3D ? image.level : 0), 1);
        const std::size_t each = bytes.size() / layers;
        std::vector<std::string> results;
        for (int layer = 0; layer < layers; ++layer) {
            if (image.layer == layer || image.layer == raster::allLayers) {
                results.push_back(
                    parts_.addData(std::string_view(bytes).substr(layer * each, each)));
            }
        }
        return results;
    }

    std::vector<raster::manifest::TextureEntry> all() const {
        std::vector<raster::manifest::TextureEntry> textures;
        std::ranges::transform(entries_, std::back_inserter(textures),
                               [](const Entry& each) { return each.surface.entry; });
        return textures;
    }

private:
    Parts& parts_;
    std::vector<Entry> entries_;
    std::map<SurfaceName, int> current_;
};

}  // namespace glcheck::preload
