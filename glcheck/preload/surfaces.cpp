#include "glcheck/preload/surfaces.h"

#include "glcheck/gl/formats.h"

namespace glcheck::preload {
namespace {

using raster::Swizzle;
using raster::TexelFormat;
using raster::TextureKind;

// What the driver says of a surface's format.
struct Channels {
    GLint internalFormat = 0, type = GL_UNSIGNED_NORMALIZED;
    std::array<GLint, 4> colorBits{};
    GLint luminanceBits = 0, intensityBits = 0, depthBits = 0, stencilBits = 0;
};

bool isSrgbFormat(GLint format) {
    return (format >= GL_SRGB && format <= GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT) ||
           format == GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM || format == GL_COMPRESSED_SRGB8_ETC2 ||
           format == GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2 ||
           format == GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC ||
           (format >= GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR &&
            format <= GL_COMPRESSED_SRGB8_ALPHA8_ASTC_12x12_KHR);
}

TexelFormat depthFormatOf(const Channels& channels) {
    using enum TexelFormat;
    const bool isFloat = channels.type == GL_FLOAT;
    if (channels.stencilBits > 0) {
        return isFloat ? Depth32fStencil8 : Depth24Stencil8;
    }
    return isFloat ? Depth : channels.depthBits <= 16 ? Depth16 : Depth24;
}

TexelFormat widerFormatOf(const Channels& channels) {
    using enum TexelFormat;
    const GLint bits = std::max(
        {std::ranges::max(channels.colorBits), channels.luminanceBits, channels.intensityBits});
    return channels.type == GL_INT                                ? Rgba32i
           : channels.type == GL_UNSIGNED_INT                     ? Rgba32ui
           : isSrgbFormat(channels.internalFormat)                ? Srgb8
           : channels.type == GL_UNSIGNED_NORMALIZED && bits <= 8 ? Rgba8
                                                                  : Rgba32f;
}

void setFormat(const Channels& channels, Surface& surface) {
    TexelFormat& format = surface.entry.layout.format;
    surface.internalFormat = channels.internalFormat;
    surface.canEncodeSrgb = isSrgbFormat(channels.internalFormat);
    for (const raster::FormatInfo& info : raster::texelFormats()) {
        if (internalFormatOf(info.format) == channels.internalFormat &&
            info.format != TexelFormat::Rgb8) {
            format = info.format;
            return;
        }
    }
    if (channels.depthBits + channels.stencilBits > 0) {
        format = depthFormatOf(channels);
        return;
    }
    // An unsized format, such as GL_RED, is whatever the driver has chosen for it.
    for (const raster::FormatInfo& info : raster::texelFormats()) {
        if (channels.type == GL_UNSIGNED_NORMALIZED && !surface.canEncodeSrgb && !info.isDepth &&
            info.number == raster::FormatInfo::Number::Normalized &&
            info.bits == channels.colorBits && info.format != TexelFormat::Rgb8 &&
            channels.luminanceBits + channels.intensityBits == 0) {
            format = info.format;
            return;
        }
    }
    format = widerFormatOf(channels);
    const auto [red, green, blue, alpha] = channels.colorBits;
    surface.entry.isOpaque = alpha == 0;
    surface.isDrawable = raster::infoOf(format).isPacked() && red == 8 && green == 8 && blue == 8;
    // The driver gives luminance and intensity in the red channel alone.
    if (channels.luminanceBits + channels.intensityBits > 0) {
        surface.swizzle = {Swizzle::Red, Swizzle::Red, Swizzle::Red,
                           channels.intensityBits > 0 ? Swizzle::Red : Swizzle::Alpha};
    }
}

void setSamples(int samples, Surface& surface) {
    surface.samples = std::max(samples, 1);
    TextureKind& kind = surface.entry.layout.kind;
    kind = samples > 1 && kind == TextureKind::Texture2D ? TextureKind::Multisample : kind;
}

// Before OpenGL 4.5, the only way to learn a texture's kind is to see which target accepts it.
std::optional<TextureKind> kindOfTexture(GLuint name) {
    for (std::size_t i = 0; glIsTexture(name) != GL_FALSE && i < raster::textureKindNames.size();
         ++i) {
        const auto kind = static_cast<TextureKind>(i);
        const TemporaryBinding binding(glBindTexture, targetOf(kind), bindingOf(kind), name);
        if (std::cmp_equal(integerOf(bindingOf(kind)), name)) {
            return kind;
        }
    }
    return std::nullopt;
}

GLint ofLevel(TextureKind kind, int level, GLenum name, int face = 0) {
    return ask(glGetTexLevelParameteriv,
               kind == TextureKind::Cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : targetOf(kind),
               level, name);
}

std::optional<Surface> textureNamed(GLuint name) {
    const std::optional<TextureKind> kind = kindOfTexture(name);
    refuseIf(!kind, "uses a kind of texture that cannot be captured");
    const TemporaryBinding binding(glBindTexture, targetOf(*kind), bindingOf(*kind), name);
    const auto get = [&](GLenum parameter) { return ofLevel(*kind, 0, parameter); };
    Surface surface{{GL_TEXTURE, name}, {.label = labelOf(GL_TEXTURE, name, "texture")}};
    raster::TextureLayout& layout = surface.entry.layout;
    layout = {.size = {get(GL_TEXTURE_WIDTH), get(GL_TEXTURE_HEIGHT)},
              .kind = *kind,
              .layers = kind == TextureKind::Cube ? 6 : get(GL_TEXTURE_DEPTH)};
    if (kind == TextureKind::Array1D) {
        layout.layers = std::exchange(layout.size.height, 1);
    }
    if (!hasLevel(layout, 0)) {
        return std::nullopt;
    }
    refuseIf(kind == TextureKind::Buffer
                 ? layout.size.width > raster::maxBufferTexels
                 : !layout.size.isDrawable() || layout.layers > raster::maxTextureLayers,
             "uses a texture that is too large");
    const int longest = std::max({layout.size.width, layout.size.height,
                                  kind == TextureKind::Texture3D ? layout.layers : 1});
    while (kind < TextureKind::Rectangle && longest >> layout.levels > 0 &&
           hasLevel(layout, layout.levels)) {
        ++layout.levels;
    }
    const GLint type =
        std::max({get(GL_TEXTURE_RED_TYPE), get(GL_TEXTURE_ALPHA_TYPE), get(GL_TEXTURE_DEPTH_TYPE),
                  get(GL_TEXTURE_LUMINANCE_TYPE), get(GL_TEXTURE_INTENSITY_TYPE)});
    setFormat({get(GL_TEXTURE_INTERNAL_FORMAT),
               type,
               {get(GL_TEXTURE_RED_SIZE), get(GL_TEXTURE_GREEN_SIZE), get(GL_TEXTURE_BLUE_SIZE),
                get(GL_TEXTURE_ALPHA_SIZE)},
               get(GL_TEXTURE_LUMINANCE_SIZE),
               get(GL_TEXTURE_INTENSITY_SIZE),
               get(GL_TEXTURE_DEPTH_SIZE),
               get(GL_TEXTURE_STENCIL_SIZE)},
              surface);
    setSamples(layout.samples() > 1 ? get(GL_TEXTURE_SAMPLES) : 1, surface);
    return surface;
}

Surface renderbufferNamed(GLuint name) {
    const TemporaryBinding binding(glBindRenderbuffer, GL_RENDERBUFFER, GL_RENDERBUFFER_BINDING,
                                   name);
    const auto get = [](GLenum parameter) {
        return ask(glGetRenderbufferParameteriv, GL_RENDERBUFFER, parameter);
    };
    Surface surface{{GL_RENDERBUFFER, name},
                    {labelOf(GL_RENDERBUFFER, name, "renderbuffer"),
                     {{get(GL_RENDERBUFFER_WIDTH), get(GL_RENDERBUFFER_HEIGHT)}}}};
    setFormat({.internalFormat = get(GL_RENDERBUFFER_INTERNAL_FORMAT),
               .colorBits = {get(GL_RENDERBUFFER_RED_SIZE), get(GL_RENDERBUFFER_GREEN_SIZE),
                             get(GL_RENDERBUFFER_BLUE_SIZE), get(GL_RENDERBUFFER_ALPHA_SIZE)},
               .depthBits = get(GL_RENDERBUFFER_DEPTH_SIZE),
               .stencilBits = get(GL_RENDERBUFFER_STENCIL_SIZE)},
              surface);
    setSamples(get(GL_RENDERBUFFER_SAMPLES), surface);
    return surface;
}

std::optional<Surface> windowBuffer(SurfaceName name) {
    const TemporaryBinding binding(glBindFramebuffer, GL_DRAW_FRAMEBUFFER,
                                   GL_DRAW_FRAMEBUFFER_BINDING, 0);
    const GLenum colors = integerOf(GL_DOUBLEBUFFER) != 0 ? GL_BACK_LEFT : GL_FRONT_LEFT;
    const auto get = [](GLenum buffer, GLenum parameter) {
        return ask(glGetFramebufferAttachmentParameteriv, GL_DRAW_FRAMEBUFFER, buffer, parameter);
    };
    Channels channels;
    if (name.type == GL_COLOR) {
        for (int i = 0; i < 4; ++i) {
            channels.colorBits[i] = get(colors, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE + i);
        }
    } else {
        channels.depthBits = get(GL_DEPTH, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
        channels.stencilBits = get(GL_STENCIL, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE);
    }
    Surface surface{name,
                    {name.type == GL_COLOR ? "the window" : "the window's depths", {windowSize()}}};
    if (channels.colorBits[0] + channels.depthBits == 0 ||
        !surface.entry.layout.size.isDrawable()) {
        return std::nullopt;
    }
    setFormat(channels, surface);
    surface.canEncodeSrgb =
        name.type == GL_COLOR && get(colors, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
    setSamples(integerOf(GL_SAMPLES), surface);
    return surface;
}

}  // namespace

bool hasLevel(const raster::TextureLayout& layout, int level) {
    for (int face = 0; face < (layout.kind == TextureKind::Cube ? 6 : 1); ++face) {
        const auto get = [&](GLenum name) { return ofLevel(layout.kind, level, name, face); };
        if (get(GL_TEXTURE_WIDTH) != std::max(layout.size.width >> level, 1) ||
            (layout.kind != TextureKind::Array1D &&
             get(GL_TEXTURE_HEIGHT) != std::max(layout.size.height >> level, 1)) ||
            get(GL_TEXTURE_INTERNAL_FORMAT) !=
                ofLevel(layout.kind, 0, GL_TEXTURE_INTERNAL_FORMAT)) {
            return false;
        }
    }
    return true;
}

GLenum bindingOf(TextureKind kind) {
    return std::array{GL_TEXTURE_BINDING_2D,
                      GL_TEXTURE_BINDING_CUBE_MAP,
                      GL_TEXTURE_BINDING_1D,
                      GL_TEXTURE_BINDING_3D,
                      GL_TEXTURE_BINDING_1D_ARRAY,
                      GL_TEXTURE_BINDING_2D_ARRAY,
                      GL_TEXTURE_BINDING_RECTANGLE,
                      GL_TEXTURE_BINDING_BUFFER,
                      GL_TEXTURE_BINDING_2D_MULTISAMPLE,
                      GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY}
        .at(static_cast<int>(kind));
}

std::optional<TextureKind> kindOfTarget(GLenum target) {
    if (target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z) {
        return TextureKind::Cube;
    }
    for (std::size_t i = 0; i < raster::textureKindNames.size(); ++i) {
        if (targetOf(static_cast<TextureKind>(i)) == target) {
            return static_cast<TextureKind>(i);
        }
    }
    return std::nullopt;
}

std::optional<Surface> surfaceNamed(SurfaceName name) {
    return name.type == GL_TEXTURE        ? textureNamed(name.name)
           : name.type == GL_RENDERBUFFER ? renderbufferNamed(name.name)
                                          : windowBuffer(name);
}

}  // namespace glcheck::preload
