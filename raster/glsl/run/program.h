#pragma once

#include <memory>

#include "raster/program.h"

namespace raster::glsl {

// Linked GLSL as the renderers take any program: what it needs of them, and its two stages.
detail::Program programOf(std::shared_ptr<const Linked> linked);

}  // namespace raster::glsl
