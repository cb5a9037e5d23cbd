// The [environment] table of a scene file.
#pragma once

#include "raster/io/scene_file.h"
#include "raster/io/settings.h"

namespace raster {

// `scene.srgb` is known by now: it says how to read an image that is not HDR.
void readEnvironment(const Table& root, Scene& scene, FilesRead& files);

}  // namespace raster
