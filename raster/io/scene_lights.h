// The [[light]] tables of a scene file.
#pragma once

#include "raster/io/settings.h"
#include "raster/scene/scene.h"
#include "raster/warn.h"

namespace raster {

// At least one: the default light, if the scene gives none.
std::vector<Light> lightsOf(const Table& root, const Warn& warn);

// Puts the lights that its models bring, if any, in place of the scene's.
void takeModelLights(Scene& scene, const Warn& warn);

}  // namespace raster
