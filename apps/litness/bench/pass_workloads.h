// The workloads that use several float targets, and instancing. Each function changes a scene that
// holds one sphere.
#pragma once

#include "raster/scene/scene.h"

namespace litness {

// Deferred shading into three 16-bit float targets, with 32 lights and bloom. It has the shaders of
// examples/gallery/deferred.toml.
void makeDeferred(raster::Scene& sphere);

// A ring of 100,000 rocks in one draw, each placed by a matrix attribute.
void makeInstanced(raster::Scene& sphere);

}  // namespace litness
