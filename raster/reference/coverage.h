// Coverage: does a triangle own a sample? This is a GPU's rasterizer proper. A pixel with a covered
// sample becomes a fragment. The edge function and the fill rule are in math/screen.h.
#pragma once

#include <algorithm>

#include "raster/reference/setup.h"

namespace raster::reference {

// `sample` is in subpixels.
inline bool covers(const TriangleSetup& triangle, glm::ivec2 sample) {
    return std::ranges::all_of(triangle.edges, [&](const Edge& edge) {
        const std::int64_t side = edge.valueAt(sample);
        return side > 0 || (side == 0 && edge.ownsTies());
    });
}

}  // namespace raster::reference
