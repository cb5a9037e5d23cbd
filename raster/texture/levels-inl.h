// Chooses the mip level that each lane reads, and finds that level's size and its place in memory.
// unit.cpp includes this file once for each `Float` type.

RASTER_INLINE Float clamp(Float value, Float least, Float greatest) {
    return min(max(value, least), greatest);  // NaN gives `least`.
}

RASTER_INLINE Float splatWhole(int value) {
    return splat(static_cast<float>(value));
}

RASTER_INLINE Float lastLevelOf(const Sampler& sampler) {
    return splatWhole(sampler.lastLevel());
}

// The level of detail is log2 of the number of texels that a pixel spans. The sampler may shift it
// and limit it (OpenGL 3.3 core, 3.8.11).
RASTER_INLINE Float adjustedLevelOfDetail(const Sampler& sampler, Float levelOfDetail) {
    return clamp(levelOfDetail + splat(sampler.lodBias), splat(sampler.minLod),
                 splat(sampler.maxLod));
}

// Turns an adjusted level of detail into a mip level. The result's fraction says how much of the
// next mip level is blended in.
RASTER_INLINE Float mipLevelOf(const Sampler& sampler, Float levelOfDetail) {
    const Float first = splatWhole(sampler.baseLevel);
    const Float level = clamp(levelOfDetail + first, first,
                              sampler.mip == MipFilter::None ? first : lastLevelOf(sampler));
    return sampler.mip == MipFilter::Nearest ? splat(0) - floor(splat(0.5f) - level) : level;
}

// One mip level. `start` is the index of its first texel, and `pitch` is the number of texels from
// one row to the next.
struct Level {
    Float width, height, layers;
    Int start, pitch;

    RASTER_INLINE Int slicePitch() const {
        return pitch * (toInt(height) + splatInt(Texture::padding));
    }
};

// Mip level n has the size max(1, floor(fullSize / 2ⁿ)).
RASTER_INLINE Level levelOf(const Texture& texture, Float number) {
    // This builds 2⁻ⁿ by writing the float's exponent field directly.
    const Float scale = fromBits(splatInt(127 << 23) - toInt(number * splat(1 << 23)));
    const auto shrunk = [&](int side) { return max(floor(splatWhole(side) * scale), splat(1)); };
    const TextureLayout& layout = texture.layout();
    const Float width = shrunk(layout.size.width);
    return {
        width, shrunk(layout.size.height),
        layout.kind == TextureKind::Texture3D ? shrunk(layout.layers) : splatWhole(layout.layers),
        lookUp(texture.levelStarts().data(), toInt(number)),
        toInt(width) + splatInt(Texture::padding)};
}
