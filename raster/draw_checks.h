// Checks a pass's draws before they are drawn, so that the renderers can assume that they are
// valid.
#pragma once

#include "raster/render_pass.h"

namespace raster {

// Throws Error, as Frame::validate() describes. `earlier` are the passes that come before this one.
void checkDraws(const RenderPass& pass, std::span<const RenderPass> earlier);

}  // namespace raster
