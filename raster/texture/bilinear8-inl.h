// A fast path for the usual kind of texture read: linear filtering of 8-bit colours that are not
// sRGB, with coordinates that repeat or clamp. As in a GPU, the weights have 8 bits and the
// arithmetic is in integers, with two channels in each lane. It rounds as llvmpipe does, and is
// about twice as fast as sample-inl.h on the benchmark workload `textured`.
//
// unit.cpp includes this file once for each `Float` type.

class Bilinear8 {
public:
    static bool serves(const Sampler& sampler, TextureCall call) {
        const auto isPlain = [&](Wrap wrap) { return wrap == Wrap::Repeat || wrap == Wrap::Clamp; };
        return sampler.texture->format() == Texture::Format::Rgba8 &&
               sampler.texture->kind() == TextureKind::Texture2D &&
               sampler.magnify == Filter::Linear && sampler.minify == Filter::Linear &&
               isPlain(sampler.wrapU) && isPlain(sampler.wrapV) && !call.isFetch() &&
               call.offsetX == 0 && call.offsetY == 0;
    }

    // Filters the request's first `lanes` lanes. Each step is a separate loop over the lanes, so
    // that the CPU can overlap the work on different vectors.
    RASTER_INLINE void answer(const Sampler& sampler, TextureRequest& request, int lanes) {
        const Texture& texture = *sampler.texture;
        bool blendsLevels = false;
        for (int lane = 0; lane < lanes; lane += laneCount) {
            const Float level = mipLevelOf(
                sampler,
                adjustedLevelOfDetail(sampler, load(&request.rows[TextureRequest::Level][lane])));
            const Float finer = floor(level);
            store(toInt((level - finer) * splat(weightSteps)), &towardsCoarser_[lane]);
            store(finer, &finer_[lane]);
            store(wrapped(load(&request.rows[TextureRequest::U][lane]), sampler.wrapU), &u_[lane]);
            store(wrapped(load(&request.rows[TextureRequest::V][lane]), sampler.wrapV), &v_[lane]);
            blendsLevels = blendsLevels || any(level > finer);
        }
        const int levels = blendsLevels ? 2 : 1;
        for (int i = 0; i < levels; ++i) {
            for (int lane = 0; lane < lanes; lane += laneCount) {
                locate(
                    sampler,
                    min(load(&finer_[lane]) + splat(static_cast<float>(i)), lastLevelOf(sampler)),
                    footprints_[i], lane);
            }
        }
        for (int i = 0; i < levels; ++i) {
            footprints_[i].fetch(texture.plane(0), lanes);
        }
        for (int lane = 0; lane < lanes; lane += laneCount) {
            Channels color = footprints_[0].filtered(lane);
            if (blendsLevels) {
                color = color.towards(footprints_[1].filtered(lane), load(&towardsCoarser_[lane]));
            }
            const Float scale = splat(1.0f / 255);
            store(byteOf<0>(color.redAndBlue) * scale, &request.rows[TextureRequest::Red][lane]);
            store(byteOf<0>(color.greenAndAlpha) * scale,
                  &request.rows[TextureRequest::Green][lane]);
            store(byteOf<2>(color.redAndBlue) * scale, &request.rows[TextureRequest::Blue][lane]);
            store(byteOf<2>(color.greenAndAlpha) * scale,
                  &request.rows[TextureRequest::Alpha][lane]);
        }
    }

private:
    static constexpr int weightBits = 8, weightSteps = 1 << weightBits,
                         maxLanes = TextureRequest::maxLanes;

    // A colour as two pairs of channels. Each 8-bit channel has 16 bits, to leave room for
    // multiplying by a weight.
    struct Channels {
        Int redAndBlue, greenAndAlpha;

