// Shaders often compute a value from nothing but a loop's counter and the uniforms, such as the
// position of light number i. That value is the same for every fragment, but it cannot be hoisted
// out of the loop. So the first vector of a packet computes it and stores it in a table, with a row
// for each iteration, and the packet's other vectors only load it. This is memoization.
//
// It changes no result, so only the JIT uses it. The benchmark workload `deferred` shows its gain.
#pragma once

#include "raster/glsl/ir/code.h"

namespace raster::glsl {

Code withLoopMemos(const Code& code);

}  // namespace raster::glsl
