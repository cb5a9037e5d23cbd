#pragma once

#include <span>

#include "raster/renderer.h"
#include "tests/piglit/script.h"

namespace piglit {

// Carries out a script's commands. Every renderer draws each frame, and all must give the same
// bytes. Throws Failure, Skip or raster::Error.
void run(const Script& script, std::span<raster::Renderer* const> renderers);

}  // namespace piglit
