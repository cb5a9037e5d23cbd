// Makes a texel of one mip level from the level before it, with a box filter.
#pragma once

#include "raster/texture.h"

namespace raster {

// Returns the words of texel (x, y) in a layer of `level`, which must not be the first.
TexelWords averageUnder(const Texture& texture, int level, int layer, int x, int y);

}  // namespace raster
