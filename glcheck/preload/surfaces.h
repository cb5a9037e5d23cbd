// A surface is anything that has texels: a texture, a renderbuffer, or the window's colours or
// depths. This file asks the driver what a surface is like, and reads its texels.
#pragma once

#include <optional>

#include "glcheck/preload/query.h"
#include "raster/io/frame/manifest.h"

namespace glcheck::preload {

struct SurfaceName {
    GLenum type;  // GL_TEXTURE or GL_RENDERBUFFER; for the window, GL_COLOR or GL_DEPTH
    std::uintptr_t name;

    auto operator<=>(const SurfaceName&) const = default;
};

// The window that is current on this thread is a GLX drawable or an EGL surface.
void noteWindow(bool isEgl, std::uintptr_t handle);
std::uintptr_t currentWindowHandle();

struct Surface {
    SurfaceName name;
    raster::manifest::TextureEntry entry{};  // without its texels

    // Litness has fewer formats than OpenGL, and keeps the others in a wider one. Those can be
    // sampled, through this swizzle, but a draw into them would not round as the driver does.
    std::array<raster::Swizzle, 4> swizzle = raster::noSwizzle;
    bool isDrawable = true;
    bool canEncodeSrgb = false;
    int samples = 1;
};

// Returns nothing for a texture that has no level 0. Throws Unsupported.
std::optional<Surface> surfaceNamed(SurfaceName name);

// Returns the texels of one mip level, with all its layers, as a part stores them. The surface must
// have one sample, unless it is the window, whose samples are then averaged.
std::string texelsOf(const Surface& surface, int level);

// Returns the 8-bit colours of the framebuffer that is bound for reading.
std::string readColors(raster::Size size);

GLenum bindingOf(raster::TextureKind kind);
std::optional<raster::TextureKind> kindOfTarget(GLenum target);

}  // namespace glcheck::preload
