// The rasterizer's classic mistakes. Each spoils what a right stage has made, so that the stages
// themselves need not know of them.
#pragma once

#include <optional>

#include "raster/reference/setup.h"

namespace raster::reference {

// Before clipping.
void makeMistakes(const RasterMistakes& mistakes, ShadedTriangle& primitive);

// After setup.
void makeMistakes(const RasterMistakes& mistakes, std::optional<TriangleSetup>& setup);

}  // namespace raster::reference
