// Operations that move values between lanes, which is how the fast renderer keeps its vectors full.
// A set of lanes is an integer with one bit for each lane.
//
// Both phases include this file once for each instruction set, inside that set's namespace.

constexpr unsigned allLanes = (1U << laneCount) - 1;

// Extracts from a longer set of bits those for the vector that starts at `first`.
RASTER_INLINE unsigned lanesFrom(std::uint64_t bits, int first) {
    return bits >> first & allLanes;
}

// Returns the vector 0, 1, 2, and so on. Highway's Iota() is slower, because it stores the numbers
// one by one and then stalls on loading them.
RASTER_INLINE Int laneNumbers() {
    alignas(64) static constexpr std::int32_t numbers[] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                           8, 9, 10, 11, 12, 13, 14, 15};
    return load(numbers);
}

RASTER_INLINE Mask maskOf(unsigned lanes) {
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 8>>(std::uint64_t{lanes});
    return hn::LoadMaskBits(floatTag, bytes.data());
}

RASTER_INLINE unsigned negativeLanes(Int values) {
    return laneBits(intTag, values < splatInt(0));
}

// Reads one lane of a vector. This is meant for a vector that is already in memory.
template <class Vector>
RASTER_INLINE auto laneOf(const Vector& vector, std::ptrdiff_t lane) {
    hn::TFromV<Vector> value;
    std::memcpy(&value, reinterpret_cast<const std::int32_t*>(&vector) + lane, sizeof value);
    return value;
}

// Returns a vector whose lane i is values[lanes[i]].
template <class Vector>
RASTER_INLINE Vector pick(Vector values, Int lanes) {
    return hn::TableLookupLanes(values, hn::IndicesFromVec(hn::DFromV<Vector>(), lanes));
}

// compress() moves the chosen lanes to the front, and expand() moves them back. The other lanes of
// their results are unspecified.
#if HWY_TARGET == HWY_AVX3

RASTER_INLINE Int compress(Int values, unsigned lanes) {
    return {_mm512_mask_compress_epi32(values.raw, lanes, values.raw)};
}
RASTER_INLINE Int expand(Int values, unsigned lanes) {
    return {_mm512_mask_expand_epi32(values.raw, lanes, values.raw)};
}
RASTER_INLINE void storeWhere(Mask mask, Int values, std::int32_t* to) {
    hn::BlendedStore(values, hn::RebindMask(intTag, mask), intTag, to);
}

// Gathers from a row of 64 floats, in a fifth of the time that a gather instruction takes.
RASTER_INLINE Float pickAmong64(const float* row, Int lanes) {
    const auto among32 = [&](const float* half) {
        return Float{_mm512_permutex2var_ps(load(half).raw, lanes.raw, load(half + 16).raw)};
    };
    return select(hn::RebindMask(floatTag, lanes < splatInt(32)), among32(row), among32(row + 32));
}

#else

// Lookup tables that emulate compress and expand. The entry for a set of lanes has four bits for
// each lane of the result, which say which lane to take it from.
struct PickTables {
    std::int32_t compress[allLanes + 1] = {}, expand[allLanes + 1] = {};

    constexpr PickTables() {
        for (unsigned lanes = 0; lanes <= allLanes; ++lanes) {
            for (int lane = 0, rank = 0; lane < laneCount; ++lane) {
                if ((lanes >> lane & 1) != 0) {
                    compress[lanes] |= lane << 4 * rank;
                    expand[lanes] |= rank++ << 4 * lane;
                }
            }
        }
    }
};
constexpr PickTables pickTables;

RASTER_INLINE Int pickByNibbles(Int values, std::int32_t nibbles) {
    return pick(values, splatInt(nibbles) >> hn::ShiftLeft<2>(laneNumbers()) & splatInt(7));
}
RASTER_INLINE Int compress(Int values, unsigned lanes) {
    return pickByNibbles(values, pickTables.compress[lanes]);
}
RASTER_INLINE Int expand(Int values, unsigned lanes) {
    return pickByNibbles(values, pickTables.expand[lanes]);
}
// This loads, selects and stores, because AVX2's masked store is slow on AMD's cores.
RASTER_INLINE void storeWhere(Mask mask, Int values, std::int32_t* to) {
    store(select(mask, values, load(to)), to);
}
RASTER_INLINE Float pickAmong64(const float* row, Int lanes) {
    return gather(row, lanes);
}

#endif

