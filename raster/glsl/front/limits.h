// glslang and the drivers trust a shader to be of a sane shape. A long chain of operators overflows
// their stack, and structs within structs can take them years. So a shader is measured first.
#pragma once

#include "raster/glsl/front/source.h"

namespace raster::glsl {

inline constexpr int maxChainedOperators = 2000;
inline constexpr int maxStructMembers = 4096;  // with those of the structs within it
inline constexpr int maxFunctions = 1000;

// Throws Error, with the line.
void checkLimits(const GlslFile& file, const Tokens& tokens);

}  // namespace raster::glsl
