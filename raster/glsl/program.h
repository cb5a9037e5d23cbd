// Wraps linked GLSL in a detail::Program, which is the form in which renderers take any shader.
#pragma once

#include <memory>

#include "raster/program.h"

namespace raster::glsl {

// Longer programs are interpreted, because LLVM already takes several seconds for shorter ones.
inline constexpr std::size_t maxInstructionsToCompile = 50'000;

// Returns the program's stages, and the flags that say what it needs from a renderer. A program
// of more instructions than `mostToCompile` is always interpreted.
detail::Program programOf(std::shared_ptr<const Linked> linked,
                          std::size_t mostToCompile = maxInstructionsToCompile);

}  // namespace raster::glsl
