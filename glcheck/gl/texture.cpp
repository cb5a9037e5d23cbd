#include "glcheck/gl/texture.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "glcheck/gl/formats.h"
#include "raster/error.h"
#include "raster/frame.h"

namespace glcheck {
namespace {

using raster::Texture;
using raster::TextureKind;

// OpenGL 3.3 guarantees textures of only 1,024 texels a side, so we ask the driver for its limits.
void checkFits(const raster::TextureLayout& layout) {
    const auto limitOf = [](GLenum name) {
        GLint limit = 0;
        glGetIntegerv(name, &limit);
        return limit;
    };
    const GLint longest = limitOf(layout.kind == TextureKind::Cube ? GL_MAX_CUBE_MAP_TEXTURE_SIZE
                                  : layout.kind == TextureKind::Texture3D ? GL_MAX_3D_TEXTURE_SIZE
                                  : layout.kind == TextureKind::Buffer ? GL_MAX_TEXTURE_BUFFER_SIZE
                                                                       : GL_MAX_TEXTURE_SIZE);
    if (const auto [width, height] = layout.size; std::max(width, height) > longest) {
        throw raster::Error(fmt::format(
            "a texture is {}x{}, and this OpenGL driver takes at most {} a side; scale it down",
            width, height, longest));
    }
    if (const GLint most =
            layout.kind == TextureKind::Texture3D ? longest : limitOf(GL_MAX_ARRAY_TEXTURE_LAYERS);
        layout.layers > most) {
        throw raster::Error(
            fmt::format("a texture has {} layers, and this OpenGL driver takes at most {}",
                        layout.layers, most));
    }
}

// Returns a mip level's texels with each one's words side by side, and with no padding.
std::vector<std::int32_t> interleavedWordsOf(const Texture& texture, int level) {
    const auto [width, height] = texture.size(level);
    const int wordCount = raster::infoOf(texture.format()).wordCount();
    std::vector<std::int32_t> words;
    words.reserve(texture.size(level).pixelCount() * texture.layerCount(level) * wordCount);
    for (int row = 0; row < height * texture.layerCount(level); ++row) {
        const std::int32_t* texels = texture.rowOf(level, row / height, row % height);
        for (int i = 0; i < width * wordCount; ++i) {
            words.push_back(texels[i % wordCount * texture.planeSize() + i / wordCount]);
        }
    }
    return words;
}

}  // namespace

GlTexture::GlTexture(const Texture& texture)
    : object_(GlObject::generate(glGenTextures, [](GLuint name) { glDeleteTextures(1, &name); })),
      layout_(texture.layout()) {
    checkFits(layout_);
    upload(texture);
}

void GlTexture::bind(int firstLevel, int lastLevel) const {
    const GLenum target = targetOf(layout_.kind);
    glBindTexture(target, name());
    if (layout_.kind < TextureKind::Rectangle) {
        glTexParameteri(target, GL_TEXTURE_BASE_LEVEL, firstLevel);
        glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, lastLevel);
    }
}

// We upload our own mip levels, because each driver would generate different ones.
void GlTexture::upload(const Texture& texture) {
    bind(0, layout_.levels - 1);
    if (layout_.kind == TextureKind::Buffer) {
        return uploadBuffer(texture);
    }
    for (int level = 0; level < layout_.levels; ++level) {
        uploadLevel(texture, level);
    }
    // Samples cannot be uploaded. The only such texture that has texels is the one that an unset
    // sampler reads, and those are all alike.
    if (layout_.samples() > 1 && !texture.isOfPass()) {
        clear(texture.valueAt(0, 0));
    }
}

