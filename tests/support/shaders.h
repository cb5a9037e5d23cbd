// C++ shaders for tests. They have a file of their own, since only they need the optimizer.
#pragma once

#include "raster/program.h"

namespace raster::test {

// Takes the clip position from the position and, for w, the first texture coordinate. Writes the
// vertex colour unlit. It brings its GLSL.
Shader passThroughShader();

// Every varying has an effect on the colour. `varyingCount` is 0, 1, 5 or maxVaryings.
Shader varyingsShader(int varyingCount, const glm::mat4& modelToClip, glm::vec4 tint);

}  // namespace raster::test
