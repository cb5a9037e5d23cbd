// The front of the compiler: glslang parses and checks a shader, and says it again in SPIR-V.
#pragma once

#include <cstdint>
#include <vector>

#include "raster/glsl/front/dialect.h"

namespace raster::glsl {

// Throws Error, at the line of the author's own file. It may call dropConstAt().
std::vector<std::uint32_t> spirvOf(CoreSource& source);

}  // namespace raster::glsl
