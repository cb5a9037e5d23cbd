// The reference pipeline, for those who want to watch it or to ask about a part of the image.
#pragma once

#include <functional>

#include "raster/frame.h"
#include "raster/reference/framebuffer.h"
#include "raster/reference/shade.h"

namespace raster::reference {

// Is told of each fragment that has been written.
using Observer =
    std::function<void(glm::ivec2 pixel, const DrawCall& draw, const ShadedFragment& fragment)>;

void drawFrame(const Frame& frame, Framebuffer& target, const Observer& observer);

}  // namespace raster::reference
