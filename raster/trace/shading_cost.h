// Makes a fragment shader count the instructions that each pixel needs, for a heat map.
#pragma once

#include "raster/glsl/link.h"

namespace raster::trace {

// Returns the program with a fragment shader whose colour holds that count, as the bits of a float.
// It leaves out what is the same for a whole draw, and the branches that the pixel does not take.
glsl::Linked countingInstructions(glsl::Linked linked);

}  // namespace raster::trace
