// The settings of the pipeline's fixed-function stages. Each draw has its own, and each default is
// OpenGL's.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec4.hpp>
#include <string_view>

#include "raster/texture.h"

namespace raster {

// A rectangle of pixels. As in OpenGL, x and y count from the target's bottom left corner.
struct PixelRect {
    int x = 0, y = 0, width = 0, height = 0;

    bool operator==(const PixelRect&) const = default;
};

enum class Cull { None, Back, Front };
inline constexpr std::array<std::string_view, 3> cullNames{"none", "back", "front"};

// The order of a triangle's corners on the screen.
enum class Winding { CounterClockwise, Clockwise };

// Whether a triangle is filled, or only its edges or its corners are drawn.
enum class PolygonMode { Fill, Line, Point };

// Which of a primitive's vertices gives a flat varying its value.
enum class ProvokingVertex { Last, First };

struct DepthState {
    // A fragment passes if `fragmentDepth test storedDepth` holds. With Less, the first of two
    // fragments at the same depth stays.
    Compare test = Compare::Less;
    bool write = true;

    // OpenGL's polygon offset, which prevents z-fighting. A filled triangle's depth is increased by
    // slopeOffset times its greatest change from one pixel to the next, plus stepOffset times the
    // depth buffer's resolution.
    float slopeOffset = 0, stepOffset = 0;

    // The depth range: the depths that the near plane and the far plane get, each from 0 to 1.
    float atNear = 0, atFar = 1;
    // With depth clamping, nothing is clipped at those planes, and depths are clamped to the range.
    bool clamps = false;

    bool operator==(const DepthState&) const = default;
};

// What happens to a sample's stencil value. Increment and Decrement stop at 255 and 0.
enum class StencilOp : std::uint8_t {
    Keep,
    Zero,
    Replace,
    Increment,
    Decrement,
    Invert,
    IncrementWrap,
    DecrementWrap
};
inline constexpr std::array<std::string_view, 8> stencilOpNames{
    "keep",      "zero",   "replace",        "increment",
    "decrement", "invert", "increment-wrap", "decrement-wrap"};

struct StencilFace {
    // A fragment passes if `(reference & readMask) test (stored & readMask)` holds.
    Compare test = Compare::Always;
    std::uint8_t reference = 0;
    // These apply if the stencil test fails, if only the depth test fails, and if both pass.
    StencilOp onFail = StencilOp::Keep, onDepthFail = StencilOp::Keep, onPass = StencilOp::Keep;
    std::uint8_t readMask = 255, writeMask = 255;
};

// Lines and points count as front faces.
struct StencilState {
    StencilFace front{}, back = front;
};

// The three usual ways to combine a fragment's colour with the one that is already in the
// framebuffer. BlendState has all the others.
enum class Blend {
    None,   // new
    Alpha,  // new × alpha + old × (1 − alpha)
    Add,    // new × alpha + old
};
inline constexpr std::array<std::string_view, 3> blendNames{"none", "alpha", "add"};

// The source is the fragment's colour, and the destination is the stored one. Source1 is the
// shader's second colour, which it declares with `index = 1`. Each factor with an odd number is one
// minus the factor before it.
enum class BlendFactor : std::uint8_t {
    Zero,
    One,
    SourceColor,
    OneMinusSourceColor,
    SourceAlpha,
    OneMinusSourceAlpha,
    DestinationColor,
    OneMinusDestinationColor,
    DestinationAlpha,
    OneMinusDestinationAlpha,
    ConstantColor,
    OneMinusConstantColor,
    ConstantAlpha,
    OneMinusConstantAlpha,
    Source1Color,
    OneMinusSource1Color,
    Source1Alpha,
    OneMinusSource1Alpha,
    SourceAlphaSaturate,
};
inline constexpr std::array<std::string_view, 19> blendFactorNames{"zero",
                                                                   "one",
                                                                   "src-color",
                                                                   "one-minus-src-color",
                                                                   "src-alpha",
                                                                   "one-minus-src-alpha",
                                                                   "dst-color",
                                                                   "one-minus-dst-color",
                                                                   "dst-alpha",
                                                                   "one-minus-dst-alpha",
                                                                   "constant-color",
                                                                   "one-minus-constant-color",
                                                                   "constant-alpha",
                                                                   "one-minus-constant-alpha",
                                                                   "src1-color",
                                                                   "one-minus-src1-color",
                                                                   "src1-alpha",
                                                                   "one-minus-src1-alpha",
                                                                   "src-alpha-saturate"};

// Min and Max ignore the factors.
enum class BlendEquation : std::uint8_t { Add, Subtract, ReverseSubtract, Min, Max };
inline constexpr std::array<std::string_view, 5> blendEquationNames{
    "add", "subtract", "reverse-subtract", "min", "max"};

// result = equation(source × sourceFactor, destination × destinationFactor)
struct BlendFunction {
    BlendFactor source = BlendFactor::One, destination = BlendFactor::Zero;
    BlendEquation equation = BlendEquation::Add;
};

// A target of integers is never blended.
struct BlendState {
    BlendFunction color{}, alpha = color;
    glm::vec4 constant{0};
    std::uint8_t targets = 255;  // Bit i is set if colour target i is blended.

    bool readsSecondColor() const {
        const auto reads = [](BlendFactor factor) {
            return factor >= BlendFactor::Source1Color &&
                   factor <= BlendFactor::OneMinusSource1Alpha;
        };
        return reads(color.source) || reads(color.destination) || reads(alpha.source) ||
               reads(alpha.destination);
    }
};

// The channels of a colour target that a draw may change.
struct ColorMask {
    bool red : 1 = true, green : 1 = true, blue : 1 = true, alpha : 1 = true;

    // Red is the lowest bit of the result.
    unsigned bits() const {
        return (red ? 1U : 0) | (green ? 2 : 0) | (blue ? 4 : 0) | (alpha ? 8 : 0);
    }
};
inline constexpr ColorMask noChannels{false, false, false, false};

}  // namespace raster