// Appends the chosen lanes to a list, and returns its new end. The list must have room for a whole
// vector.
RASTER_INLINE std::int32_t* append(Int values, unsigned lanes, std::int32_t* end) {
    hn::StoreU(compress(values, lanes), intTag, end);
    return end + std::popcount(lanes);
}

// gatherVec4() gives each lane the four floats in its slot of the arena. scatterVec4() stores
// each lane's four floats, with `stride` floats from one lane's to the next. ("Quad" here means
// four floats, and not 2×2 pixels.) A 16-byte load for each lane and a few shuffles are several
// times faster than four gather instructions.
#if HWY_TARGET == HWY_SCALAR

RASTER_INLINE Vec4 gatherVec4(const Arena& arena, const Int& slots) {
    const float* values = &arena.at<float>(laneOf(slots, 0));
    return {splat(values[0]), splat(values[1]), splat(values[2]), splat(values[3])};
}

RASTER_INLINE void scatterVec4(Vec4 quads, float* to, std::ptrdiff_t /*stride*/) {
    hn::StoreInterleaved4(quads.x, quads.y, quads.z, quads.w, floatTag, to);
}

#else

// Transposes each group of four lanes, as a 4×4 matrix.
RASTER_INLINE Vec4 transposeQuads(Vec4 rows) {
    const Float xzLow = hn::InterleaveLower(floatTag, rows.x, rows.z);
    const Float xzHigh = hn::InterleaveUpper(floatTag, rows.x, rows.z);
    const Float ywLow = hn::InterleaveLower(floatTag, rows.y, rows.w);
    const Float ywHigh = hn::InterleaveUpper(floatTag, rows.y, rows.w);
    return {hn::InterleaveLower(floatTag, xzLow, ywLow),
            hn::InterleaveUpper(floatTag, xzLow, ywLow),
            hn::InterleaveLower(floatTag, xzHigh, ywHigh),
            hn::InterleaveUpper(floatTag, xzHigh, ywHigh)};
}

// Loads the four floats of lanes `lane`, `lane` + 4 and so on, side by side in one vector.
template <class Tag>
RASTER_INLINE hn::Vec<Tag> loadEveryFourth(Tag tag, int lane, const float* arena,
                                           const volatile std::uint32_t* offsets) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        return hn::Load(tag, arena + offsets[lane]);
    } else {
        constexpr hn::Half<Tag> half;
        return hn::Combine(tag, loadEveryFourth(half, lane + hn::MaxLanes(half), arena, offsets),
                           loadEveryFourth(half, lane, arena, offsets));
    }
}

RASTER_INLINE Vec4 gatherVec4(const Arena& arena, Int slots) {
    // The offsets are stored and then read back as volatile. Otherwise the compiler would extract
    // each one from the vector, which is slower.
    HWY_ALIGN std::uint32_t offsets[laneCount];
    hn::Store(hn::ShiftLeft<2>(hn::BitCast(bitsTag, slots)), bitsTag, offsets);
    const auto row = [&, floats = &arena.at<float>(0)](int lane) {
        return loadEveryFourth(floatTag, lane, floats, offsets);
    };
    return transposeQuads({row(0), row(1), row(2), row(3)});
}

template <class Tag>
RASTER_INLINE void storeEveryFourth(Tag tag, hn::Vec<Tag> quads, float* to, std::ptrdiff_t stride) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        hn::Store(quads, tag, to);
    } else {
        constexpr hn::Half<Tag> half;
        storeEveryFourth(half, hn::LowerHalf(half, quads), to, stride);
        storeEveryFourth(half, hn::UpperHalf(half, quads), to + hn::MaxLanes(half) * stride,
                         stride);
    }
}

RASTER_INLINE void scatterVec4(Vec4 quads, float* to, std::ptrdiff_t stride) {
    const Vec4 rows = transposeQuads(quads);
    storeEveryFourth(floatTag, rows.x, to, stride);
    storeEveryFourth(floatTag, rows.y, to + stride, stride);
    storeEveryFourth(floatTag, rows.z, to + 2 * stride, stride);
    storeEveryFourth(floatTag, rows.w, to + 3 * stride, stride);
}

#endif

// Extracts one of the four bytes of each lane's PackedCorners.
template <int Index>
RASTER_INLINE Int cornersOf(Int packed) {
    return shiftRight<Index * cornerBits>(packed) & splatInt(0xff);
}
