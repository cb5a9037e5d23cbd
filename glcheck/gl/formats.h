// OpenGL's names for our texel formats and kinds of texture.
#pragma once

#include "glcheck/gl/object.h"
#include "raster/texture.h"

namespace glcheck {

GLint internalFormatOf(raster::TexelFormat format);
GLenum targetOf(raster::TextureKind kind);

// The format and type in which we hand texels to the driver and take them back. They make each
// texel the same words that a Texture has for it.
struct PixelTransfer {
    GLenum format, type;
};
PixelTransfer transferOf(raster::TexelFormat format);

}  // namespace glcheck
