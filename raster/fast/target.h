// The image being drawn, and what its tiles must remember from one batch to the next.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "raster/fast/tile_grid.h"
#include "raster/reference/framebuffer.h"

namespace raster::fast {

struct alignas(64) TileDepths {
    float values[pixelsPerTile];
};

class Target {
public:
    void reset(Image& image, glm::vec4 background) {
        image_ = &image;
        background_ = reference::toRgba8(background);
        started_.assign(grid().tileCount(), 0);
        if (started_.size() > depthCapacity_) {
            // A frame of one batch never touches this, so it takes addresses but no memory.
            depths_ = std::make_unique_for_overwrite<TileDepths[]>(started_.size());
            depthCapacity_ = started_.size();
        }
    }

    TileGrid grid() const { return {image_->size}; }
    Rgba8 background() const { return background_; }

    // Whether an earlier batch has left the tile's colours in the image and saved its depths.
    bool isStarted(int tile) const { return started_[tile] != 0; }
    const TileDepths& savedDepths(int tile) const { return depths_[tile]; }
    void saveDepths(int tile, const TileDepths& depths) {
        depths_[tile] = depths;
        started_[tile] = 1;
    }

    void* addressOf(glm::ivec2 pixel) const {
        return &image_->at(pixel.x, image_->size.height - 1 - pixel.y);
    }

    // The part of a tile's row that lies in the image, from its leftmost pixel. Perhaps nothing.
    std::span<Rgba8> rowFrom(glm::ivec2 pixel) const {
        const Size size = image_->size;
        if (pixel.y >= size.height) {
            return {};
        }
        return {&image_->at(pixel.x, size.height - 1 - pixel.y),
                static_cast<std::size_t>(std::min(tileSide, size.width - pixel.x))};
    }

private:
    Image* image_ = nullptr;
    Rgba8 background_;
    std::vector<std::uint8_t> started_;
    std::unique_ptr<TileDepths[]> depths_;
    std::size_t depthCapacity_ = 0;
};

}  // namespace raster::fast
