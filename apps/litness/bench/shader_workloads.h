// The workloads that run GLSL. Each turns the scene of a plain shape into its own.
#pragma once

#include "raster/scene/scene.h"

namespace litness {

void makeLights(raster::Scene& quad);
void makeRaymarch(raster::Scene& plane);
void makeTextured(raster::Scene& sphere);

}  // namespace litness
