#include "glcheck/gl/samplers.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "glcheck/gl/formats.h"
#include "raster/error.h"

namespace glcheck {
namespace {

using raster::Sampler;
using raster::glsl::SamplerSlot;

void needExtension(const char* name, const char* purpose) {
    if (!epoxy_has_gl_extension(name)) {
        throw raster::Error(std::string("this OpenGL driver lacks ") + name +
                            ", which it needs to " + purpose);
    }
}

void configureSampler(GLuint name, const Sampler& sampler, const SamplerSlot& slot) {
    // These tables are indexed by the values of our enums.
    constexpr std::array wraps{GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER};
    constexpr GLint filters[3][2] = {{GL_NEAREST, GL_LINEAR},
                                     {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
                                     {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR}};
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wraps.at(static_cast<int>(sampler.wrapU)));
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wraps.at(static_cast<int>(sampler.wrapV)));
    glSamplerParameteri(name, GL_TEXTURE_WRAP_R, wraps.at(static_cast<int>(sampler.wrapW)));
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, filters[0][static_cast<int>(sampler.magnify)]);
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER,
                        filters[static_cast<int>(sampler.mip)][static_cast<int>(sampler.minify)]);
    glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE,
                        slot.isShadow ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    glSamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC,
                        GL_NEVER + static_cast<int>(sampler.compare));
    glSamplerParameterf(name, GL_TEXTURE_LOD_BIAS, sampler.lodBias);
    glSamplerParameterf(name, GL_TEXTURE_MIN_LOD, sampler.minLod);
    glSamplerParameterf(name, GL_TEXTURE_MAX_LOD, sampler.maxLod);

    if (sampler.maxAnisotropy > 1) {
        needExtension("GL_EXT_texture_filter_anisotropic", "filter anisotropically");
        glSamplerParameteri(name, GL_TEXTURE_MAX_ANISOTROPY_EXT, sampler.maxAnisotropy);
    }

    const glm::vec4 border = sampler.borderValue();
    if (slot.number == raster::FormatInfo::Number::Float) {
        glSamplerParameterfv(name, GL_TEXTURE_BORDER_COLOR, glm::value_ptr(border));
    } else {
        const glm::ivec4 integers = glm::vec<4, std::int64_t>(border);
        glSamplerParameterIiv(name, GL_TEXTURE_BORDER_COLOR, glm::value_ptr(integers));
    }
}

// OpenGL keeps the range of mip levels and the swizzle in the texture, and not in the sampler.
void configureTexture(const GlTexture& texture, const Sampler& sampler, const SamplerSlot& slot) {
    texture.bind(sampler.baseLevel, sampler.lastLevel());
    const GLenum target = targetOf(slot.kind);
    if (slot.kind == raster::TextureKind::Buffer) {
        return;
    }
    std::array<GLint, 4> swizzle{};
    std::ranges::transform(sampler.swizzle, swizzle.begin(), [](raster::Swizzle from) {
        return std::array{GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO, GL_ONE}.at(
            static_cast<int>(from));
    });
    glTexParameteriv(target, GL_TEXTURE_SWIZZLE_RGBA, swizzle.data());
    if (const bool readsStencil = slot.number == raster::FormatInfo::Number::Uint;
        raster::infoOf(sampler.texture->format()).hasStencil() &&
        (readsStencil || epoxy_has_gl_extension("GL_ARB_stencil_texturing"))) {
        needExtension("GL_ARB_stencil_texturing", "read stencil values from a texture");
        glTexParameteri(target, GL_DEPTH_STENCIL_TEXTURE_MODE,
                        readsStencil ? GL_STENCIL_INDEX : GL_DEPTH_COMPONENT);
    }
}

// OpenGL 3.3 has one switch for all of a draw's cube maps, and one range of levels and one swizzle
// for each texture.
void checkAgreement(std::span<const Sampler> samplers) {
    for (const Sampler& first : samplers) {
        for (const Sampler& second : samplers) {
            if (first.texture == second.texture &&
                (first.baseLevel != second.baseLevel || first.lastLevel() != second.lastLevel() ||
                 first.swizzle != second.swizzle)) {
                throw raster::Error(
                    "OpenGL 3.3 cannot read one texture with two swizzles or two ranges of mip "
                    "levels in one draw");
            }
            if (first.isSeamless && !second.isSeamless && second.texture->isCube() &&
                second.texture->size().width > 1) {
                throw raster::Error(
                    "OpenGL 3.3 cannot read both seamless and other cube maps in one draw; make "
                    "them all seamless, or none");
            }
        }
    }
}

}  // namespace

void TextureUnits::bind(std::span<const Sampler> samplers, std::span<const SamplerSlot> slots,
                        TextureStore& textures) {
    checkAgreement(samplers);
    (std::ranges::any_of(samplers, &Sampler::isSeamless) ? glEnable
                                                         : glDisable)(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    for (GLuint unit = 0; unit < samplers.size(); ++unit) {
        // A driver may lack anisotropic filtering, so that is turned off again by starting anew.
        samplers_.resize(std::max<std::size_t>(samplers_.size(), unit + 1));
        auto& [object, wasAnisotropic] = samplers_[unit];
        if (std::exchange(wasAnisotropic, samplers[unit].maxAnisotropy > 1) || !object) {
            object.emplace(
                GlObject::generate(glGenSamplers, [](GLuint name) { glDeleteSamplers(1, &name); }));
        }
        glActiveTexture(GL_TEXTURE0 + unit);
        configureTexture(textures.toRead(samplers[unit].texture), samplers[unit], slots[unit]);
        configureSampler(object->name(), samplers[unit], slots[unit]);
        glBindSampler(unit, object->name());
    }
}

}  // namespace glcheck
