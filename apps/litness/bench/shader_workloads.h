// The workloads that run GLSL. Each turns the scene of a plain shape into its own.
#pragma once

#include "raster/scene/scene.h"

namespace litness {

void makeLights(raster::Scene& quad);
void makeRaymarch(raster::Scene& plane);
void makeTextured(raster::Scene& sphere);

// Tiles with a grain, so that every mip level has detail. It repeats with no seam.
raster::Sampler tiles(glm::dvec3 light, glm::dvec3 dark);
raster::Object floorOf(double reach, double height);

}  // namespace litness
