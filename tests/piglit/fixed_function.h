// Old OpenGL has switches for work that a core program does in its shaders. These functions add
// that work to a test's shaders.
#pragma once

#include <string>

namespace piglit {

// The geometry shader is empty if the test has none.
struct Stages {
    std::string vertex, geometry, fragment;
};

// Picks the front or the back colour by the side that shows, and makes the colours flat if asked.
void supplyColors(Stages& stages, bool isTwoSided, bool isFlat);

// Computes gl_ClipDistance from gl_ClipVertex, or else from gl_Position, and the uniform
// piglitClipPlanes.
void supplyClipPlanes(Stages& stages);

}  // namespace piglit
