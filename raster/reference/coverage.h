// Coverage: does a triangle own a sample? This is a GPU's rasterizer proper. A pixel with a covered
// sample becomes a fragment. The edge function and the fill rule are in math/screen.h.
#pragma once

#include "raster/reference/setup.h"

namespace raster::reference {

// `sample` is in subpixels.
inline bool covers(const TriangleSetup& triangle, glm::ivec2 sample) {
    for (int i = 0; i < 3; ++i) {
        const std::int64_t side = triangle.edges[i].valueAt(sample);
        if (side < 0 || (side == 0 && !triangle.ownsTies[i])) {
            return false;
        }
    }
    return true;
}

}  // namespace raster::reference
