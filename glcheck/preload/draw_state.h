// Asks the driver for the settings of the stages around the shaders.
#pragma once

#include "raster/frame.h"

namespace glcheck::preload {

// What the framebuffer that is drawn into has.
struct TargetTraits {
    raster::Size size{};
    int colorCount = 0, samples = 1;
    bool hasDepth = false, hasStencil = false;
};

// Returns a draw with no mesh and no shader. Throws Unsupported.
raster::DrawCall currentDrawState(const TargetTraits& target);

// Returns only what also applies to a clear: the scissor and the masks.
raster::DrawCall currentClearState(const TargetTraits& target);

}  // namespace glcheck::preload
