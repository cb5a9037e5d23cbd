// The reference pipeline, for those who want to watch it or to ask about a part of the image.
#pragma once

#include "raster/reference/observer.h"

namespace raster::reference {

// One triangle, line or point of a draw whose mesh is valid.
void drawPrimitive(const DrawCall& draw, std::size_t index, const Drawing& drawing,
                   Framebuffer& target, Observer& observer);

void drawAll(const Drawing& drawing, Framebuffer& target, Observer& observer);

// All of it. Throws Error for an endless loop.
void drawInto(const Drawing& drawing, PixelRows rows);

}  // namespace raster::reference
