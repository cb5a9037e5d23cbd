// Alpha to coverage (OpenGL 3.3 core, 4.1.3). A fragment keeps a share of its samples that matches
// its alpha, so the resolve makes it look translucent. Unlike blending, that works in any order of
// drawing, which suits leaves and fences.
#pragma once

#include <bitset>

#include "raster/math/screen.h"

namespace raster::reference {

// OpenGL leaves the pattern to the driver. As in llvmpipe, sample n stays if alpha > n / 4.
inline std::bitset<maxSamples> coverageOfAlpha(float alpha) {
    std::bitset<maxSamples> coverage;
    for (int number = 0; number < maxSamples; ++number) {
        coverage[number] = alpha > static_cast<float>(number) / maxSamples;
    }
    return coverage;
}

}  // namespace raster::reference
