// The pipeline's arithmetic on a SIMD vector of floats. A lane is one vertex, triangle or fragment,
// like one thread of a GPU warp. scalar.h has the same operations for one float, and describes
// them.
//
// Highway, the SIMD library, includes this file once for each instruction set. That is why the
// include guard toggles.
#if defined(RASTER_MATH_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTER_MATH_LANES_INL_H
#undef RASTER_MATH_LANES_INL_H
#else
#define RASTER_MATH_LANES_INL_H
#endif

#include <hwy/highway.h>

#include "raster/math/scalar.h"

HWY_BEFORE_NAMESPACE();
namespace raster::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> floatTag;
inline constexpr hn::ScalableTag<std::int32_t> intTag;
inline constexpr hn::ScalableTag<std::uint32_t> bitsTag;

// A vector has 16 lanes with AVX-512, 8 with AVX2, 4 with NEON, and 4 or 1 in the portable
// fallback.
inline constexpr int laneCount = static_cast<int>(hn::MaxLanes(floatTag));

using Float = hn::Vec<hn::ScalableTag<float>>;
using Int = hn::Vec<hn::ScalableTag<std::int32_t>>;
using Bits = hn::Vec<hn::ScalableTag<std::uint32_t>>;
using Mask = hn::Mask<hn::ScalableTag<float>>;

RASTER_INLINE Float splat(float value) {
    return hn::Set(floatTag, value);
}
RASTER_INLINE Int splatInt(std::int32_t value) {
    return hn::Set(intTag, value);
}
RASTER_INLINE Bits splatBits(std::uint32_t value) {
    return hn::Set(bitsTag, value);
}
RASTER_INLINE Bits bitsOf(Float value) {
    return hn::BitCast(bitsTag, value);
}
RASTER_INLINE Int asInt(Bits bits) {
    return hn::BitCast(intTag, bits);
}
RASTER_INLINE Float fromBits(Int bits) {
    return hn::BitCast(floatTag, bits);
}
RASTER_INLINE Float toFloat(Int value) {
    return hn::ConvertTo(floatTag, value);
}
// Truncates towards zero. The value must fit in an int. On x86 this bypasses Highway's conversion,
// which spends four more instructions on handling values that do not fit.
RASTER_INLINE Int toInt(Float value) {
#if HWY_TARGET == HWY_AVX3
    return {_mm512_cvttps_epi32(value.raw)};
#elif HWY_TARGET == HWY_AVX2
    return {_mm256_cvttps_epi32(value.raw)};
#else
    return hn::ConvertTo(intTag, value);
#endif
}

// The addresses given to load() and store() must be aligned to the vector's size.
RASTER_INLINE Float load(const float* from) {
    return hn::Load(floatTag, from);
}
RASTER_INLINE Int load(const std::int32_t* from) {
    return hn::Load(intTag, from);
}
RASTER_INLINE void store(Float value, float* to) {
    hn::Store(value, floatTag, to);
}
RASTER_INLINE void store(Int value, std::int32_t* to) {
    hn::Store(value, intTag, to);
}

// Returns from[index] in each lane. On some CPUs, AVX2's instruction for this is slower than a load
// for each lane. `volatile` stops the compiler from extracting each index, which is slower too.
template <class Word>
RASTER_INLINE auto gather(const Word* from, Int index) {
    constexpr hn::ScalableTag<Word> tag;
#if HWY_TARGET == HWY_AVX2
    HWY_ALIGN std::int32_t stored[laneCount];
    store(index, stored);
    const auto at = [&](int lane) {
        return std::bit_cast<std::int32_t>(
            from[static_cast<const volatile std::int32_t&>(stored[lane])]);
    };
    return hn::BitCast(
        tag, Int{_mm256_setr_epi32(at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7))});
#else
    return hn::GatherIndex(tag, from, index);
