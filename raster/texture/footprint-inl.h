// Finds the texels that a filter reads (OpenGL 3.3 core, 3.8.10 and 3.8.11), for whichever `Float`
// the including file defines. Texel positions are whole numbers held in floats.

// The two texels on either side of a texture coordinate, along one axis of a mip level.
struct TexelPair {
    Float first, second;  // With Wrap::Clamp or Wrap::Border, these may lie outside the level.
    Float towardsSecond;
};

RASTER_INLINE TexelPair texelsAround(Float coordinate, Float side, int offset, Mask isLinear,
                                     Wrap wrap) {
    if (wrap == Wrap::Repeat) {
        coordinate = coordinate - floor(coordinate);
    } else if (wrap == Wrap::Mirror) {
        coordinate = fnma(floor(coordinate * splat(0.5f)), splat(2), coordinate);
    }
    // Texel i has its centre at i + 0.5, so linear filtering takes
    //
    //   position = coordinate × side + offset - 0.5
    //   first = floor(position), and towardsSecond = position - first
    //
    // Nearest filtering leaves out the 0.5, and gives the second texel no weight.
    const Float shift = splatWhole(offset) - select(isLinear, splat(0.5f), splat(0));
    const Float position = clamp(fma(coordinate, side, shift), splat(-0x1p20f), splat(0x1p20f));
    Float first = floor(position);
    const Float towardsSecond = select(isLinear, position - first, splat(0));
    if (wrap == Wrap::Clamp || wrap == Wrap::Border) {
        return {first, first + splat(1), towardsSecond};
    }

    const Float period = wrap == Wrap::Mirror ? side + side : side;
    if (offset != 0) {
        first = fnma(floor((first + splat(0.5f)) / period), period, first);
    }
    first = select(first < splat(0), first + period, select(first < period, first, splat(0)));
    const Float second = select(first + splat(1) < period, first + splat(1), splat(0));
    if (wrap == Wrap::Repeat) {
        return {first, second, towardsSecond};
    }
    const Float last = period - splat(1);
    return {min(first, last - first), min(second, last - second), towardsSecond};
}

// A GPU's weights have 8 bits, so a read near a texel's centre gives exactly that texel. Shaders
// that keep their state in a texture of floats rely on this, and it saves fetching the neighbour.
constexpr float nearCentre = 1.0f / 512;
RASTER_INLINE TexelPair snappedToCentre(TexelPair pair) {
    const Mask takesSecond = pair.towardsSecond > splat(1 - nearCentre);
    const Float share = select(takesSecond, splat(0), pair.towardsSecond);
    return {select(takesSecond, pair.second, pair.first), pair.second,
            select(share < splat(nearCentre), splat(0), share)};
}

// Returns 1 where a texel position lies inside a side of this length, and otherwise 0.
RASTER_INLINE Float within(Float position, Float side) {
    return select(clamp(position, splat(0), side - splat(1)) == position, splat(1), splat(0));
}

struct TexelPosition {
    Float x, y, layer;
};

// A position that lies one texel beyond one edge of a cube map's face belongs to the next face. The
// texel's centre becomes a point in space, and is bent around the edge onto that face. The point
// counts half texels from the cube's centre, so that all its coordinates are whole numbers.
inline TexelPosition acrossCubeEdge(TexelPosition texel, Float side) {
    const Float s = fma(texel.x, splat(2), splat(1) - side),
                t = fma(texel.y, splat(2), splat(1) - side);
    const Float axis = floor(texel.layer * splat(0.5f));
    const Float sign = select(texel.layer > axis + axis, splat(-1), splat(1));
    const Float out = (side - splat(1) + within(texel.x, side) * within(texel.y, side)) * sign;
    const Float bentS = clamp(s, splat(0) - side, side), bentT = clamp(t, splat(0) - side, side);
    const auto byAxis = [](Float which, Float ofX, Float ofY, Float ofZ) {
        return select(which == splat(0), ofX, select(which == splat(1), ofY, ofZ));
    };
    // These three lines undo table 3.19 of the specification, and the last four apply it.
    const Float x = byAxis(axis, out, bentS, bentS * sign);
    const Float y = byAxis(axis, splat(0) - bentT, out, splat(0) - bentT);
    const Float z = byAxis(axis, splat(0) - bentS * sign, bentT * sign, out);

    const Float next =
        select(x * x == side * side, splat(0), select(y * y == side * side, splat(1), splat(2)));
    const Float nextSign = select(byAxis(next, x, y, z) < splat(0), splat(-1), splat(1));
    const auto position = [&](Float along) { return (along + side - splat(1)) * splat(0.5f); };
    return {position(byAxis(next, splat(0) - z * nextSign, x, x * nextSign)),
            position(byAxis(next, splat(0) - y, z * nextSign, splat(0) - y)),
            fma(nextSign, splat(-0.5f), fma(next, splat(2), splat(0.5f)))};
}

// An anisotropic read averages several taps, spread evenly along a line through its coordinates.
// The shader gives that line's span, and there are enough taps to be at most a texel apart.
struct Taps {
    Float count, spanU, spanV;

    RASTER_INLINE Taps(const Sampler& sampler, Float levelOfDetail, Float u, Float v)
        : spanU(u), spanV(v) {
        const Level level =
            levelOf(*sampler.texture,
                    toInt(mipLevelOf(sampler, adjustedLevelOfDetail(sampler, levelOfDetail))));
        const Float across = u * level.width, up = v * level.height;
        count = clamp(splat(1) - floor(splat(0) - sqrt(fma(across, across, up * up))), splat(1),
                      splatWhole(sampler.maxAnisotropy));
    }

    // Returns a tap's place along the span, from -0.5 to 0.5.
    RASTER_INLINE Float placeOf(int tap) const {
        return select(count > splat(1), splatWhole(tap) / (count - splat(1)) - splat(0.5f),
                      splat(0));
    }
};
