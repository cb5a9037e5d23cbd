// The vertex shader for a fragment shader that comes alone. It is written for that one's inputs.
#pragma once

#include "raster/glsl/front/dialect.h"
#include "raster/glsl/lower/module.h"
#include "raster/glsl/names.h"

namespace raster::glsl {

// Gives each input the attribute that its name means, in world space. Throws Error for an input
// that is read and means none.
GlslFile stockVertexShader(const CoreSource& fragment, const Module& module, const Bind& bind,
                           bool fillsScreen);

}  // namespace raster::glsl
