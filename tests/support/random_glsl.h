// Writes fragment shaders at random: nested branches, switches, loops and calls, which lanes leave
// at different times, over scalars, a vector, a struct, and small and large arrays.
#pragma once

#include <string>

namespace raster::test {

enum class Numbers {
    // Integers, and only what GLSL defines. Any right renderer gives the same bytes, so OpenGL can
    // judge the lowering that both of ours share.
    Exact,
    // Also floats, every kind of built-in, derivatives, `sampler2D image`, and what GLSL leaves
    // undefined.
    Wild,
};

std::string randomShader(unsigned seed, Numbers numbers);

}  // namespace raster::test
