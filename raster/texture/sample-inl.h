// Texture filtering (OpenGL 3.3 core, 3.8.11), for whichever `Float` the including file defines.

RASTER_INLINE Vec4 selectColor(Mask mask, Vec4 a, Vec4 b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z),
            select(mask, a.w, b.w)};
}

RASTER_INLINE Vec4 plusShare(Vec4 sum, Vec4 color, Float share) {
    return {fma(color.x, share, sum.x), fma(color.y, share, sum.y), fma(color.z, share, sum.z),
            fma(color.w, share, sum.w)};
}

RASTER_INLINE Vec4 transparentBlack() {
    return {splat(0), splat(0), splat(0), splat(0)};
}

// Most reads are of a 2D texture, or of one face of a cube map. Those are compiled on their own,
// with `IsPlain` set, so that they do not pay for the rest.
template <Decoding How, bool IsPlain>
class TextureReader {
public:
    // `layer` is a cube map's face, an array's layer, or the third coordinate of a 3D texture.
    TextureReader(const Sampler& sampler, TextureCall call, Float layer, Float depth)
        : sampler_(sampler),
          texture_(*sampler.texture),
          texels_(sampler, call, depth),
          call_(call),
          layer_(layer) {}

    RASTER_INLINE Vec4 filtered(Float u, Float v, Float levelOfDetail) const {
        levelOfDetail = adjustedLevelOfDetail(sampler_, levelOfDetail);
        const Mask isLinear =
            select(levelOfDetail > splat(0), splat(sampler_.minify == Filter::Linear),
                   splat(sampler_.magnify == Filter::Linear)) > splat(0);
        const Float level = mipLevelOf(sampler_, levelOfDetail);
        const Float finer = floor(level);
        Vec4 color = transparentBlack();
        for (int i = 0, count = any(level > finer) ? 2 : 1; i < count; ++i) {
            const Float number = min(finer + splatWhole(i), lastLevelOf(sampler_));
            const Vec4 inLevel = filteredIn(levelOf(texture_, toInt(number)), u, v, isLinear);
            color = i == 0 ? inLevel : mix(color, inLevel, level - finer);
        }
        return texels_.normalized(color);
    }

private:
    // A texel with no weight must leave no trace, even if it is infinite or NaN. That also keeps an
    // integer's bits as they are.
    RASTER_INLINE static Vec4 mix(Vec4 a, Vec4 b, Float t) {
        const Vec4 mixed = plusShare(a, {b.x - a.x, b.y - a.y, b.z - a.z, b.w - a.w}, t);
        return How == Decoding::Words ? selectColor(t > splat(0), mixed, a) : mixed;
    }

    RASTER_INLINE Int sliceStartOf(const Level& level, Float layer) const {
        return texture_.layout().layers == 1
                   ? level.start
                   : level.start + nearestInside(layer, level.layers) * level.slicePitch();
    }

    RASTER_INLINE TexelPair pairAround(Float coordinate, Float side, int offset, Mask isLinear,
                                       Wrap wrap) const {
        // A rectangle's coordinates already count texels.
        const bool isScaled = IsPlain || texture_.kind() != TextureKind::Rectangle;
        const TexelPair pair =
            texelsAround(coordinate, isScaled ? side : splat(1), offset, isLinear, wrap);
        return How == Decoding::Words ? snappedToCentre(pair) : pair;
    }

    // A 3D texture is filtered in two slices, whose results are then mixed.
    RASTER_INLINE Vec4 filteredIn(const Level& level, Float u, Float v, Mask isLinear) const {
        const TexelPair x = pairAround(u, level.width, call_.offsetX, isLinear, sampler_.wrapU);
        const TexelPair y = pairAround(v, level.height, call_.offsetY, isLinear, sampler_.wrapV);
        const bool is3D = !IsPlain && texture_.kind() == TextureKind::Texture3D;
        const TexelPair z =
            is3D ? pairAround(layer_, level.layers, call_.offsetZ, isLinear, sampler_.wrapW)
                 : TexelPair{layer_, layer_, splat(0)};
        Vec4 color = transparentBlack();
        for (int i = 0, count = is3D && any(z.towardsSecond > splat(0)) ? 2 : 1; i < count; ++i) {
            const Vec4 inSlice = bilinear(level, x, y, i == 0 ? z.first : z.second);
            color = i == 0 ? inSlice : mix(color, inSlice, z.towardsSecond);
        }
        return color;
    }

