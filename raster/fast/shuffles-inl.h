// Moving values from lane to lane, which is how the fast renderer keeps its vectors full. A set of
// lanes is an integer with a bit for each.
//
// Included once for each instruction set, inside its namespace.

constexpr unsigned allLanes = (1U << laneCount) - 1;

// Those of a longer set of bits that belong to the vector starting at `first`.
RASTER_INLINE unsigned lanesFrom(std::uint64_t bits, int first) {
    return bits >> first & allLanes;
}

// 0, 1, 2 and so on. Highway's Iota() stores them one by one and then waits to load them.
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

// For a vector that lies in memory.
template <class Vector>
RASTER_INLINE auto laneOf(const Vector& vector, std::ptrdiff_t lane) {
    hn::TFromV<Vector> value;
    std::memcpy(&value, reinterpret_cast<const std::int32_t*>(&vector) + lane, sizeof value);
    return value;
}

// Each lane takes the lane of `values` that it names.
template <class Vector>
RASTER_INLINE Vector pick(Vector values, Int lanes) {
    return hn::TableLookupLanes(values, hn::IndicesFromVec(hn::DFromV<Vector>(), lanes));
}

// compress() moves the chosen lanes to the front, and expand() moves them back. The other lanes of
// their results mean nothing.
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

// The same as a gather from a row of 64, in a fifth of the time.
RASTER_INLINE Float pickAmong64(const float* row, Int lanes) {
    const auto among32 = [&](const float* half) {
        return Float{_mm512_permutex2var_ps(load(half).raw, lanes.raw, load(half + 16).raw)};
    };
    return select(hn::RebindMask(floatTag, lanes < splatInt(32)), among32(row), among32(row + 32));
}

#else

// For each set of lanes, four bits to a lane: where it picks from.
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
// AVX2's own masked store is slow on AMD's cores.
RASTER_INLINE void storeWhere(Mask mask, Int values, std::int32_t* to) {
    store(select(mask, values, load(to)), to);
}
RASTER_INLINE Float pickAmong64(const float* row, Int lanes) {
    return hn::GatherIndex(floatTag, row, lanes);
}

#endif

// Appends the chosen lanes, and returns the new end. The list needs room for a whole vector.
RASTER_INLINE std::int32_t* append(Int values, unsigned lanes, std::int32_t* end) {
    hn::StoreU(compress(values, lanes), intTag, end);
    return end + std::popcount(lanes);
}

// gatherQuads() gives each lane the four floats in its slot of the arena, and scatterQuads() stores
// them, `stride` floats apart. A 16-byte load for each
// lane and a few shuffles are several times faster than four gather instructions.
#if HWY_TARGET == HWY_SCALAR

RASTER_INLINE Vec4 gatherQuads(const Arena& arena, const Int& slots) {
    const float* values = &arena.at<float>(laneOf(slots, 0));
    return {splat(values[0]), splat(values[1]), splat(values[2]), splat(values[3])};
}

RASTER_INLINE void scatterQuads(Vec4 quads, float* to, std::ptrdiff_t /*stride*/) {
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

// The quads of lanes `lane`, `lane` + 4 and so on, side by side in one vector.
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

RASTER_INLINE Vec4 gatherQuads(const Arena& arena, Int slots) {
    // Read as volatile, or the compiler would take each out of the vector, which is slower.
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

RASTER_INLINE void scatterQuads(Vec4 quads, float* to, std::ptrdiff_t stride) {
    const Vec4 rows = transposeQuads(quads);
    storeEveryFourth(floatTag, rows.x, to, stride);
    storeEveryFourth(floatTag, rows.y, to + stride, stride);
    storeEveryFourth(floatTag, rows.z, to + 2 * stride, stride);
    storeEveryFourth(floatTag, rows.w, to + 3 * stride, stride);
}

#endif

// A field of each lane's PackedCorners.
template <int Index>
RASTER_INLINE Int cornersOf(Int packed) {
    return shiftRight<Index * cornerBits>(packed) & splatInt(0xff);
}
