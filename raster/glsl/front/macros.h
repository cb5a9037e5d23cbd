#pragma once

#include "raster/glsl/front/source.h"

namespace raster::glsl {

// Each macro can double the text, so a few lines could ask for more than any machine has.
inline constexpr int maxExpandedTokens = 2'000'000;

// Nearly the words that glslang will see: both sides of each #if are kept, and ## joins nothing.
// That is enough to measure a shader by. Throws Error past the limits.
std::vector<const Token*> withMacrosExpanded(const GlslFile& file, const Tokens& tokens);

}  // namespace raster::glsl
