// Gathers what a frame leaves out of its input. Every renderer leaves it out alike, so two images
// can match although both lack it.
#pragma once

#include <string>
#include <vector>

#include "raster/frame.h"

namespace raster {

// Returns the frame's own `notDrawn`, followed by what the GLSL shaders of its draws and passes
// leave out, with each message once. It also serves a frame that was built in code.
std::vector<std::string> notDrawnIn(const Frame& frame, int imageOutputs = 1);

}  // namespace raster
