// The image being drawn, and what its tiles must remember from one batch to the next.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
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

    // Calls visit(y, pixels, count) for the part of each of the tile's rows that is in the image.
    template <class Visit>
    void forEachRow(int tile, Visit visit) const {
        const glm::ivec2 origin = grid().originOf(tile);
        const Size size = image_->size;
        const int count = std::min(tileSide, size.width - origin.x);
        for (int y = 0; y < std::min(tileSide, size.height - origin.y); ++y) {
            visit(y, &image_->at(origin.x, size.height - 1 - origin.y - y), count);
        }
    }

private:
    Image* image_ = nullptr;
    Rgba8 background_;
    std::vector<std::uint8_t> started_;
    std::unique_ptr<TileDepths[]> depths_;
    std::size_t depthCapacity_ = 0;
};

}  // namespace raster::fast
