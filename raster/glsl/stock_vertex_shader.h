// Generates a vertex shader for a fragment shader that is given without one.
#pragma once

#include "raster/glsl/front/dialect.h"
#include "raster/glsl/lower/module.h"
#include "raster/glsl/names.h"

namespace raster::glsl {

// This stands where messages would give a file's name.
inline constexpr const char* stockVertexShaderName = "the stock vertex shader";

// The generated shader feeds each of the fragment shader's inputs with the attribute that its name
// stands for (names.h), in world space. Throws Error if an input is read and its name stands for no
// attribute.
GlslFile stockVertexShader(const CoreSource& next, const Module& module, const Bind& bind,
                           bool fillsScreen);

}  // namespace raster::glsl
