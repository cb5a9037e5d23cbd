// A fast path for the usual kind of texture read: linear filtering of 8-bit colours. As in a GPU,
// the arithmetic is in integers, with two channels in each lane. Linear colours get 8-bit weights
// and round as llvmpipe's do. sRGB colours are decoded to 15 bits, and get weights of 15 bits.
//
// unit.cpp includes this file once for each `Float` type.

RASTER_INLINE Int splatHalves(int value) {
    return splatInt(static_cast<std::int32_t>((value & 0xffffU) * 0x10001U));
}

RASTER_INLINE Int bothHalves(Int value) {
    return value | asInt(shiftLeft<16>(bitsOf(fromBits(value))));
}

RASTER_INLINE Int lerpHalves(Int from, Int to, Int weights) {
    return addHalves(from, multiplyHalves(subtractHalves(to, from), weights));
}

// A colour as two pairs of channels. Each channel has 16 bits, to leave room for a weight.
struct ChannelPairs {
    Int redAndBlue, greenAndAlpha;

    RASTER_INLINE static ChannelPairs of(Int texel) {
        return {texel & splatHalves(0xff), shiftRight<8>(texel) & splatHalves(0xff)};
    }
    RASTER_INLINE ChannelPairs towards(ChannelPairs other, Int weights) const {
        return {lerpHalves(redAndBlue, other.redAndBlue, weights),
                lerpHalves(greenAndAlpha, other.greenAndAlpha, weights)};
    }
};

// Decodes sRGB in both halves, each of which holds a byte times 128. The result has the same scale,
// and is within 0.025 of an 8-bit step of the formula in color-inl.h. It is that formula's straight
// part, plus a polynomial that starts near the end of it.
RASTER_INLINE Int decodeSrgbHalves(Int encoded) {
    const Int past = maxHalves(subtractHalves(encoded, splatHalves(1096)), splatInt(0));
    Int curve = splatHalves(2757);
#pragma GCC unroll 4
    for (const int coefficient : {-9512, 20694, 19171, -231}) {
        curve = addHalves(multiplyHalves(curve, past), splatHalves(coefficient));
    }
    return addHalves(multiplyHalves(curve, past), multiplyHalves(encoded, splatHalves(2536)));
}

template <bool IsSrgb>
class Bilinear8 {
public:
    [[gnu::noinline, gnu::flatten]] static void answer(const Sampler& sampler,
                                                       TextureRequest& request, int lanes) {
        const ChosenLevels levels(sampler, request, lanes);
        const Wrap wrapU = sampler.wrapU, wrapV = sampler.wrapV;
        Bilinear8 footprints[2];  // in the finer and in the coarser mip level
        for (int i = 0; i < levels.count; ++i) {
            levels.forEachVector(i, request, lanes, [&](const Level& level, int lane) {
                const Axis x(load(&request.rows[Row::U][lane]), level.width, wrapU),
                    y(load(&request.rows[Row::V][lane]), level.height, wrapV);
                footprints[i].quads_.place(level.start + y.texel * level.pitch + x.texel,
                                           level.pitch, lane);
                store(x.towardsNext, &footprints[i].towardsRight_[lane]);
                store(y.towardsNext, &footprints[i].towardsTop_[lane]);
            });
        }
        for (int i = 0; i < levels.count; ++i) {
            footprints[i].quads_.fetch(sampler.texture->plane(0), lanes);
        }
        for (int lane = 0; lane < lanes; lane += laneCount) {
            ChannelPairs color = footprints[0].filtered(lane);
            if (levels.count > 1) {
                color = color.towards(
                    footprints[1].filtered(lane),
                    weightsOf(toInt(levels.towardsCoarser(lane) * splat(weightSteps))));
            }
            const Float scale = splat(IsSrgb ? 1.0f / (255 * 128) : 1.0f / 255);
            const auto low = [&](Int pair) { return toFloat(pair & splatInt(0xffff)) * scale; };
            const auto high = [&](Int pair) { return toFloat(shiftRight<16>(pair)) * scale; };
            storeColor({low(color.redAndBlue), low(color.greenAndAlpha), high(color.redAndBlue),
                        high(color.greenAndAlpha)},
                       request, lane);
        }
    }

private:
    static constexpr int weightBits = IsSrgb ? 15 : 8, weightSteps = 1 << weightBits;

