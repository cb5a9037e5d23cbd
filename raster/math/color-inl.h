// From a shader's colour to the four bytes of a pixel, for whichever `Float` the including file
// defines. Red is in the lowest byte.

// Both sRGB curves (IEC 61966-2-1) are polynomials here, within 0.015 of an 8-bit level. A table
// would cost a gather for each channel.
//
// This one goes from levels between 0 and 255 to light on the same scale. Each step waits for the
// last, so it takes several channels side by side.
template <std::size_t Count>
RASTER_INLINE void decodeSrgbLevels(Float (&levels)[Count]) {
    constexpr double coefficients[] = {-0.0471605817, 0.203136596,  -0.40627095,   0.700870755,
                                       0.51585769,    0.0326325297, 0.000931145439};
    double scale = 1.0 / (255.0 * 255 * 255 * 255 * 255);  // They are for levels ÷ 255.
    Float curves[Count];
#pragma GCC unroll 7
    for (int step = 0; step < 7; ++step, scale *= 255) {
        const Float coefficient = splat(static_cast<float>(coefficients[step] * scale));
#pragma GCC unroll 12
        for (std::size_t i = 0; i < Count; ++i) {
            curves[i] = step == 0 ? coefficient : fma(curves[i], levels[i], coefficient);
        }
    }
#pragma GCC unroll 12
    for (std::size_t i = 0; i < Count; ++i) {
        levels[i] =
            select(levels[i] < splat(0.04045f * 255), levels[i] * splat(1 / 12.92f), curves[i]);
    }
}

// From light between 0 and 1 to a level between 0 and 255.
RASTER_INLINE Float srgbLevelOf(Float light) {
    const Float fourthRoot = sqrt(sqrt(light));
    Float curve = splat(19.5055869f);
    for (const float coefficient : {-82.4750789f, 283.582852f, 50.9881733f, -16.5957338f}) {
        curve = fma(curve, fourthRoot, splat(coefficient));
    }
    return select(light < splat(0.0031308f), light * splat(12.92f * 255), curve);
}

// NaN gives 0.
RASTER_INLINE Float saturate(Float value) {
    return min(max(value, splat(0)), splat(1));
}

RASTER_INLINE Int packLevels(Vec4 levels) {
    return packBytes(levels.x, levels.y, levels.z, levels.w);
}

// From 0 to 255, not yet rounded.
RASTER_INLINE Vec4 levelsOf(Vec4 color, bool isSrgb) {
    const auto plain = [](Float channel) { return saturate(channel) * splat(255); };
    const auto encoded = [](Float channel) { return srgbLevelOf(saturate(channel)); };
    return isSrgb ? Vec4{encoded(color.x), encoded(color.y), encoded(color.z), plain(color.w)}
                  : Vec4{plain(color.x), plain(color.y), plain(color.z), plain(color.w)};
}

RASTER_INLINE Int packColor(Vec4 color, bool isSrgb) {
    const Float full = splat(255);
    return packLevels(isSrgb
                          ? levelsOf(color, true)
                          : Vec4{color.x * full, color.y * full, color.z * full, color.w * full});
}

RASTER_INLINE Vec4 unpackColor(Int pixel, bool isSrgb) {
    const Float scale = splat(1.0f / 255);
    Float levels[] = {byteOf<0>(pixel), byteOf<1>(pixel), byteOf<2>(pixel)};
    if (isSrgb) {
        decodeSrgbLevels(levels);
    }
    return {levels[0] * scale, levels[1] * scale, levels[2] * scale, byteOf<3>(pixel) * scale};
}

// Blending (OpenGL 3.3 core, 4.1.7). Alpha builds up too, so what was opaque stays so.
RASTER_INLINE Vec4 blended(Blend blend, Vec4 color, Vec4 old) {
    const Float alpha = saturate(color.w);
    const Float kept = blend == Blend::Alpha ? splat(1) - alpha : splat(1);
    const auto mixed = [&](Float ours, Float theirs) {
        return fma(saturate(ours), alpha, theirs * kept);
    };
    return {mixed(color.x, old.x), mixed(color.y, old.y), mixed(color.z, old.z),
            fma(old.w, kept, alpha)};
}

RASTER_INLINE Int blended(Blend blend, Vec4 color, Int pixel, bool isSrgb) {
    return packColor(blended(blend, color, unpackColor(pixel, isSrgb)), isSrgb);
}

// The multisample resolve: the average of a pixel's samples, as light.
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
