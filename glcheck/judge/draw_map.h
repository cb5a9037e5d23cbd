// Finds which draw each pixel belongs to, so that the judge can assess a draw's pixels together.
#pragma once

#include <vector>

#include "glcheck/judge/picture.h"

namespace glcheck {

// A pixel belongs to the last draw that would write it if no fragment were discarded. The holes in
// a dissolving surface thus count with that surface.
class DrawMap {
public:
    DrawMap(const raster::RenderPass& renderPass, raster::FastRenderer& renderer);

    // The background counts as one more draw after the last.
    std::size_t drawCount() const { return pixelCounts_.size(); }
    std::uint32_t drawAt(std::size_t pixel) const { return draws_[pixel]; }
    std::size_t pixelsOf(std::uint32_t draw) const { return pixelCounts_[draw]; }

private:
    std::vector<std::uint32_t> draws_;
    std::vector<std::size_t> pixelCounts_;
};

}  // namespace glcheck
