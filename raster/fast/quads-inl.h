// Moves values between records, where one thing's fields lie together, and lanes, where one field
// of many things does. A 16-byte load for each lane and a few shuffles fetch four fields at once,
// several times faster than four gather instructions.
//
// Included once for each instruction set, inside its namespace.

#if HWY_TARGET == HWY_SCALAR

template <class AddressOf>
RASTER_INLINE Vec4 gatherQuads(AddressOf addressOf) {
    float values[4];
    std::memcpy(values, addressOf(0), sizeof values);
    return {splat(values[0]), splat(values[1]), splat(values[2]), splat(values[3])};
}

template <class AddressOf>
RASTER_INLINE void scatterQuads(Vec4 quads, AddressOf addressOf) {
    const float values[4] = {hn::GetLane(quads.x), hn::GetLane(quads.y), hn::GetLane(quads.z),
                             hn::GetLane(quads.w)};
    std::memcpy(addressOf(0), values, sizeof values);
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
template <class Tag, class AddressOf>
RASTER_INLINE hn::Vec<Tag> loadEveryFourth(Tag tag, int lane, AddressOf addressOf) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        return hn::Load(tag, reinterpret_cast<const float*>(addressOf(lane)));
    } else {
        constexpr hn::Half<Tag> half;
        return hn::Combine(tag, loadEveryFourth(half, lane + hn::MaxLanes(half), addressOf),
                           loadEveryFourth(half, lane, addressOf));
    }
}

template <class Tag, class AddressOf>
RASTER_INLINE void storeEveryFourth(Tag tag, hn::Vec<Tag> quads, int lane, AddressOf addressOf) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        hn::Store(quads, tag, reinterpret_cast<float*>(addressOf(lane)));
    } else {
        constexpr hn::Half<Tag> half;
        storeEveryFourth(half, hn::LowerHalf(half, quads), lane, addressOf);
        storeEveryFourth(half, hn::UpperHalf(half, quads), lane + hn::MaxLanes(half), addressOf);
    }
}

// Each lane's x, y, z and w are the four floats at addressOf(lane).
template <class AddressOf>
RASTER_INLINE Vec4 gatherQuads(AddressOf addressOf) {
    return transposeQuads(
        {loadEveryFourth(floatTag, 0, addressOf), loadEveryFourth(floatTag, 1, addressOf),
         loadEveryFourth(floatTag, 2, addressOf), loadEveryFourth(floatTag, 3, addressOf)});
}

// The reverse of gatherQuads.
template <class AddressOf>
RASTER_INLINE void scatterQuads(Vec4 quads, AddressOf addressOf) {
    const Vec4 rows = transposeQuads(quads);
    storeEveryFourth(floatTag, rows.x, 0, addressOf);
    storeEveryFourth(floatTag, rows.y, 1, addressOf);
    storeEveryFourth(floatTag, rows.z, 2, addressOf);
    storeEveryFourth(floatTag, rows.w, 3, addressOf);
}

#endif
