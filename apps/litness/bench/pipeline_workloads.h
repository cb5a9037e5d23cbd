// The workloads for draw calls, blending and materials. Each turns the scene of a plain shape into
// its own.
#pragma once

#include "raster/scene/scene.h"

namespace litness {

void makeManyDraws(raster::Scene& cube);
void makeBlend(raster::Scene& quads);
void makeShowcase(raster::Scene& sphere);

}  // namespace litness
