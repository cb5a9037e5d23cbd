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
    Int columns, rows;  // These are the width and the height again, as integers.
    Int start, pitch;

    RASTER_INLINE Int indexOf(Int column, Int row) const { return start + row * pitch + column; }
    RASTER_INLINE Int slicePitch() const { return pitch * (rows + splatInt(Texture::padding)); }
};

// Mip level n has the size max(1, floor(fullSize / 2ⁿ)).
RASTER_INLINE Level levelOf(const Texture& texture, Int n) {
    const auto shrunk = [&](int side) {
        return maxInt(shiftRightBy(splatInt(side), n), splatInt(1));
    };
    const TextureLayout& layout = texture.layout();
    const Int width = shrunk(layout.size.width), height = shrunk(layout.size.height);
    return {toFloat(width),
            toFloat(height),
            layout.kind == TextureKind::Texture3D ? toFloat(shrunk(layout.layers))
                                                  : splatWhole(layout.layers),
            width,
            height,
            lookUp(texture.levelStarts(), n),
            width + splatInt(Texture::padding)};
}
