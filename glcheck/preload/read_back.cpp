#include "glcheck/preload/read_back.h"

#include "glcheck/gl/formats.h"

namespace glcheck::preload {
namespace {

using raster::TextureKind;

// Makes the driver pack pixels tightly into our memory, whatever the program has set.
class PlainPacking {
public:
    PlainPacking() {
        for (auto& [name, value] : settings_) {
            glPixelStorei(name, std::exchange(value, integerOf(name)));
        }
    }
    PlainPacking(const PlainPacking&) = delete;
    PlainPacking& operator=(const PlainPacking&) = delete;
    ~PlainPacking() {
        for (const auto& [name, value] : settings_) {
            glPixelStorei(name, value);
        }
    }

private:
    TemporaryBinding buffer_{glBindBuffer, GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING, 0};
    std::array<std::pair<GLenum, GLint>, 7> settings_{{{GL_PACK_ALIGNMENT, 4},
                                                       {GL_PACK_ROW_LENGTH, 0},
                                                       {GL_PACK_IMAGE_HEIGHT, 0},
                                                       {GL_PACK_SKIP_PIXELS, 0},
                                                       {GL_PACK_SKIP_ROWS, 0},
                                                       {GL_PACK_SKIP_IMAGES, 0},
                                                       {GL_PACK_SWAP_BYTES, 0}}};
};

void readFramebufferOf(const Surface& surface, char* bytes) {
    const raster::TextureLayout& layout = surface.entry.layout;
    const raster::FormatInfo& info = raster::infoOf(layout.format);
    GLuint framebuffer = 0;
    glGenFramebuffers(surface.name.type == GL_RENDERBUFFER ? 1 : 0, &framebuffer);
    {
        const TemporaryBinding binding(glBindFramebuffer, GL_READ_FRAMEBUFFER,
                                       GL_READ_FRAMEBUFFER_BINDING, framebuffer);
        const GLint readBuffer = integerOf(GL_READ_BUFFER);
        if (framebuffer != 0) {
            glFramebufferRenderbuffer(GL_READ_FRAMEBUFFER,
                                      info.hasStencil() ? GL_DEPTH_STENCIL_ATTACHMENT
                                      : info.isDepth    ? GL_DEPTH_ATTACHMENT
                                                        : GL_COLOR_ATTACHMENT0,
                                      GL_RENDERBUFFER, surface.name.name);
            glReadBuffer(info.isDepth ? GL_NONE : GL_COLOR_ATTACHMENT0);
        } else {
            glReadBuffer(GL_BACK);
        }
        const auto [format, type] = transferOf(layout.format);
        glReadPixels(0, 0, layout.size.width, layout.size.height, format, type, bytes);
        glReadBuffer(readBuffer);
    }
    glDeleteFramebuffers(1, &framebuffer);
}

}  // namespace

bool isReadable(const Surface& surface) {
    const raster::TextureLayout& layout = surface.entry.layout;
    if (layout.samples() > 1) {
        return !surface.name.isOfWindow() && surface.samples == layout.samples() &&
               canFetchTexels();
    }
    return layout.kind != TextureKind::Buffer || canFetchTexels();
}

std::string texelsOf(const Surface& surface, int level) {
    const raster::TextureLayout& layout = surface.entry.layout;
    if (layout.kind >= TextureKind::Buffer) {
        return fetchedTexelsOf(surface);
    }
    const auto shrunk = [&](int side) -> std::size_t { return std::max(side >> level, 1); };
    std::string bytes(
        shrunk(layout.size.width) * shrunk(layout.size.height) *
            (layout.kind == TextureKind::Texture3D ? shrunk(layout.layers) : layout.layers) *
            raster::infoOf(layout.format).wordCount() * sizeof(std::int32_t),
        '\0');
    const PlainPacking packing;
    if (surface.name.type != GL_TEXTURE) {
        readFramebufferOf(surface, bytes.data());
        return bytes;
    }
    const TemporaryBinding binding(glBindTexture, targetOf(layout.kind), bindingOf(layout.kind),
                                   surface.name.name);
    const auto [format, type] = transferOf(layout.format);
    // The driver writes as many texels as it has, so a texture that has changed unseen is not read.
    const int faces = layout.kind == TextureKind::Cube ? 6 : 1;
    for (int face = 0; face < faces && hasLevel(layout, level); ++face) {
        glGetTexImage(faces > 1 ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : targetOf(layout.kind),
                      level, format, type, &bytes[face * bytes.size() / faces]);
    }
    return bytes;
}

// Mesa's glReadPixels() gives only the first sample of a multisampled window, so that is resolved
// by a blit first. Averaging depends on whether the colours are sRGB.
std::string colorsOfWindow(const Surface& window) {
    const raster::TextureLayout& layout = window.entry.layout;
    const auto [width, height] = layout.size;
    if (window.samples == 1) {
        return texelsOf({window.name, {.layout = {layout.size}}}, 0);
    }
    const bool isSrgb = layout.format == raster::TexelFormat::Srgb8;
    GLuint renderbuffer = 0, framebuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glGenFramebuffers(1, &framebuffer);
    {
        const TemporaryBinding storage(glBindRenderbuffer, GL_RENDERBUFFER, GL_RENDERBUFFER_BINDING,
                                       renderbuffer),
            from(glBindFramebuffer, GL_READ_FRAMEBUFFER, GL_READ_FRAMEBUFFER_BINDING, 0),
            to(glBindFramebuffer, GL_DRAW_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER_BINDING, framebuffer);
        const TemporaryBinding buffer([](GLenum /*none*/, GLuint each) { glReadBuffer(each); },
                                      GL_NONE, GL_READ_BUFFER, GL_BACK);
        const TemporaryBinding scissor = switched(GL_SCISSOR_TEST, false),
                               srgb = switched(GL_FRAMEBUFFER_SRGB, isSrgb);
        glRenderbufferStorage(GL_RENDERBUFFER,
                              isSrgb                  ? GL_SRGB8_ALPHA8
                              : window.entry.isOpaque ? GL_RGB8
                                                      : GL_RGBA8,
                              width, height);
        glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  renderbuffer);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }
    std::string bytes = texelsOf({{GL_RENDERBUFFER, renderbuffer}, {.layout = {layout.size}}}, 0);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(1, &renderbuffer);
    return bytes;
}

std::string colorsOfReadFramebuffer(raster::Size size) {
    const PlainPacking packing;
    std::string bytes(size.pixelCount() * 4, '\0');
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
    return bytes;
}

}  // namespace glcheck::preload
