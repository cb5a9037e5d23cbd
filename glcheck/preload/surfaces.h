// A surface is anything that has texels: a texture, a renderbuffer, or the window's colours or
// depths. This file asks the driver what a surface is like.
#pragma once

#include <optional>

#include "glcheck/preload/contexts.h"
#include "glcheck/preload/query.h"
#include "raster/io/frame/manifest.h"

namespace glcheck::preload {

struct SurfaceName {
    GLenum type;  // GL_TEXTURE or GL_RENDERBUFFER; for the window, GL_COLOR or GL_DEPTH
    std::uintptr_t name;
    int shareGroup = isOfWindow() ? 0 : currentShareGroup();

    bool isOfWindow() const { return type == GL_COLOR || type == GL_DEPTH; }
    auto operator<=>(const SurfaceName&) const = default;
};

struct Surface {
    SurfaceName name;
    raster::manifest::TextureEntry entry{};  // without its texels

    // Litness has fewer formats than OpenGL, and keeps the others in a wider one. Those can be
    // sampled, through this swizzle, but a draw into them would not round as the driver does.
    std::array<raster::Swizzle, 4> swizzle = raster::noSwizzle;
    bool isDrawable = true;
    bool canEncodeSrgb = false;
    int samples = 1;
    GLint internalFormat = 0;
};

// Returns nothing for a texture that has no level 0. Throws Unsupported.
std::optional<Surface> surfaceNamed(SurfaceName name);

// Returns whether the bound texture has this mip level, with the size and the format that it needs.
bool hasLevel(const raster::TextureLayout& layout, int level);

GLenum bindingOf(raster::TextureKind kind);
std::optional<raster::TextureKind> kindOfTarget(GLenum target);

}  // namespace glcheck::preload
