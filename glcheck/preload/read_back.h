// Reads texels back from the driver, in the form in which a captured frame stores them.
#pragma once

#include "glcheck/preload/surfaces.h"

namespace glcheck::preload {

// The samples of a window cannot be read one by one, and those of any other surface only by a
// driver that has compute shaders.
bool isReadable(const Surface& surface);

// Returns the texels of one mip level, with all its layers and samples. The surface must be
// readable. Throws Unsupported.
std::string texelsOf(const Surface& surface, int level);

// These return 8-bit colours, with each pixel's samples averaged. The first reads the window, and
// the second the framebuffer that is bound for reading.
std::string colorsOfWindow(const Surface& window);
std::string colorsOfReadFramebuffer(raster::Size size);

// OpenGL has no call that returns a buffer texture's texels, or single samples. texelsOf() gets
// those from a shader that fetches them, which is in fetch_shader.cpp.
bool canFetchTexels();
std::string fetchedTexelsOf(const Surface& surface);

}  // namespace glcheck::preload