#endif
}
// Returns table[index] in each lane. On x86 the table fits in registers, which is faster than a
// gather.
RASTER_INLINE Int lookUp(const std::array<std::int32_t, 16>& table, Int index) {
#if HWY_TARGET == HWY_AVX3
    return {_mm512_permutexvar_epi32(index.raw, hn::LoadU(intTag, table.data()).raw)};
#elif HWY_TARGET == HWY_AVX2
    const auto among8 = [&](int first) {
        return Int{_mm256_permutevar8x32_epi32(hn::LoadU(intTag, &table[first]).raw, index.raw)};
    };
    return hn::IfThenElse(index < splatInt(8), among8(0), among8(8));
#else
    return gather(table.data(), index);
#endif
}
RASTER_INLINE void loadPairs(const std::int32_t* from, Int& first, Int& second) {
    hn::LoadInterleaved2(intTag, from, first, second);
}
RASTER_INLINE bool all(Mask mask) {
    return hn::AllTrue(floatTag, mask);
}
RASTER_INLINE bool any(Mask mask) {
    return !hn::AllFalse(floatTag, mask);
}
RASTER_INLINE Float select(Mask mask, Float ifTrue, Float ifFalse) {
    return hn::IfThenElse(mask, ifTrue, ifFalse);
}
RASTER_INLINE Int select(Mask mask, Int ifTrue, Int ifFalse) {
    return hn::IfThenElse(hn::RebindMask(intTag, mask), ifTrue, ifFalse);
}

template <int Index>
RASTER_INLINE Float byteOf(Int word) {
    return toFloat(hn::ShiftRight<8 * Index>(word) & splatInt(0xff));
}

template <int Count, class Words>
RASTER_INLINE Words shiftLeft(Words words) {
    return hn::ShiftLeft<Count>(words);
}

template <int Count>
RASTER_INLINE Int shiftRight(Int value) {
    return hn::ShiftRight<Count>(value);
}

RASTER_INLINE Int shiftRightBy(Int value, Int count) {
    return value >> count;
}

RASTER_INLINE Int minInt(Int a, Int b) {
    return hn::Min(a, b);
}
RASTER_INLINE Int maxInt(Int a, Int b) {
    return hn::Max(a, b);
}
RASTER_INLINE Int minUnsigned(Int a, Int b) {
    return asInt(hn::Min(hn::BitCast(bitsTag, a), hn::BitCast(bitsTag, b)));
}
RASTER_INLINE Int clampInt(Int value, std::int32_t least, std::int32_t greatest) {
    return hn::Min(hn::Max(value, splatInt(least)), splatInt(greatest));
}
RASTER_INLINE Bits atMost(Bits value, std::uint32_t greatest) {
    return hn::Min(value, splatBits(greatest));
}

#if HWY_TARGET == HWY_SCALAR
#define RASTER_ON_HALVES(name, operation)                            \
    RASTER_INLINE Int name(Int a, Int b) {                           \
        return splatInt(math::name(hn::GetLane(a), hn::GetLane(b))); \
    }
#else
#define RASTER_ON_HALVES(name, operation)                                                      \
    RASTER_INLINE Int name(Int a, Int b) {                                                     \
        constexpr hn::ScalableTag<std::int16_t> halves;                                        \
        return hn::BitCast(intTag, operation(hn::BitCast(halves, a), hn::BitCast(halves, b))); \
    }
#endif
RASTER_ON_HALVES(addHalves, hn::Add)
RASTER_ON_HALVES(subtractHalves, hn::Sub)
RASTER_ON_HALVES(multiplyHalves, hn::MulFixedPoint15)
RASTER_ON_HALVES(maxHalves, hn::Max)
#undef RASTER_ON_HALVES

#if HWY_TARGET == HWY_SCALAR
RASTER_INLINE Int highBytes(Int halves) {
    return splatInt(math::highBytes(hn::GetLane(halves)));
}
RASTER_INLINE Int bothHalves(Int halves) {
    return splatInt(math::bothHalves(hn::GetLane(halves)));
}
#else
RASTER_INLINE Int highBytes(Int halves) {
    return hn::BitCast(intTag,
                       hn::ShiftRight<8>(hn::BitCast(hn::ScalableTag<std::uint16_t>(), halves)));
}
RASTER_INLINE Int bothHalves(Int halves) {
    HWY_ALIGN static constexpr std::int32_t bytes[4] = {0x01000100, 0x05040504, 0x09080908,
                                                        0x0d0c0d0c};
    return hn::TableLookupBytes(halves, hn::LoadDup128(intTag, bytes));
}
#endif

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
// Highway's fallbacks round twice in MulAdd, so here each lane is computed by scalar.h instead.
template <auto Operation, class... Floats>
RASTER_INLINE Float eachLane(Floats... arguments) {
    HWY_ALIGN float result[laneCount];
    for (int lane = 0; lane < laneCount; ++lane) {
        result[lane] = Operation(hn::ExtractLane(arguments, lane)...);
    }
    return load(result);
}
RASTER_INLINE Float fma(Float a, Float b, Float c) {
    return eachLane<static_cast<float (*)(float, float, float)>(math::fma)>(a, b, c);
}
RASTER_INLINE Float fnma(Float a, Float b, Float c) {
    return eachLane<math::fnma>(a, b, c);
}
RASTER_INLINE Float sqrt(Float value) {
    return eachLane<math::sqrt>(value);
}
RASTER_INLINE Float floor(Float value) {
    return eachLane<math::floor>(value);
}
RASTER_INLINE Float roundToEven(Float value) {
    return eachLane<math::roundToEven>(value);
}
#else
RASTER_INLINE Float fma(Float a, Float b, Float c) {
    return hn::MulAdd(a, b, c);
}
RASTER_INLINE Float fnma(Float a, Float b, Float c) {
    return hn::NegMulAdd(a, b, c);
}
RASTER_INLINE Float sqrt(Float value) {
    return hn::Sqrt(value);
}
RASTER_INLINE Float floor(Float value) {
    return hn::Floor(value);
}
RASTER_INLINE Float roundToEven(Float value) {
    return hn::Round(value);
}
#endif