void GlTexture::uploadLevel(const Texture& texture, int level) const {
    const auto [width, height] = texture.size(level);
    const int layers = texture.layerCount(level);
    const GLenum target = targetOf(layout_.kind);
    const GLint stored = internalFormatOf(layout_.format);
    const auto [format, type] = transferOf(layout_.format);
    const std::vector<std::int32_t> words = texture.isOfPass() || layout_.samples() > 1
                                                ? std::vector<std::int32_t>()
                                                : interleavedWordsOf(texture, level);
    const std::int32_t* first = words.empty() ? nullptr : words.data();
    switch (layout_.kind) {
        case TextureKind::Texture1D:
            return glTexImage1D(target, level, stored, width, 0, format, type, first);
        case TextureKind::Texture3D:
        case TextureKind::Array2D:
            return glTexImage3D(target, level, stored, width, height, layers, 0, format, type,
                                first);
        case TextureKind::Multisample:
            return glTexImage2DMultisample(target, layout_.samples(), stored, width, height,
                                           GL_TRUE);
        case TextureKind::MultisampleArray:
            return glTexImage3DMultisample(target, layout_.samples(), stored, width, height, layers,
                                           GL_TRUE);
        case TextureKind::Cube:
            for (int face = 0; face < 6; ++face) {
                glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, stored, width, height, 0,
                             format, type,
                             first == nullptr ? nullptr : first + face * words.size() / 6);
            }
            return;
        default:
            // A 1D array's layers take the place of rows.
            glTexImage2D(target, level, stored, width, height * layers, 0, format, type, first);
    }
}

// A buffer texture has few formats to choose from, so it gets four 32-bit channels, which hold the
// same values.
void GlTexture::uploadBuffer(const Texture& texture) {
    using enum raster::FormatInfo::Number;
    const raster::FormatInfo& info = raster::infoOf(layout_.format);
    const raster::TexelFormat wide = info.number == Int    ? raster::TexelFormat::Rgba32i
                                     : info.number == Uint ? raster::TexelFormat::Rgba32ui
                                                           : raster::TexelFormat::Rgba32f;
    std::vector<raster::TexelWords> texels;
    for (int x = 0; x < layout_.size.width; ++x) {
        glm::dvec4 value = texture.valueAt(x, 0);
        for (int channel = 0; info.format == raster::TexelFormat::Srgb8 && channel < 3; ++channel) {
            value[channel] = raster::decodeSrgb(std::lrint(value[channel] * 255));
        }
        texels.push_back(raster::wordsOf(value, wide));
    }
    buffer_.emplace(
        GlObject::generate(glGenBuffers, [](GLuint name) { glDeleteBuffers(1, &name); }));
    glBindBuffer(GL_TEXTURE_BUFFER, buffer_->name());
    glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(std::span(texels).size_bytes()),
                 texels.data(), GL_STATIC_DRAW);
    glTexBuffer(GL_TEXTURE_BUFFER, internalFormatOf(wide), buffer_->name());
}

void GlTexture::attach(GLenum target, int colorIndex, int level, int layer) const {
    const raster::FormatInfo& info = raster::infoOf(layout_.format);
    const GLenum point = info.hasStencil() ? GL_DEPTH_STENCIL_ATTACHMENT
                         : info.isDepth    ? GL_DEPTH_ATTACHMENT
                                           : GL_COLOR_ATTACHMENT0 + colorIndex;
    bind(0, layout_.levels - 1);
    const bool hasLayers =
        layout_.kind == TextureKind::Texture3D || layout_.kind == TextureKind::Array1D ||
        layout_.kind == TextureKind::Array2D || layout_.kind == TextureKind::MultisampleArray;
    if (layer != raster::allLayers && hasLayers) {
        glFramebufferTextureLayer(target, point, name(), level, layer);
    } else if (layer != raster::allLayers && layout_.kind == TextureKind::Cube) {
        glFramebufferTexture2D(target, point, GL_TEXTURE_CUBE_MAP_POSITIVE_X + layer, name(),
                               level);
    } else {
        glFramebufferTexture(target, point, name(), level);
    }
    if (info.isDepth && colorIndex == 0) {
        (target == GL_READ_FRAMEBUFFER ? glReadBuffer : glDrawBuffer)(GL_NONE);
    }
    if (info.isDepth && colorIndex == 0 && target == GL_FRAMEBUFFER) {
        glReadBuffer(GL_NONE);
    }
}

