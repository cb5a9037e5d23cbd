#include "glcheck/gl/draw_state.h"

#include <algorithm>
#include <utility>

#include "glcheck/gl/object.h"

namespace glcheck {
namespace {

using raster::DrawCall;
using raster::RenderPass;

// The tables in this file are indexed by the values of our enums.
template <class Enum, std::size_t Count>
GLenum lookUp(const int (&table)[Count], Enum value) {
    return table[static_cast<int>(value)];
}

void enableIf(bool isOn, GLenum capability) {
    (isOn ? glEnable : glDisable)(capability);
}

void setCommonState(const DrawCall& draw) {
    enableIf(draw.cull != raster::Cull::None, GL_CULL_FACE);
    glCullFace(draw.cull == raster::Cull::Front ? GL_FRONT : GL_BACK);
    glFrontFace(draw.frontFace == raster::Winding::Clockwise ? GL_CW : GL_CCW);

    enableIf(draw.blend != raster::Blend::None, GL_BLEND);
    const GLenum kept = draw.blend == raster::Blend::Alpha ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE;
    glBlendFuncSeparate(GL_SRC_ALPHA, kept, GL_ONE, kept);

    glDepthFunc(GL_NEVER + static_cast<int>(draw.depth.test));
    glDepthMask(draw.depth.write ? GL_TRUE : GL_FALSE);
    enableIf(draw.depth.slopeOffset != 0 || draw.depth.stepOffset != 0, GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(draw.depth.slopeOffset, draw.depth.stepOffset);
    glLineWidth(draw.lineWidth);
    glPointSize(draw.pointSize);
}

void setBlending(const DrawCall& draw, const RenderPass& pass) {
    constexpr int equations[] = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN,
                                 GL_MAX};
    constexpr int factors[] = {GL_ZERO,
                               GL_ONE,
                               GL_SRC_COLOR,
                               GL_ONE_MINUS_SRC_COLOR,
                               GL_SRC_ALPHA,
                               GL_ONE_MINUS_SRC_ALPHA,
                               GL_DST_COLOR,
                               GL_ONE_MINUS_DST_COLOR,
                               GL_DST_ALPHA,
                               GL_ONE_MINUS_DST_ALPHA,
                               GL_CONSTANT_COLOR,
                               GL_ONE_MINUS_CONSTANT_COLOR,
                               GL_CONSTANT_ALPHA,
                               GL_ONE_MINUS_CONSTANT_ALPHA,
                               GL_SRC1_COLOR,
                               GL_ONE_MINUS_SRC1_COLOR,
                               GL_SRC1_ALPHA,
                               GL_ONE_MINUS_SRC1_ALPHA,
                               GL_SRC_ALPHA_SATURATE};
    const auto [color, alpha, constant, targets] = draw.blendState.value_or(raster::BlendState());
    glBlendEquationSeparate(lookUp(equations, color.equation), lookUp(equations, alpha.equation));
    if (draw.blendState) {
        glBlendFuncSeparate(lookUp(factors, color.source), lookUp(factors, color.destination),
                            lookUp(factors, alpha.source), lookUp(factors, alpha.destination));
        glBlendColor(constant.r, constant.g, constant.b, constant.a);
    }
    for (int target = 0; target < pass.colorCount; ++target) {
        if (draw.blendState) {
            ((targets >> target & 1) != 0 ? glEnablei : glDisablei)(GL_BLEND, target);
        }
        // OpenGL leaves a target undefined if the shader gives it nothing, so it is masked.
        const raster::ColorMask mask = (draw.shader.program->colorsWritten >> target & 1) != 0
                                           ? draw.colorMasks[target]
                                           : raster::noChannels;
        glColorMaski(target, mask.red, mask.green, mask.blue, mask.alpha);
    }
}

void setStencil(GLenum side, const raster::StencilFace& face) {
    constexpr int ops[] = {GL_KEEP, GL_ZERO,   GL_REPLACE,   GL_INCR,
                           GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
    glStencilFuncSeparate(side, GL_NEVER + static_cast<int>(face.test), face.reference,
                          face.readMask);
    glStencilOpSeparate(side, lookUp(ops, face.onFail), lookUp(ops, face.onDepthFail),
                        lookUp(ops, face.onPass));
    glStencilMaskSeparate(side, face.writeMask);
}

void setRareState(const DrawCall& draw, const RenderPass& pass) {
    const raster::detail::Program& program = *draw.shader.program;
    const raster::PixelRect whole{0, 0, pass.size.width, pass.size.height};
    const raster::PixelRect viewport = draw.viewport.value_or(whole),
                            scissor = draw.scissor.value_or(whole);
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    enableIf(draw.scissor.has_value(), GL_SCISSOR_TEST);
    glScissor(scissor.x, scissor.y, scissor.width, scissor.height);
    glDepthRange(draw.depth.atNear, draw.depth.atFar);
    enableIf(draw.depth.clamps, GL_DEPTH_CLAMP);

    enableIf(draw.stencil.has_value(), GL_STENCIL_TEST);
    if (draw.stencil) {
        setStencil(GL_FRONT, draw.stencil->front);
        setStencil(GL_BACK, draw.stencil->back);
    }
    setBlending(draw, pass);
    enableIf(draw.alphaToCoverage && pass.samples > 1, GL_SAMPLE_ALPHA_TO_COVERAGE);
    enableIf(draw.sampleMask != 255 && pass.samples > 1, GL_SAMPLE_MASK);
    glSampleMaski(0, draw.sampleMask);

    glPolygonMode(GL_FRONT_AND_BACK, lookUp({GL_FILL, GL_LINE, GL_POINT}, draw.polygonMode));
    glProvokingVertex(
        lookUp({GL_LAST_VERTEX_CONVENTION, GL_FIRST_VERTEX_CONVENTION}, draw.provokingVertex));
    enableIf(draw.shaderSetsPointSize && program.writesPointSize, GL_PROGRAM_POINT_SIZE);
    for (int i = 0; i < raster::maxClipDistances; ++i) {
        enableIf(i < program.clipDistanceCount && (draw.clipDistances >> i & 1) != 0,
                 GL_CLIP_DISTANCE0 + i);
    }
}

bool hasOnlyCommonState(const DrawCall& draw, const RenderPass& pass) {
    const raster::detail::Program& program = *draw.shader.program;
    return !draw.viewport && !draw.scissor && !draw.stencil && !draw.blendState &&
           !draw.depth.clamps && draw.depth.atNear == 0 && draw.depth.atFar == 1 &&
           !draw.alphaToCoverage && draw.sampleMask == 255 &&
           draw.polygonMode == raster::PolygonMode::Fill &&
           draw.provokingVertex == raster::ProvokingVertex::Last && !program.writesPointSize &&
           program.clipDistanceCount == 0 && pass.colorCount <= 1 &&
           draw.colorMasks[0].bits() == 0b1111;
}

}  // namespace

void DrawState::set(const DrawCall& draw, const RenderPass& pass) {
    setCommonState(draw);
    const bool wasPlain = std::exchange(isPlain_, hasOnlyCommonState(draw, pass));
    if (!wasPlain || !isPlain_) {
        setRareState(draw, pass);
    }
}

}  // namespace glcheck
