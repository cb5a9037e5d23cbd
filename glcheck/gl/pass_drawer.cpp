#include "glcheck/gl/pass_drawer.h"

#include <fmt/core.h>

#include <numeric>

#include "glcheck/gl/draw_state.h"
#include "glcheck/gl/formats.h"
#include "raster/error.h"

namespace glcheck {

using namespace raster;

void PassDrawer::startFrame() {
    meshes_.dropUnused();
    programs_.dropUnused();
    buffers_.dropUnused();
    textures_.startFrame();
    glDisable(GL_DITHER);
    glEnable(GL_DEPTH_TEST);
}

// A colour target always gets a depth buffer too. Without one, the llvmpipe driver would switch to
// an entirely different rasterizer.
const GlTexture& PassDrawer::textureOf(const PassBuffer& buffer, const RenderPass& pass) {
    if (buffer.texture) {
        return textures_.toDraw(*buffer.texture, !buffer.isKept());
    }
    const bool isMultisampled = pass.samples > 1;
    if (!pass.layer) {
        return textures_.scratch(
            {pass.size, buffer.format,
             isMultisampled ? TextureKind::Multisample : TextureKind::Texture2D});
    }
    // The attachments of a layered framebuffer must all be of one kind.
    const PassBuffer& first = pass.colorBuffers[0];
    const TextureKind kind = first.texture->kind();
    return textures_.scratch({pass.size, buffer.format,
                              kind == TextureKind::Texture3D ? TextureKind::Array2D : kind,
                              first.texture->layerCount(first.level)});
}

GlObject PassDrawer::framebufferOf(const RenderPass& pass) {
    GlObject framebuffer = boundFramebuffer();
    pass.forEachBuffer([&](const PassBuffer& buffer, int index) {
        textureOf(buffer, pass)
            .attach(GL_FRAMEBUFFER, index, buffer.level, pass.layer ? allLayers : buffer.layer);
    });
    std::array<GLenum, maxColorTargets> targets{};
    std::iota(targets.begin(), targets.end(), GL_COLOR_ATTACHMENT0);
    glDrawBuffers(pass.colorCount, targets.data());
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        glGetError();  // This clears the error, so that the next frame does not report it again.
        throw Error(fmt::format(
            "the OpenGL driver cannot draw {}x{}{}", pass.size.width, pass.size.height,
            pass.samples > 1         ? " with 4 samples; try --set image.samples=1"
            : pass.source != nullptr ? fmt::format(" in the formats of pass {}", pass.number)
                                     : "; use a smaller size"));
    }
    return framebuffer;
}

void PassDrawer::draw(const RenderPass& pass) {
    // The driver draws all of a layered pass, and all of a mip level, at once.
    const bool fillsMipLevel = pass.source != nullptr && pass.source->fillsMipLevel;
    const PassBuffer& first = pass.colorBuffers[0];
    if (pass.layer.value_or(fillsMipLevel ? first.layer : 0) > 0) {
        return;
    }
    if (fillsMipLevel) {
        textureOf(first, pass).bind(first.level - 1, first.level);
        return glGenerateMipmap(targetOf(first.texture->kind()));
    }
    const GlObject framebuffer = framebufferOf(pass);
    pass.forEachBuffer([&](const PassBuffer& buffer, int index) {
        clearAttachment(buffer.format, index, buffer.clear, buffer.clearStencil);
    });
    if (pass.source != nullptr && pass.source->blit) {
        return blit(*pass.source->blit);
    }

    // Mesa 22.3 loses a change of framebuffer that is followed by a clear, and softpipe then
    // computes gl_FragCoord from the old height. Binding the framebuffer again repeats the change.
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());

    DrawState state;
    for (const DrawCall& draw : pass.draws) {
        const GlProgram& program = programs_.get(
            draw.shader.program, [](const auto& source) { return GlProgram(source); });
        program.use(draw.shader, units_, textures_);
        state.set(draw, pass);
        meshes_.get(draw.mesh, [](const auto& source) { return GlMesh(source); })
            .draw(draw, program.inputs(), buffers_);
    }
}

void PassDrawer::blit(const Blit& blit) {
    const GlTexture& source = textures_.toRead(blit.from.texture);
    const GlObject framebuffer = boundFramebuffer(GL_READ_FRAMEBUFFER);
    source.attach(GL_READ_FRAMEBUFFER, 0, blit.from.level, blit.from.layer);
    const auto wholeOf = [](const Attachment& image) {
        return PixelRect{0, 0, image.texture->size(image.level).width,
                         image.texture->size(image.level).height};
    };
    const PixelRect from = blit.source.value_or(wholeOf(blit.from)),
                    to = blit.destination.value_or(wholeOf(blit.to));
    const FormatInfo& format = infoOf(source.layout().format);
    const GLbitfield buffers =
        !format.isDepth
            ? GL_COLOR_BUFFER_BIT
            : (blit.copiesDepth ? GL_DEPTH_BUFFER_BIT : 0) |
                  (blit.copiesStencil && format.hasStencil() ? GL_STENCIL_BUFFER_BIT : 0);
    glBlitFramebuffer(from.x, from.y, from.x + from.width, from.y + from.height, to.x, to.y,
                      to.x + to.width, to.y + to.height, buffers,
                      blit.filter == Filter::Linear ? GL_LINEAR : GL_NEAREST);
}

const GlTexture& PassDrawer::resolvedColorsOf(const RenderPass& pass) {
    const GlTexture& drawn = textureOf(pass.colorBuffers[0], pass);
    if (pass.samples == 1) {
        return drawn;
    }
    const GlTexture& resolved = textures_.scratch({pass.size, pass.colorBuffers[0].format});
    const GlObject from = boundFramebuffer(GL_READ_FRAMEBUFFER),
                   to = boundFramebuffer(GL_DRAW_FRAMEBUFFER);
    drawn.attach(GL_READ_FRAMEBUFFER, 0, 0, 0);
    resolved.attach(GL_DRAW_FRAMEBUFFER, 0, 0, 0);
    glDisable(GL_SCISSOR_TEST);
    const auto [width, height] = pass.size;
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return resolved;
}

}  // namespace glcheck