RASTER_INLINE Int nearestInt(Float value) {
#if HWY_TARGET == HWY_AVX3
    return {_mm512_cvtps_epi32(value.raw)};
#elif HWY_TARGET == HWY_AVX2
    return {_mm256_cvtps_epi32(value.raw)};
#else
    return toInt(roundToEven(value));
#endif
}

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
// Only x86's minimum and maximum instructions treat NaN as scalar.h does.
RASTER_INLINE Float min(Float a, Float b) {
    return hn::Min(a, b);
}
RASTER_INLINE Float max(Float a, Float b) {
    return hn::Max(a, b);
}
#else
RASTER_INLINE Float min(Float a, Float b) {
    return hn::IfThenElse(a < b, a, b);
}
RASTER_INLINE Float max(Float a, Float b) {
    return hn::IfThenElse(a > b, a, b);
}
#endif

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
// x86's pack instructions clamp as they narrow, which saves a third of the instructions. NaN
// converts to the most negative int, and so is clamped to 0.
RASTER_INLINE Int packBytes(Float a, Float b, Float c, Float d) {
    HWY_ALIGN static constexpr std::int8_t byPixel[16] = {0, 4, 8,  12, 1, 5, 9,  13,
                                                          2, 6, 10, 14, 3, 7, 11, 15};
    const auto below256 = [](Float scaled) { return min(splat(255), scaled).raw; };
#if HWY_TARGET == HWY_AVX3
    const auto narrowed = [&](Float low, Float high) {
        return _mm512_packs_epi32(_mm512_cvtps_epi32(below256(low)),
                                  _mm512_cvtps_epi32(below256(high)));
    };
    const Int byChannel{_mm512_packus_epi16(narrowed(a, b), narrowed(c, d))};
#else
    const auto narrowed = [&](Float low, Float high) {
        return _mm256_packs_epi32(_mm256_cvtps_epi32(below256(low)),
                                  _mm256_cvtps_epi32(below256(high)));
    };
    const Int byChannel{_mm256_packus_epi16(narrowed(a, b), narrowed(c, d))};
#endif
    return hn::TableLookupBytes(
        byChannel, hn::BitCast(intTag, hn::LoadDup128(hn::ScalableTag<std::int8_t>(), byPixel)));
}
#else
RASTER_INLINE Int packBytes(Float a, Float b, Float c, Float d) {
    const auto byte = [](Float scaled) {
        return bitsOf(min(max(scaled, splat(0)), splat(255)) + splat(0x1p23f)) & splatBits(0xff);
    };
    return asInt(byte(a) | shiftLeft<8>(byte(b)) | shiftLeft<16>(byte(c)) | shiftLeft<24>(byte(d)));
}
#endif

// Returns an integer in which bit i is set if lane i of the mask is true.
template <class Tag>
RASTER_INLINE unsigned laneBits([[maybe_unused]] Tag tag, hn::Mask<Tag> mask) {
    if constexpr (laneCount == 16) {
        // An AVX-512 mask is already a bit for each lane.
        return std::bit_cast<std::uint16_t>(mask);
    } else {
        std::uint8_t bytes[8] = {};
        hn::StoreMaskBits(tag, mask, bytes);
        return bytes[0];
    }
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

}  // namespace raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
