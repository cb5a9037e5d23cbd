// This folder is the host's side of the reference renderer: the work that surrounds the pipeline.
// It hands the pipeline one pass after another, copies out the pixels, and stops endless shaders.
#pragma once

#include "raster/pass_runner.h"
#include "raster/reference/framebuffer.h"

namespace raster::reference {

// Draws the whole pass. Throws Error if a shader has an endless loop.
void drawPass(const RenderPass& pass, const PassRows& rows);

// Copies out each of the framebuffer's buffers that has rows to go to.
void copyPixels(const RenderPass& pass, const Framebuffer& framebuffer, const PassRows& rows);

}  // namespace raster::reference
