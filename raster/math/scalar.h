// The pipeline's arithmetic on one float at a time. lanes-inl.h has the same for SIMD vectors.
//
// Each of the two files defines a type `Float` and the same few operations, all of which IEEE 754
// specifies to the last bit. The formulas are written once, in terms of those operations, and both
// files include them. That is why the fast renderer gives the reference's bytes on any CPU.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <limits>

#include "raster/frame.h"
#include "raster/math/color_write.h"
#include "raster/math/screen.h"

// Formulas are always inlined, so that a SIMD vector is never passed through memory.
#define RASTER_INLINE [[gnu::always_inline]] inline

namespace raster::math {

using Float = float;
using Int = std::int32_t;
using Bits = std::uint32_t;
using Mask = bool;

inline constexpr int laneCount = 1;

RASTER_INLINE Float splat(float value) {
    return value;
}
RASTER_INLINE Bits splatBits(std::uint32_t value) {
    return value;
}
RASTER_INLINE Bits bitsOf(Float value) {
    return std::bit_cast<Bits>(value);
}

RASTER_INLINE Int splatInt(std::int32_t value) {
    return value;
}
RASTER_INLINE Int asInt(Bits bits) {
    return static_cast<Int>(bits);
}
RASTER_INLINE Float fromBits(Int bits) {
    return std::bit_cast<Float>(bits);
}
RASTER_INLINE Int toInt(Float value) {
    return static_cast<Int>(value);
}
RASTER_INLINE Float load(const float* from) {
    return *from;
}
RASTER_INLINE void store(Float value, float* to) {
    *to = value;
}
RASTER_INLINE Int load(const std::int32_t* from) {
    return *from;
}
RASTER_INLINE void store(Int value, std::int32_t* to) {
    *to = value;
}
RASTER_INLINE void loadPairs(const std::int32_t* from, Int& first, Int& second) {
    first = from[0];
    second = from[1];
}
RASTER_INLINE Int lookUp(const std::array<std::int32_t, 16>& table, Int index) {
    return table[index];
}
RASTER_INLINE Int gather(const std::int32_t* from, Int index) {
    return from[index];
}
RASTER_INLINE bool all(Mask mask) {
    return mask;
}
RASTER_INLINE bool any(Mask mask) {
    return mask;
}

template <class Choice>
RASTER_INLINE Choice select(Mask mask, Choice ifTrue, Choice ifFalse) {
    return mask ? ifTrue : ifFalse;
}

template <int Index>
RASTER_INLINE Float byteOf(Int word) {
    return static_cast<Float>(word >> 8 * Index & 0xff);
}

template <int Count, class Word>
RASTER_INLINE Word shiftLeft(Word word) {
    return word << Count;
}

template <int Count>
RASTER_INLINE Int shiftRight(Int value) {
    return value >> Count;
}

RASTER_INLINE Int shiftRightBy(Int value, Int count) {
    return value >> count;
}

// These treat an Int as two signed 16-bit halves, and work on both at once. A half stands for a
// fraction from -1 to 1, in steps of 2⁻¹⁵, and a product is rounded to the nearest step.
template <class Operation>
RASTER_INLINE Int eachHalf(Int a, Int b, Operation operation) {
    const Bits low = operation(static_cast<std::int16_t>(a), static_cast<std::int16_t>(b));
    return asInt((low & 0xffff) | static_cast<Bits>(operation(a >> 16, b >> 16)) << 16);
}
RASTER_INLINE Int addHalves(Int a, Int b) {
    return eachHalf(a, b, [](int x, int y) { return x + y; });
}
RASTER_INLINE Int subtractHalves(Int a, Int b) {
    return eachHalf(a, b, [](int x, int y) { return x - y; });
}
RASTER_INLINE Int multiplyHalves(Int a, Int b) {
    return eachHalf(a, b, [](int x, int y) { return (x * y + 0x4000) >> 15; });
}
RASTER_INLINE Int maxHalves(Int a, Int b) {
    return eachHalf(a, b, [](int x, int y) { return std::max(x, y); });
}
// These two take each half's high byte, or copy the low half to both.
RASTER_INLINE Int highBytes(Int halves) {
    return halves >> 8 & 0xff00ff;
}
RASTER_INLINE Int bothHalves(Int halves) {
    return asInt((halves & 0xffffU) * 0x10001U);
}
RASTER_INLINE Float toFloat(Int value) {
    return static_cast<Float>(value);
}

// fma() returns a × b + c, and fnma() returns c − a × b. Each rounds only once.
RASTER_INLINE Float fma(Float a, Float b, Float c) {
    return std::fma(a, b, c);
}
RASTER_INLINE Float fnma(Float a, Float b, Float c) {
    return std::fma(-a, b, c);
}

// min() and max() both return `b` if `a` is NaN.
RASTER_INLINE Float min(Float a, Float b) {
    return a < b ? a : b;
}
RASTER_INLINE Float max(Float a, Float b) {
    return a > b ? a : b;
}

RASTER_INLINE Int clampInt(Int value, std::int32_t least, std::int32_t greatest) {
    return std::clamp(value, least, greatest);
}
RASTER_INLINE Int minInt(Int a, Int b) {
    return std::min(a, b);
}
RASTER_INLINE Int maxInt(Int a, Int b) {
    return std::max(a, b);
}
RASTER_INLINE Int minUnsigned(Int a, Int b) {
    return asInt(std::min(static_cast<Bits>(a), static_cast<Bits>(b)));
}
RASTER_INLINE Bits atMost(Bits value, std::uint32_t greatest) {
    return std::min(value, greatest);
}

RASTER_INLINE Float sqrt(Float value) {
    return std::sqrt(value);
}
RASTER_INLINE Float floor(Float value) {
    return std::floor(value);
}
RASTER_INLINE Float roundToEven(Float value) {
    return std::nearbyint(value);
}

RASTER_INLINE Int nearestInt(Float value) {
    return toInt(roundToEven(value));
}

// Packs four values into one word, with `a` in the lowest byte. Each is clamped to [0, 255] and
// rounded to nearest even, and NaN gives 0.
RASTER_INLINE Int packBytes(Float a, Float b, Float c, Float d) {
    // A float of 2²³ or more has no fraction bits, so adding 2²³ rounds the value and leaves it in
    // the sum's lowest byte.
    const auto byte = [](Float scaled) {
        return bitsOf(min(max(scaled, 0), 255) + 0x1p23f) & 0xff;
    };
    return asInt(byte(a) | byte(b) << 8 | byte(c) << 16 | byte(d) << 24);
}

#include "raster/math/vector-inl.h"
// The pipeline's formulas use the vector types above, so they must be included after them.
#include "raster/math/pipeline-inl.h"
// The colour conversions come next.
#include "raster/math/color-inl.h"
// Rounding to a format uses those.
#include "raster/math/texel-inl.h"
// Blending uses both.
#include "raster/math/blend-inl.h"

inline Vec3 fromGlm(glm::vec3 v) {
    return {v.x, v.y, v.z};
}
inline Vec4 fromGlm(glm::vec4 v) {
    return {v.x, v.y, v.z, v.w};
}
inline glm::vec3 toGlm(Vec3 v) {
    return {v.x, v.y, v.z};
}
inline glm::vec4 toGlm(Vec4 v) {
    return {v.x, v.y, v.z, v.w};
}

}  // namespace raster::math