    RASTER_INLINE static Int weightsOf(Int steps) {
        return bothHalves(asInt(shiftLeft<15 - weightBits>(bitsOf(fromBits(steps)))));
    }

    // The first of two texels along one axis, and the weights of the second:
    //
    //   position = (coordinate × side - 0.5) × weightSteps
    struct Axis {
        Int texel, towardsNext;

        RASTER_INLINE Axis(Float coordinate, Float side, Wrap wrap) {
            const Float period = side * splat(weightSteps);
            const Float unwrapped =
                roundToEven(wrapped(coordinate, wrap) * period) - splat(weightSteps / 2.0f);
            const Int position = toInt(
                wrap == Wrap::Repeat ? select(unwrapped < splat(0), unwrapped + period, unwrapped)
                                     : clamp(unwrapped, splat(0), period - splat(weightSteps)));
            texel = shiftRight<weightBits>(position);
            towardsNext = weightsOf(position & splatInt(weightSteps - 1));
            if (IsSrgb) {
                // A position just short of the period may have been rounded up to it.
                texel = select(toFloat(texel) < side, texel, splatInt(0));
            }
        }
    };

    // color = mix(mix(bottomLeft, bottomRight, towardsRight), mix(topLeft, topRight, towardsRight),
    // towardsTop)
    RASTER_INLINE ChannelPairs filtered(int lane) const {
        const std::array<Int, 4> texels = quads_.at(lane);
        const Int towardsRight = load(&towardsRight_[lane]), towardsTop = load(&towardsTop_[lane]);
        if constexpr (IsSrgb) {
            return filteredSrgb(texels, towardsRight, towardsTop);
        }
        const auto across = [&](int left) {
            return ChannelPairs::of(texels[left])
                .towards(ChannelPairs::of(texels[left + 1]), towardsRight);
        };
        return across(0).towards(across(2), towardsTop);
    }

    // Alpha is not encoded. So that no half is wasted on decoding it, green is paired with the
    // green of the row above until the rows have been filtered, and so is alpha with alpha.
    RASTER_INLINE static ChannelPairs filteredSrgb(const std::array<Int, 4>& texels,
                                                   Int towardsRight, Int towardsTop) {
        const Int low = splatInt(0xffff), bytes = splatHalves(0xff << 7);
        const auto up = [](Int value) { return asInt(shiftLeft<16>(bitsOf(fromBits(value)))); };
        const auto redAndBlue = [&](int texel) {
            return decodeSrgbHalves(asInt(shiftLeft<7>(bitsOf(fromBits(texels[texel])))) & bytes);
        };
        const auto greens = [&](int column) {
            return decodeSrgbHalves(shiftRight<1>((texels[column] & low) | up(texels[column + 2])) &
                                    bytes);
        };
        const auto alphas = [&](int column) {
            return shiftRight<1>((shiftRight<16>(texels[column]) & low) |
                                 (texels[column + 2] & splatInt(~0xffff))) &
                   bytes;
        };
        const Int green = lerpHalves(greens(0), greens(1), towardsRight),
                  alpha = lerpHalves(alphas(0), alphas(1), towardsRight);
        const ChannelPairs bottom{lerpHalves(redAndBlue(0), redAndBlue(1), towardsRight),
                                  (green & low) | up(alpha)},
            top{lerpHalves(redAndBlue(2), redAndBlue(3), towardsRight),
                shiftRight<16>(green) | (alpha & splatInt(~0xffff))};
        return bottom.towards(top, towardsTop);
    }

    TexelQuads quads_;
    alignas(64) std::int32_t towardsRight_[maxLanes], towardsTop_[maxLanes];
};