        RASTER_INLINE static Channels of(Int texel) {
            return {texel & splatInt(0x00ff00ff), shiftRight<8>(texel) & splatInt(0x00ff00ff)};
        }
        RASTER_INLINE Channels towards(Channels other, Int weight) const {
            return {lerpHalves(redAndBlue, other.redAndBlue, weight),
                    lerpHalves(greenAndAlpha, other.greenAndAlpha, weight)};
        }
    };

    // The 2×2 texels around each lane's coordinates in one mip level. The two texels of a row are
    // adjacent in memory even across the texture's edge (see Texture::padding), so one load fetches
    // both.
    struct Footprints {
        alignas(64) std::int32_t rowStarts[2][maxLanes], towardsRight[maxLanes],
            towardsTop[maxLanes];
        alignas(64) std::int32_t pairs[2][2 * maxLanes];

        // `volatile` stops the compiler from vectorizing this loop, which would make it much
        // slower.
        RASTER_INLINE void fetch(const std::int32_t* texels, std::ptrdiff_t lanes) {
            for (std::ptrdiff_t first = 0; first < lanes; first += laneCount) {
#pragma GCC unroll 32
                for (std::ptrdiff_t i = 0; i < 2 * laneCount; ++i) {
                    const std::ptrdiff_t row = i / laneCount, lane = first + i % laneCount;
                    const volatile std::int32_t& start = rowStarts[row][lane];
                    std::memcpy(&pairs[row][2 * lane], texels + start, 2 * sizeof *texels);
                }
            }
        }

        RASTER_INLINE Channels across(int row, int lane) const {
            Int left, right;
            loadPairs(&pairs[row][2 * lane], left, right);
            return Channels::of(left).towards(Channels::of(right), load(&towardsRight[lane]));
        }

        // color = mix(mix(bottomLeft, bottomRight, towardsRight), mix(topLeft, topRight,
        // towardsRight), towardsTop)
        RASTER_INLINE Channels filtered(int lane) const {
            return across(0, lane).towards(across(1, lane), load(&towardsTop[lane]));
        }
    };

    // Applies the wrap mode to a texture coordinate. The result is in [0, 1], even for NaN.
    RASTER_INLINE static Float wrapped(Float coordinate, Wrap wrap) {
        return wrap == Wrap::Clamp ? clamp(coordinate, splat(0), splat(1))
                                   : max(coordinate - floor(coordinate), splat(0));
    }

    // Returns the distance from the first texel's centre, in 256ths of a texel, wrapped or clamped:
    //
    //   position = (coordinate × side - 0.5) × 256
    RASTER_INLINE static Int positionOf(Float coordinate, Float side, Wrap wrap) {
        const Float period = side * splat(weightSteps);
        const Float position = roundToEven(coordinate * period) - splat(weightSteps / 2.0f);
        return toInt(wrap == Wrap::Clamp
                         ? clamp(position, splat(0), period - splat(weightSteps))
                         : select(position < splat(0), position + period, position));
    }

    RASTER_INLINE void locate(const Sampler& sampler, Float levelNumber, Footprints& footprints,
                              int lane) const {
        const Level level = levelOf(*sampler.texture, levelNumber);
        const Int x = positionOf(load(&u_[lane]), level.width, sampler.wrapU);
        const Int y = positionOf(load(&v_[lane]), level.height, sampler.wrapV);
        const Int bottomLeft =
            level.start + shiftRight<weightBits>(y) * level.pitch + shiftRight<weightBits>(x);
        store(bottomLeft, &footprints.rowStarts[0][lane]);
        store(bottomLeft + level.pitch, &footprints.rowStarts[1][lane]);
        store(x & splatInt(weightSteps - 1), &footprints.towardsRight[lane]);
        store(y & splatInt(weightSteps - 1), &footprints.towardsTop[lane]);
    }

    Footprints footprints_[2];  // for the finer and the coarser mip level
    alignas(64) float u_[maxLanes], v_[maxLanes], finer_[maxLanes];
    alignas(64) std::int32_t towardsCoarser_[maxLanes];
};
