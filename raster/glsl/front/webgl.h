// What browsers allow or promise, and GLSL 3.30 does not.
#pragma once

#include "raster/glsl/front/source.h"

namespace raster::glsl {

// Such as one after a function's last brace.
void dropStraySemicolons(Tokens& tokens);

// WebGL starts every variable at zero, and short shaders rely on it. This writes that out for
// scalars, vectors and matrices.
void startVariablesAtZero(Tokens& tokens);

}  // namespace raster::glsl
