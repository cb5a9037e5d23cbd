// Coverage: does a triangle own a pixel? This is a GPU's rasterizer proper. A pixel that is
// covered becomes a fragment. The edge function and the fill rule are in math/screen.h.
#pragma once

#include <algorithm>

#include "raster/reference/setup.h"

namespace raster::reference {

inline bool covers(const TriangleSetup& triangle, glm::ivec2 pixel) {
    const glm::ivec2 sample(sampleInSubpixels(pixel.x), sampleInSubpixels(pixel.y));
    return std::ranges::all_of(triangle.edges, [&](const Edge& edge) {
        const std::int64_t side = edge.valueAt(sample);
        return side > 0 || (side == 0 && edge.ownsTies());
    });
}

}  // namespace raster::reference
