// Which level of a mip chain each lane reads, and where that lies. Included as sample-inl.h is.

RASTER_INLINE Float clamp(Float value, Float least, Float greatest) {
    return min(max(value, least), greatest);  // NaN gives `least`.
}

RASTER_INLINE Float lastLevelOf(const Texture& texture) {
    return splat(static_cast<float>(texture.levelCount() - 1));
}

// The level of detail is log2 of how many texels a pixel spans. A fraction in the result says how
// much of the next level is blended in.
RASTER_INLINE Float mipLevelOf(const Sampler& sampler, Float levelOfDetail) {
    const Float level =
        clamp(levelOfDetail, splat(0),
              sampler.mip == MipFilter::None ? splat(0) : lastLevelOf(*sampler.texture));
    return sampler.mip == MipFilter::Nearest ? splat(0) - floor(splat(0.5f) - level) : level;
}

struct Level {
    Float width, height;
    Int start, pitch;
};

RASTER_INLINE Level levelOf(const Texture& texture, Float number) {
    const Float scale = fromBits(splatInt(127 << 23) - toInt(number * splat(1 << 23)));  // 2⁻ⁿ
    const Size full = texture.size();
    const Float width = max(floor(splat(static_cast<float>(full.width)) * scale), splat(1));
    const Float height = max(floor(splat(static_cast<float>(full.height)) * scale), splat(1));
    return {width, height, lookUp(texture.levelStarts().data(), toInt(number)),
            toInt(width) + splatInt(Texture::padding)};
}
