// A fast path for the usual kind of texture read: linear filtering of 8-bit colours. As in a GPU,
// the arithmetic is in integers, with two channels in each lane. Linear colours get 8-bit weights
// and round as llvmpipe's do. sRGB colours are decoded to 15 bits, and get weights of 15 bits.
//
// unit.cpp includes this file once for each `Float` type.

RASTER_INLINE Int splatHalves(int value) {
    return splatInt(static_cast<std::int32_t>((value & 0xffffU) * 0x10001U));
}

RASTER_INLINE Int lerpHalves(Int from, Int to, Int weights) {
    return addHalves(from, multiplyHalves(subtractHalves(to, from), weights));
}

// A colour as two pairs of channels. Each channel has 16 bits, to leave room for a weight.
struct ChannelPairs {
    Int redAndBlue, greenAndAlpha;

    RASTER_INLINE static ChannelPairs of(Int texel) {
        return {texel & splatHalves(0xff), highBytes(texel)};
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
    // This never reads across the edge of a seamless cube map. It marks the lanes that should.
    [[gnu::noinline, gnu::flatten]] static void answer(const Sampler& sampler, TextureCall call,
                                                       TextureRequest& request, int lanes,
                                                       MarkedLanes& atEdges) {
        const ChosenLevels levels(sampler, request, lanes);
        const Wrap wrapU = sampler.wrapU, wrapV = sampler.wrapV;
        const bool mindsEdges = sampler.isSeamless, isShifted = hasOffset(call);
        Bilinear8 footprints[2];  // in the finer and in the coarser mip level
        for (int lane = 0; lane < lanes; lane += laneCount) {
            const Float u = load(&request.rows[Row::U][lane]),
                        v = load(&request.rows[Row::V][lane]);
            Float alongX = stepsOf(u, wrapU), alongY = stepsOf(v, wrapV), beyondEdges = splat(0);
            const auto locate = [&](int i) {
                const Level level = levels.at(i, lane);
                if (isShifted) [[unlikely]] {
                    alongX = stepsOf(u + splatWhole(call.offsetX) / level.width, wrapU);
                    alongY = stepsOf(v + splatWhole(call.offsetY) / level.height, wrapV);
                }
                const Axis x(alongX, level.columns, wrapU), y(alongY, level.rows, wrapV);
                footprints[i].quads_.place(level, x.texel, y.texel, lane);
                store(x.towardsNext, &footprints[i].towardsRight_[lane]);
                store(y.towardsNext, &footprints[i].towardsTop_[lane]);
                if (mindsEdges) [[unlikely]] {
                    const Float share = i == 0 ? splat(1) : levels.towardsCoarser(lane);
                    beyondEdges =
                        max(toFloat(maxInt(x.beyondEdge(), y.beyondEdge())) * share, beyondEdges);
                    atEdges.set(beyondEdges, lane);
                }
            };
            locate(0);
            if (levels.count > 1) {
                locate(1);
            }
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
        return bothHalves(shiftLeft<15 - weightBits>(steps));
    }

    RASTER_INLINE static Float stepsOf(Float coordinate, Wrap wrap) {
        return wrapped(coordinate, wrap) * splat(weightSteps);
    }

    // The first of two texels along one axis, and the weights of the second:
    //
    //   position = (coordinate × side - 0.5) × weightSteps
    struct Axis {
        Int wanted, position, texel, towardsNext;

        RASTER_INLINE Axis(Float steps, Int side, Wrap wrap) {
            const Int last = side - splatInt(1);
            wanted = nearestInt(fma(steps, toFloat(side), splat(weightSteps / -2.0f)));
            position = wrap == Wrap::Repeat
                           ? wanted
                           : minInt(maxInt(wanted, splatInt(0)), shiftLeft<weightBits>(last));
            // As an unsigned number, -1 is greater than any other, so it wraps to the last texel.
            texel = minUnsigned(shiftRight<weightBits>(position), last);
            towardsNext = weightsOf(position & splatInt(weightSteps - 1));
        }

        RASTER_INLINE Int beyondEdge() const {
            return maxInt(wanted - position, position - wanted);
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
        const auto up = [](Int value) { return shiftLeft<16>(value); };
        const auto redAndBlue = [&](int texel) {
            return decodeSrgbHalves(shiftLeft<7>(texels[texel]) & bytes);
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
