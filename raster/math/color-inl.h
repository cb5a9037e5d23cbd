// Converts between a shader's colour and the four bytes of a pixel, with red in the lowest byte. It
// is written for whichever `Float` the including file defines, as pipeline-inl.h is. A "scaled"
// value runs from 0 to 255, as a byte does, but has not been rounded.

// Decodes sRGB (IEC 61966-2-1), and keeps the scale of 0 to 255. For c from 0 to 1:
//
//   light = c / 12.92                      if c < 0.04045
//   light = ((c + 0.055) / 1.055) ^ 2.4    otherwise
//
// A polynomial stands in for the power, within 0.015 of an 8-bit step. A table would cost a gather
// for each channel. Each step of the polynomial waits for the last, so several channels are decoded
// side by side.
template <std::size_t Count>
RASTER_INLINE void decodeScaledSrgb(Float (&scaled)[Count]) {
    constexpr double coefficients[] = {-0.0471605817, 0.203136596,  -0.40627095,   0.700870755,
                                       0.51585769,    0.0326325297, 0.000931145439};
    // The coefficients are for c from 0 to 1, so each is rescaled for values from 0 to 255.
    double scale = 1.0 / (255.0 * 255 * 255 * 255 * 255);
    Float curves[Count];
#pragma GCC unroll 7
    for (int step = 0; step < 7; ++step, scale *= 255) {
        const Float coefficient = splat(static_cast<float>(coefficients[step] * scale));
#pragma GCC unroll 12
        for (std::size_t i = 0; i < Count; ++i) {
            curves[i] = step == 0 ? coefficient : fma(curves[i], scaled[i], coefficient);
        }
    }
#pragma GCC unroll 12
    for (std::size_t i = 0; i < Count; ++i) {
        scaled[i] =
            select(scaled[i] < splat(0.04045f * 255), scaled[i] * splat(1 / 12.92f), curves[i]);
    }
}

// Encodes light from 0 to 1 as sRGB, scaled by 255:
//
//   c = 12.92 × light                        if light < 0.0031308
//   c = 1.055 × light ^ (1 / 2.4) - 0.055    otherwise
//
// A polynomial in the fourth root stands in for the power, within 0.015 of an 8-bit step.
RASTER_INLINE Float encodeScaledSrgb(Float light) {
    const Float fourthRoot = sqrt(sqrt(light));
    Float curve = splat(19.5055869f);
    for (const float coefficient : {-82.4750789f, 283.582852f, 50.9881733f, -16.5957338f}) {
        curve = fma(curve, fourthRoot, splat(coefficient));
    }
    return select(light < splat(0.0031308f), light * splat(12.92f * 255), curve);
}

// Clamps the value to [0, 1]. NaN gives 0.
RASTER_INLINE Float saturate(Float value) {
    return min(max(value, splat(0)), splat(1));
}

RASTER_INLINE Int packScaled(Vec4 scaled) {
    return packBytes(scaled.x, scaled.y, scaled.z, scaled.w);
}

// Clamps the colour, encodes it if the target is sRGB, and scales it by 255.
RASTER_INLINE Vec4 scaledOf(Vec4 color, bool isSrgb) {
    const auto plain = [](Float channel) { return saturate(channel) * splat(255); };
    const auto encoded = [](Float channel) { return encodeScaledSrgb(saturate(channel)); };
    return isSrgb ? Vec4{encoded(color.x), encoded(color.y), encoded(color.z), plain(color.w)}
                  : Vec4{plain(color.x), plain(color.y), plain(color.z), plain(color.w)};
}

RASTER_INLINE Int packColor(Vec4 color, bool isSrgb) {
    const Float full = splat(255);
    return packScaled(isSrgb
                          ? scaledOf(color, true)
                          : Vec4{color.x * full, color.y * full, color.z * full, color.w * full});
}

RASTER_INLINE Vec4 unpackColor(Int pixel, bool isSrgb) {
    const Float scale = splat(1.0f / 255);
    Float scaled[] = {byteOf<0>(pixel), byteOf<1>(pixel), byteOf<2>(pixel)};
    if (isSrgb) {
        decodeScaledSrgb(scaled);
    }
    return {scaled[0] * scale, scaled[1] * scale, scaled[2] * scale, byteOf<3>(pixel) * scale};
}

// The multisample resolve. It averages light, so sRGB samples are decoded first:
//
//   color = (sample0 + sample1 + sample2 + sample3) / 4
RASTER_INLINE Int resolved(const Int (&samples)[maxSamples], bool isSrgb) {
    Vec4 sum{splat(0), splat(0), splat(0), splat(0)};
    for (const Int& sample : samples) {
        const Vec4 color = unpackColor(sample, isSrgb);
        const Float share = splat(1.0f / maxSamples);
        sum = {fma(color.x, share, sum.x), fma(color.y, share, sum.y), fma(color.z, share, sum.z),
               fma(color.w, share, sum.w)};
    }
    return packColor(sum, isSrgb);
}
