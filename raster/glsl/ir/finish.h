// What is done to Code between writing it and running it.
#pragma once

#include "raster/glsl/ir/code.h"

namespace raster::glsl {

// Drops what no output needs, drops each If that would cost more to test than to run, moves what
// depends on uniforms alone to the front, and tells control instructions where to jump.
Code finished(const Code& code);

// For each instruction, whether all lanes are sure to hold one value, as a loop's counter does.
std::vector<bool> sameInEveryLane(const Code& code);

}  // namespace raster::glsl
