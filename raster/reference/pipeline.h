// The reference pipeline, for those who want to watch it or to ask about a part of the image.
#pragma once

#include <functional>

#include "raster/frame.h"
#include "raster/reference/framebuffer.h"
#include "raster/reference/shade.h"

namespace raster::reference {

// Is told of each sample that has been written.
using Observer =
    std::function<void(Sample sample, const DrawCall& draw, const ShadedFragment& fragment)>;

void drawAll(const Drawing& drawing, Framebuffer& target, const Observer& observer);

// All of it. Throws Error for an endless loop.
void drawInto(const Drawing& drawing, PixelRows rows);

}  // namespace raster::reference
