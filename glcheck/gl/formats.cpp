#include "glcheck/gl/formats.h"

namespace glcheck {

// The tables are indexed by the values of our enums.
GLint internalFormatOf(raster::TexelFormat format) {
    // clang-format off
    constexpr std::array formats{
        GL_RGBA8, GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT32F,
        GL_R8, GL_RG8, GL_RGB8, GL_R16, GL_RG16, GL_RGBA16, GL_RGB10_A2,
        GL_R16F, GL_RG16F, GL_RGB16F, GL_RGBA16F, GL_R32F, GL_RG32F, GL_RGB32F, GL_RGBA32F,
        GL_R11F_G11F_B10F,
        GL_R8I, GL_RG8I, GL_RGBA8I, GL_R16I, GL_RG16I, GL_RGBA16I, GL_R32I, GL_RG32I, GL_RGBA32I,
        GL_R8UI, GL_RG8UI, GL_RGBA8UI, GL_R16UI, GL_RG16UI, GL_RGBA16UI, GL_R32UI, GL_RG32UI,
        GL_RGBA32UI, GL_RGB10_A2UI,
        GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8};
    // clang-format on
    return formats.at(static_cast<int>(format));
}

GLenum targetOf(raster::TextureKind kind) {
    return std::array{GL_TEXTURE_2D,
                      GL_TEXTURE_CUBE_MAP,
                      GL_TEXTURE_1D,
                      GL_TEXTURE_3D,
                      GL_TEXTURE_1D_ARRAY,
                      GL_TEXTURE_2D_ARRAY,
                      GL_TEXTURE_RECTANGLE,
                      GL_TEXTURE_BUFFER,
                      GL_TEXTURE_2D_MULTISAMPLE,
                      GL_TEXTURE_2D_MULTISAMPLE_ARRAY}
        .at(static_cast<int>(kind));
}

PixelTransfer transferOf(raster::TexelFormat format) {
    const raster::FormatInfo& info = raster::infoOf(format);
    if (info.isPacked()) {
        return {GL_RGBA, GL_UNSIGNED_BYTE};
    }
    if (info.isDepth) {
        return info.hasStencil()
                   ? PixelTransfer{GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV}
                   : PixelTransfer{GL_DEPTH_COMPONENT, GL_FLOAT};
    }
    constexpr GLenum floats[] = {GL_RED, GL_RG, GL_RGB, GL_RGBA};
    constexpr GLenum integers[] = {GL_RED_INTEGER, GL_RG_INTEGER, GL_RGB_INTEGER, GL_RGBA_INTEGER};
    const int last = info.channelCount() - 1;
    return !info.isInteger() ? PixelTransfer{floats[last], GL_FLOAT}
           : info.number == raster::FormatInfo::Number::Int
               ? PixelTransfer{integers[last], GL_INT}
               : PixelTransfer{integers[last], GL_UNSIGNED_INT};
}

}  // namespace glcheck
