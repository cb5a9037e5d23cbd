// Turns a scene's insets into render passes.
#pragma once

#include "raster/scene/scene_draws.h"

namespace raster {

enum class InsetsFor { TheImage, LaterFrames };

// Appends the passes of the insets that are needed. `textures` must hold the previous frame's
// textures, and gains this frame's. Returns the textures that will be the next frame's previous
// ones.
RealTextures addInsetPasses(const Scene& scene, const Geometry& geometry, const Pose& pose,
                            InsetsFor purpose, RealTextures& textures, std::vector<Pass>& passes);

}  // namespace raster