    RASTER_INLINE bool touchesBorder(const Level& level, const TexelPair& x,
                                     const TexelPair& y) const {
        return (sampler_.wrapU == Wrap::Border || sampler_.wrapV == Wrap::Border) &&
               any(min(min(x.first, level.width - splat(1) - x.second),
                       min(y.first, level.height - splat(1) - y.second)) < splat(0));
    }

    RASTER_INLINE bool liesInBorder(const Level& level, const TexelPair& x,
                                    const TexelPair& y) const {
        const auto inside = [](const TexelPair& pair, Float side, Wrap wrap) {
            return wrap == Wrap::Border ? within(pair.first, side) + within(pair.second, side)
                                        : splat(1);
        };
        return !any(inside(x, level.width, sampler_.wrapU) *
                        inside(y, level.height, sampler_.wrapV) >
                    splat(0));
    }

    RASTER_INLINE Vec4 bilinear(const Level& level, const TexelPair& x, const TexelPair& y,
                                Float layer) const {
        std::array<Vec4, 4> colors;
        if (IsPlain && !touchesBorder(level, x, y)) {
            const Int start = sliceStartOf(level, layer);
            const auto at = [&](Float column, Float row) {
                return texels_.indexOf(level, start, column, row);
            };
            if (!any(x.towardsSecond + y.towardsSecond > splat(0))) {
                return texels_.template colorsAt<1>({at(x.first, y.first)})[0];
            }
            colors = texels_.template colorsAt<4>({at(x.first, y.first), at(x.second, y.first),
                                                   at(x.first, y.second), at(x.second, y.second)});
        } else if (IsPlain && liesInBorder(level, x, y)) {
            colors.fill(texels_.borderColor());
        } else {
            colors = cornersOf(level, x, y, layer);
        }
        return mix(mix(colors[0], colors[1], x.towardsSecond),
                   mix(colors[2], colors[3], x.towardsSecond), y.towardsSecond);
    }

    // Loads the four texels of a bilinear filter, where some may lie in the border or in another
    // face of a cube map.
    [[gnu::noinline]] std::array<Vec4, 4> cornersOf(const Level& level, const TexelPair& x,
                                                    const TexelPair& y, Float layer) const {
        std::array<Vec4, 4> colors;
        Float isCubeCorner[4];
        Vec4 sumOfOthers = transparentBlack();
#pragma GCC unroll 1
        for (int i = 0; i < 4; ++i) {
            TexelPosition at{i % 2 == 0 ? x.first : x.second, i < 2 ? y.first : y.second, layer};
            const Float inX = within(at.x, level.width), inY = within(at.y, level.height);
            isCubeCorner[i] = (splat(1) - inX) * (splat(1) - inY);
            if (sampler_.isSeamless) {
                at = acrossCubeEdge(at, level.width);
            }
            colors[i] = texels_.template colorsAt<1>(
                {texels_.indexOf(level, sliceStartOf(level, at.layer), at.x, at.y)})[0];
            const Float isInside =
                (sampler_.wrapU == Wrap::Border ? inX : splat(1)) *
                (sampler_.wrapV == Wrap::Border ? inY : splat(1)) *
                (sampler_.wrapW == Wrap::Border ? within(layer, level.layers) : splat(1));
            if (any(isInside == splat(0))) {
                colors[i] = selectColor(isInside == splat(0), texels_.borderColor(), colors[i]);
            }
            sumOfOthers = selectColor(isCubeCorner[i] > splat(0), sumOfOthers,
                                      plusShare(sumOfOthers, colors[i], splat(1.0f / 3)));
        }
        // Only three texels meet at a cube's corner, so their average stands in for the fourth.
        for (int i = 0; sampler_.isSeamless && i < 4; ++i) {
            colors[i] = selectColor(isCubeCorner[i] > splat(0), sumOfOthers, colors[i]);
        }
        return colors;
    }

    const Sampler& sampler_;
    const Texture& texture_;
    TexelLoader<How> texels_;
    TextureCall call_;
    Float layer_;
};
