#include "glcheck/preload/draw_state.h"

#include "glcheck/preload/query.h"

namespace glcheck::preload {
namespace {

using namespace raster;

// A core context answers "off" for the switches that it does not have.
void refuseOtherState(const TargetTraits& target) {
    for (const auto& [capability, words] : std::initializer_list<std::pair<GLenum, const char*>>{
             {GL_COLOR_LOGIC_OP, "a logic operation"},
             {GL_LINE_SMOOTH, "smooth lines"},
             {GL_POINT_SMOOTH, "smooth points"},
             {GL_POLYGON_SMOOTH, "smooth polygons"},
             {GL_LINE_STIPPLE, "a line stipple"},
             {GL_POLYGON_STIPPLE, "a polygon stipple"},
             {GL_VERTEX_PROGRAM_TWO_SIDE, "two-sided vertex colours"},
             {GL_DEPTH_BOUNDS_TEST_EXT, "the depth bounds test"}}) {
        refuseIf(isOn(capability), std::string("uses ") + words);
    }
    refuseIf(isOn(GL_ALPHA_TEST) && integerOf(GL_ALPHA_TEST_FUNC) != GL_ALWAYS,
             "uses the fixed-function alpha test");
    refuseIf(integerOf(GL_CLIP_ORIGIN) == GL_UPPER_LEFT ||
                 integerOf(GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE,
             "uses glClipControl");
    refuseIf(integerOf(GL_TRANSFORM_FEEDBACK_ACTIVE) != 0 &&
                 integerOf(GL_TRANSFORM_FEEDBACK_PAUSED) == 0,
             "uses transform feedback");
    refuseIf(isOn(GL_RASTERIZER_DISCARD),
             "has the rasterizer switched off, as for transform feedback");
    if (target.samples > 1) {
        refuseIf(!isOn(GL_MULTISAMPLE),
                 "has multisampling switched off in a target with several samples");
        refuseIf(
            isOn(GL_SAMPLE_SHADING) || isOn(GL_SAMPLE_COVERAGE) || isOn(GL_SAMPLE_ALPHA_TO_ONE),
            "uses sample shading, glSampleCoverage or alpha to one");
    }
}

Compare compareOf(GLenum name) {
    return static_cast<Compare>((integerOf(name) - GL_NEVER) & 7);
}

PixelRect rectOf(GLenum name) {
    const auto [x, y, width, height] = ask<GLint, 4>(glGetIntegerv, name);
    return {x, y, width, height};
}

StencilFace stencilFaceOf(bool isBack) {
    const auto pick = [&](GLenum front, GLenum back) { return isBack ? back : front; };
    const auto op = [&](GLenum front, GLenum back) {
        return enumOf<StencilOp>(
            integerOf(pick(front, back)),
            {GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP},
            "a stencil operation");
    };
    const auto mask = [&](GLenum front, GLenum back) {
        return static_cast<std::uint8_t>(integerOf(pick(front, back)));
    };
    return {compareOf(pick(GL_STENCIL_FUNC, GL_STENCIL_BACK_FUNC)),
            static_cast<std::uint8_t>(
                std::clamp(integerOf(pick(GL_STENCIL_REF, GL_STENCIL_BACK_REF)), 0, 255)),
            op(GL_STENCIL_FAIL, GL_STENCIL_BACK_FAIL),
            op(GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_FAIL),
            op(GL_STENCIL_PASS_DEPTH_PASS, GL_STENCIL_BACK_PASS_DEPTH_PASS),
            mask(GL_STENCIL_VALUE_MASK, GL_STENCIL_BACK_VALUE_MASK),
            mask(GL_STENCIL_WRITEMASK, GL_STENCIL_BACK_WRITEMASK)};
}

BlendFunction blendFunctionOf(GLint source, GLint destination, GLint equation) {
    const auto factor = [](GLint value) {
        return enumOf<BlendFactor>(
            value,
            {GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA,
             GL_ONE_MINUS_SRC_ALPHA, GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR, GL_DST_ALPHA,
             GL_ONE_MINUS_DST_ALPHA, GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR,
             GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA, GL_SRC1_COLOR, GL_ONE_MINUS_SRC1_COLOR,
             GL_SRC1_ALPHA, GL_ONE_MINUS_SRC1_ALPHA, GL_SRC_ALPHA_SATURATE},
            "a blend factor");
    };
    return {factor(source), factor(destination),
            enumOf<BlendEquation>(
                equation, {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX},
                "a blend equation")};
}

std::optional<BlendState> blendingOf(int colorCount) {
    constexpr std::array names{GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,   GL_BLEND_EQUATION_RGB,
                               GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_ALPHA};
    std::optional<std::array<GLint, names.size()>> shared;
    std::uint8_t targets = 0;
    for (int target = 0; target < colorCount; ++target) {
        if (glIsEnabledi(GL_BLEND, target) == GL_FALSE) {
            continue;
        }
        std::array<GLint, names.size()> values{};
        std::ranges::transform(names, values.begin(), [&](GLenum name) {
            return epoxy_gl_version() >= 40 ? ask(glGetIntegeri_v, name, target) : integerOf(name);
        });
        refuseIf(values != shared.value_or(values), "blends each target in another way");
        shared = values;
        targets |= 1 << target;
    }
    if (!shared) {
        return std::nullopt;
    }
    const auto& values = *shared;
    return BlendState{blendFunctionOf(values[0], values[1], values[2]),
                      blendFunctionOf(values[3], values[4], values[5]),
                      std::bit_cast<glm::vec4>(ask<float, 4>(glGetFloatv, GL_BLEND_COLOR)),
                      targets};
}

// OpenGL writes no depths while the depth test is off.
DepthState depthStateOf(const TargetTraits& target) {
    const bool tests = target.hasDepth && isOn(GL_DEPTH_TEST),
               isOffset = isOn(GL_POLYGON_OFFSET_FILL);
    const auto [atNear, atFar] = ask<float, 2>(glGetFloatv, GL_DEPTH_RANGE);
    return {tests ? compareOf(GL_DEPTH_FUNC) : Compare::Always,
            tests && integerOf(GL_DEPTH_WRITEMASK) != 0,
            isOffset ? floatOf(GL_POLYGON_OFFSET_FACTOR) : 0,
            isOffset ? floatOf(GL_POLYGON_OFFSET_UNITS) : 0,
            atNear,
            atFar,
            isOn(GL_DEPTH_CLAMP)};
}

void readRasterState(DrawCall& draw) {
    if (isOn(GL_CULL_FACE)) {
        refuseIf(integerOf(GL_CULL_FACE_MODE) == GL_FRONT_AND_BACK,
                 "culls both front and back faces");
        draw.cull = integerOf(GL_CULL_FACE_MODE) == GL_FRONT ? Cull::Front : Cull::Back;
    }
    draw.frontFace =
        integerOf(GL_FRONT_FACE) == GL_CW ? Winding::Clockwise : Winding::CounterClockwise;
    const auto [front, back] = ask<GLint, 2>(glGetIntegerv, GL_POLYGON_MODE);
    refuseIf(back != 0 && back != front,
             "has one polygon mode for front faces and another for back faces");
    draw.polygonMode = enumOf<PolygonMode>(front, {GL_FILL, GL_LINE, GL_POINT}, "a polygon mode");
    refuseIf((front == GL_LINE && isOn(GL_POLYGON_OFFSET_LINE)) ||
                 (front == GL_POINT && isOn(GL_POLYGON_OFFSET_POINT)),
             "uses a polygon offset for unfilled triangles");
    if (integerOf(GL_PROVOKING_VERTEX) == GL_FIRST_VERTEX_CONVENTION) {
        draw.provokingVertex = ProvokingVertex::First;
    }
    draw.lineWidth = std::clamp<float>(floatOf(GL_LINE_WIDTH), 1, maxWidth);
    draw.pointSize = std::clamp<float>(floatOf(GL_POINT_SIZE), 1, maxWidth);
    draw.shaderSetsPointSize = isOn(GL_PROGRAM_POINT_SIZE);
    for (int i = 0; i < maxClipDistances; ++i) {
        draw.clipDistances |= isOn(GL_CLIP_DISTANCE0 + i) ? 1 << i : 0;
    }
}

}  // namespace

DrawCall currentClearState(const TargetTraits& target) {
    DrawCall draw;
    const PixelRect scissor = rectOf(GL_SCISSOR_BOX);
    const int left = std::clamp(scissor.x, 0, target.size.width),
              bottom = std::clamp(scissor.y, 0, target.size.height);
    const auto within = [](std::int64_t end, int start, int side) {
        return static_cast<int>(std::clamp<std::int64_t>(end, start, side)) - start;
    };
    const PixelRect inside{
        left, bottom, within(std::int64_t{scissor.x} + scissor.width, left, target.size.width),
        within(std::int64_t{scissor.y} + scissor.height, bottom, target.size.height)};
    if (isOn(GL_SCISSOR_TEST) && inside != PixelRect{0, 0, target.size.width, target.size.height}) {
        draw.scissor = inside;
    }
    for (int i = 0; i < target.colorCount; ++i) {
        const auto [red, green, blue, alpha] =
            ask<GLint, 4>(glGetIntegeri_v, GL_COLOR_WRITEMASK, i);
        draw.colorMasks[i] = {red != 0, green != 0, blue != 0, alpha != 0};
    }
    draw.depth.write = integerOf(GL_DEPTH_WRITEMASK) != 0;
    draw.stencil = {{.writeMask = static_cast<std::uint8_t>(integerOf(GL_STENCIL_WRITEMASK))}};
    return draw;
}

DrawCall currentDrawState(const TargetTraits& target) {
    refuseOtherState(target);
    DrawCall draw = currentClearState(target);
    const PixelRect viewport = rectOf(GL_VIEWPORT);
    if (viewport.width == 0 || viewport.height == 0) {
        draw.scissor = PixelRect();
    } else if (viewport != PixelRect{0, 0, target.size.width, target.size.height}) {
        draw.viewport = viewport;
    }
    readRasterState(draw);
    draw.depth = depthStateOf(target);
    draw.stencil.reset();
    if (target.hasStencil && isOn(GL_STENCIL_TEST)) {
        draw.stencil = {stencilFaceOf(false), stencilFaceOf(true)};
    }
    draw.blendState = blendingOf(target.colorCount);
    draw.alphaToCoverage = isOn(GL_SAMPLE_ALPHA_TO_COVERAGE);
    draw.sampleMask = isOn(GL_SAMPLE_MASK) ? ask(glGetIntegeri_v, GL_SAMPLE_MASK_VALUE, 0) : 255;
    return draw;
}

}  // namespace glcheck::preload
