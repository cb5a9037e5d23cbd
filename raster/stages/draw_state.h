// What a draw's settings come to, given its kind of primitive and the pass that it is in.
#pragma once

#include <glm/common.hpp>

#include "raster/math/color_write.h"
#include "raster/math/screen.h"
#include "raster/render_pass.h"

namespace raster {

// Returns the kind of primitive that leaves the geometry shader, or that the mesh has.
inline Primitive primitiveOf(const DrawCall& draw) {
    const auto& geometry = draw.shader.program->geometry;
    return geometry ? geometry->output : draw.mesh->primitive();
}

// Returns the kind that reaches the rasterizer, once the polygon mode has been applied.
inline Primitive rasterizedAs(const DrawCall& draw) {
    const Primitive kind = primitiveOf(draw);
    return kind != Primitive::Triangle || draw.polygonMode == PolygonMode::Fill ? kind
           : draw.polygonMode == PolygonMode::Line                              ? Primitive::Line
                                                                                : Primitive::Point;
}

// A draw's primitives are numbered through all of its instances, one instance after another.
inline std::size_t primitiveCountOf(const DrawCall& draw) {
    return draw.mesh->primitiveCount() * draw.instances.count;
}

inline bool cullsFacing(const DrawCall& draw, Winding winding) {
    return draw.cull == (winding == draw.frontFace ? Cull::Front : Cull::Back);
}

// Returns whether triangle setup drops triangles that have this winding on the screen. OpenGL never
// culls a line or a point, although we draw those as triangles too.
inline bool culls(const DrawCall& draw, Winding winding) {
    return cullsFacing(draw, winding) && rasterizedAs(draw) == Primitive::Triangle;
}

// Returns the draw's depth state, without the polygon offset if it draws lines or points. Its step
// offset counts the steps of a 24-bit buffer.
inline DepthState depthStateOf(const DrawCall& draw, const RenderPass& pass) {
    DepthState state = draw.depth;
    state.stepOffset *= pass.depth.format == TexelFormat::Depth16 ? 256 : 1;
    if (rasterizedAs(draw) != Primitive::Triangle) {
        state.slopeOffset = state.stepOffset = 0;
    }
    return state;
}

inline Viewport viewportOf(const DrawCall& draw, const RenderPass& pass) {
    const PixelRect rect =
        draw.viewport.value_or(PixelRect{0, 0, pass.size.width, pass.size.height});
    return {{rect.width, rect.height}, {rect.x, rect.y}, draw.depth.atNear, draw.depth.atFar};
}

// The scissor test (OpenGL 3.3 core, 4.1.2) keeps the pixels in this rectangle, which may be empty.
// The clipper leaves the viewport's sides to it as well.
inline Scissor scissorOf(const DrawCall& draw, const RenderPass& pass) {
    Scissor scissor = Scissor::allOf(pass.size);
    for (const std::optional<PixelRect>& rect : {draw.viewport, draw.scissor}) {
        if (rect) {
            scissor = scissor.within(
                {{rect->x, rect->y}, {rect->x + rect->width - 1, rect->y + rect->height - 1}});
        }
    }
    return scissor;
}

// Returns a bit for each element of gl_ClipDistance that is both written and turned on.
inline unsigned clipDistancesOf(const DrawCall& draw) {
    return draw.clipDistances & ((1U << draw.shader.program->clipDistanceCount) - 1);
}

inline bool usesStencil(const DrawCall& draw, const RenderPass& pass) {
    return draw.stencil && infoOf(pass.depth.format).hasStencil();
}

inline bool usesAlphaToCoverage(const DrawCall& draw, const RenderPass& pass) {
    return draw.alphaToCoverage && pass.samples > 1 &&
           draw.shader.program->colorTypes[0] == FormatInfo::Number::Float;
}

// Returns a bit for each of a pixel's samples that the draw may cover.
inline unsigned sampleMaskOf(const DrawCall& draw, const RenderPass& pass) {
    return pass.samples == 1 ? 1 : draw.sampleMask & ((1U << pass.samples) - 1);
}

// Returns whether the fragment shader must run before we can know which samples a fragment writes.
inline bool shaderDecidesCoverage(const DrawCall& draw, const RenderPass& pass) {
    return draw.shader.program->decidesVisibility() || usesAlphaToCoverage(draw, pass);
}

inline std::optional<BlendState> blendStateOf(const DrawCall& draw) {
    if (draw.blendState || draw.blend == Blend::None) {
        return draw.blendState;
    }
    // Alpha builds up in this way so that what was opaque stays opaque.
    const BlendFactor kept =
        draw.blend == Blend::Alpha ? BlendFactor::OneMinusSourceAlpha : BlendFactor::One;
    return BlendState{{BlendFactor::SourceAlpha, kept}, {BlendFactor::One, kept}};
}

inline ColorWrite colorWriteOf(const DrawCall& draw, const RenderPass& pass, int target) {
    const FormatInfo& format = infoOf(pass.colorBuffers[target].format);
    const bool isGiven = (draw.shader.program->colorsWritten >> target & 1) != 0;
    const std::optional<BlendState> blend = blendStateOf(draw);
    const bool blends = blend && (blend->targets >> target & 1) != 0 && !format.isInteger();
    return {&format,
            isGiven ? draw.colorMasks[target].bits() & ((1U << format.channelCount()) - 1) : 0,
            blends ? blend : std::nullopt};
}

// Changes a draw so that its first colour is stored just as its shader gives it.
inline void replaceFirstColor(DrawCall& draw) {
    draw.blend = Blend::None;
    draw.blendState.reset();
    draw.colorMasks[0] = {};
}

// These return whether a fragment that the draw writes leaves no trace of the colour under it, in
// one colour target or in all of them.
inline bool hidesWhatIsUnder(const DrawCall& draw, const RenderPass& pass, int target) {
    const ColorWrite write = colorWriteOf(draw, pass, target);
    return !write.blend && write.channels + 1 == 1U << write.format->channelCount();
}
inline bool hidesWhatIsUnder(const DrawCall& draw, const RenderPass& pass) {
    for (int target = 0; target < pass.colorCount; ++target) {
        if (!hidesWhatIsUnder(draw, pass, target)) {
            return false;
        }
    }
    return true;
}

}  // namespace raster
