// Rounds a fragment's colour to what a target's format can hold, for every format that is not
// packed into one word (texel_format.h). It is written for whichever `Float` the including file
// defines, as pipeline-inl.h is.

// A normalized channel holds the multiples of 1 / (2^bits - 1) from 0 to 1.
RASTER_INLINE Float roundedToFraction(Float value, int bits) {
    const Float steps = splat(static_cast<float>((1 << bits) - 1));
    return roundToEven(saturate(value) * steps) / steps;
}

// Rounds a magnitude to a float with a five-bit exponent. Adding a large power of two pushes the
// unwanted bits off the end of the sum, and subtracting it again leaves the rounded value.
RASTER_INLINE Float roundedToFewerBits(Float magnitude, int fractionBits) {
    const Float powerOfTwo = fromBits(asInt(bitsOf(magnitude)) & splatInt(0x7f800000));
    const Float large = min(max(powerOfTwo, splat(0x1p-14f)), splat(0x1p15f)) *
                        splat(static_cast<float>(1 << (23 - fractionBits)));
    return magnitude + large - large;
}

// A half float that is too large becomes infinite. The floats of 10 and 11 bits have no sign, and
// stop at their greatest value instead (OpenGL 3.3 core, 2.1.2 to 2.1.4).
RASTER_INLINE Float roundedToSmallFloat(Float value, int bits) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const Int sign = asInt(bitsOf(value)) & splatInt(INT32_MIN);
    Float result;
    if (bits == 16) {
        const Float rounded = roundedToFewerBits(fromBits(asInt(bitsOf(value)) ^ sign), 10);
        result = fromBits(asInt(bitsOf(select(rounded > splat(65504), splat(infinity), rounded))) |
                          sign);
    } else {
        const Float greatest = splat(static_cast<float>(65536 - (1 << (20 - bits))));
        result = select(value == splat(infinity), value,
                        min(roundedToFewerBits(max(value, splat(0)), bits - 5), greatest));
    }
    // NOLINTNEXTLINE(misc-redundant-expression): only NaN is not equal to itself.
    return select(value == value, result, splat(std::numeric_limits<float>::quiet_NaN()));
}

// Returns the word that a channel stores. For an integer format, `value` holds an integer's bits,
// which are clamped to the channel's range.
RASTER_INLINE Int channelWordOf(Float value, const FormatInfo& format, int channel) {
    const int bits = format.bits[channel];
    if (bits == 32) {
        return asInt(bitsOf(value));
    }
    switch (format.number) {
        case FormatInfo::Number::Normalized:
            return asInt(bitsOf(roundedToFraction(value, bits)));
        case FormatInfo::Number::Float:
            return asInt(bitsOf(roundedToSmallFloat(value, bits)));
        case FormatInfo::Number::Int:
            return clampInt(asInt(bitsOf(value)), -(1 << (bits - 1)), (1 << (bits - 1)) - 1);
        default:
            return asInt(atMost(bitsOf(value), (1U << bits) - 1));
    }
}

// Returns a depth as the depth test sees it. It is clamped to the depth range if the draw asks for
// that (OpenGL 3.3 core, 4.1.5), and then rounded if the buffer has only 16 bits.
RASTER_INLINE Float depthToTest(Float depth, const DepthState& state, TexelFormat format) {
    if (state.clamps) {
        depth = min(max(depth, splat(std::min(state.atNear, state.atFar))),
                    splat(std::max(state.atNear, state.atFar)));
    }
    return format == TexelFormat::Depth16 ? roundedToFraction(depth, 16) : depth;
}