// This may be called in the middle of a pass, so it restores the pass's framebuffer.
void GlTexture::clear(glm::dvec4 value) const {
    GLint before = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &before);
    for (int level = 0; level < layout_.levels; ++level) {
        const GlObject framebuffer = boundFramebuffer();
        attach(GL_FRAMEBUFFER, 0, level, raster::allLayers);
        clearAttachment(layout_.format, 0, value, 0);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, before);
}

GlObject boundFramebuffer(GLenum target) {
    GlObject framebuffer =
        GlObject::generate(glGenFramebuffers, [](GLuint name) { glDeleteFramebuffers(1, &name); });
    glBindFramebuffer(target, framebuffer.name());
    return framebuffer;
}

// A clear obeys the scissor and the masks, so those are turned off first. The value is stored as
// given, and so is not encoded as sRGB.
void clearAttachment(raster::TexelFormat format, int colorIndex, std::optional<glm::dvec4> value,
                     std::optional<int> stencil) {
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glStencilMask(255);
    const raster::FormatInfo& info = raster::infoOf(format);
    const glm::vec4 floats = value.value_or(glm::dvec4(0));
    const raster::TexelWords integers = raster::wordsOf(value.value_or(glm::dvec4(0)), format);
    if (info.hasStencil() && value && stencil) {
        glClearBufferfi(GL_DEPTH_STENCIL, 0, std::bit_cast<float>(integers[0]), *stencil);
    } else if (info.hasStencil() && stencil) {
        glClearBufferiv(GL_STENCIL, 0, &*stencil);
    } else if (value && info.isDepth) {
        glClearBufferfv(GL_DEPTH, 0, reinterpret_cast<const float*>(integers.data()));
    } else if (value && info.number == raster::FormatInfo::Number::Int) {
        glClearBufferiv(GL_COLOR, colorIndex, integers.data());
    } else if (value && info.isInteger()) {
        glClearBufferuiv(GL_COLOR, colorIndex, reinterpret_cast<const GLuint*>(integers.data()));
    } else if (value) {
        glClearBufferfv(GL_COLOR, colorIndex, glm::value_ptr(floats));
    }
    glEnable(GL_FRAMEBUFFER_SRGB);  // This affects only targets with an sRGB format.
}

void TextureStore::startFrame() {
    copies_.dropUnused();
    std::erase_if(targets_, [](const Target& target) { return !target.isUsed; });
    for (Target& target : targets_) {
        target.standsFor = nullptr;
        target.isUsed = false;
    }
}

const GlTexture& TextureStore::toRead(const std::shared_ptr<const Texture>& texture) {
    const auto drawn = std::ranges::find(targets_, texture.get(), &Target::standsFor);
    return drawn != targets_.end()
               ? drawn->texture
               : copies_.get(texture, [](const Texture& source) { return GlTexture(source); });
}

const GlTexture& TextureStore::toDraw(const Texture& texture, bool isAllCleared) {
    if (const auto drawn = std::ranges::find(targets_, &texture, &Target::standsFor);
        drawn != targets_.end()) {
        return drawn->texture;
    }
    auto free = std::ranges::find_if(targets_, [&](const Target& each) {
        return !each.isUsed && !each.isScratch && each.texture.layout() == texture.layout();
    });
    if (free == targets_.end()) {
        free = targets_.insert(free, {GlTexture(texture), false});
    } else if (!texture.isOfPass()) {
        free->texture.upload(texture);
    }
    free->standsFor = &texture;
    free->isUsed = true;
    if (texture.isOfPass() &&
        (!isAllCleared || texture.levelCount() > 1 || texture.layerCount() > 1)) {
        free->texture.clear(glm::dvec4(raster::infoOf(texture.format()).isDepth ? 1 : 0));
    }
    return free->texture;
}

const GlTexture& TextureStore::scratch(const raster::TextureLayout& layout) {
    auto found = std::ranges::find_if(targets_, [&](const Target& each) {
        return each.isScratch && each.texture.layout() == layout;
    });
    if (found == targets_.end()) {
        found = targets_.insert(found, {GlTexture(*Texture::ofTarget(layout)), true});
    }
    found->isUsed = true;
    return found->texture;
}

}  // namespace glcheck
