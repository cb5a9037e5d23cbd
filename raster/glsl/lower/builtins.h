// GLSL's built-in functions (GLSL 3.30, chapter 8), spelled out in the IR's few operations. The
// interpreter and the JIT then need to agree only on those.
#pragma once

#include <spirv/unified1/GLSL.std.450.h>

#include <optional>

#include "raster/glsl/ir/builder.h"

namespace raster::glsl {

// Nothing for a function that neither GLSL 3.30 nor GLSL ES 3.00 has.
std::optional<Values> builtIn(GLSLstd450 function, const std::vector<Values>& arguments);

}  // namespace raster::glsl
