// The GLSL files of this folder, which are built into the library.
#pragma once

#include <string>
#include <string_view>

namespace raster {

// `name` is such as "phong.glsl". The parts that it includes are put in, so the text stands alone.
std::string builtInGlsl(std::string_view name);

}  // namespace raster
