// A fast path for linear filtering of the formats that have a word for each channel, such as
// floats. It filters one channel at a time, and leaves out those that the shader does not use.
//
// unit.cpp includes this file once for each `Float` type.

class BilinearWords {
public:
    // Returns false, having done nothing, if a lane needs the border or another face of a cube map.
    // Any other lane of such a sampler gets the bits that sample-inl.h would give it.
    [[gnu::noinline, gnu::flatten]] static bool answer(const Sampler& sampler, TextureCall call,
                                                       TextureRequest& request, int lanes) {
        const ChosenLevels levels(sampler, request, lanes);
        BilinearWords footprints[2];  // in the finer and in the coarser mip level
        for (int i = 0; i < levels.count; ++i) {
            if (!footprints[i].locate(sampler, levels, i, request, lanes)) {
                return false;
            }
        }
        const TexelLoader<Decoding::Words> loader(sampler, call, splat(0));
        for (int channel = 0; channel < 4; ++channel) {
            const std::int32_t* plane = loader.planeOf(channel);
            float* result = request.rows[Row::Red + channel];
            if (plane == nullptr) {
                loader.fillAbsent(channel, request, lanes);
                continue;
            }
            footprints[0].filter(plane, lanes, result);
            if (levels.count > 1) {
                alignas(64) float coarser[maxLanes];
                footprints[1].filter(plane, lanes, coarser);
                for (int lane = 0; lane < lanes; lane += laneCount) {
                    store(
                        mix(load(result + lane), load(coarser + lane), levels.towardsCoarser(lane)),
                        result + lane);
                }
            }
        }
        return true;
    }

private:
    // A texel with no weight must leave no trace, even if it is infinite or NaN.
    RASTER_INLINE static Float mix(Float a, Float b, Float t) {
        return select(t > splat(0), fma(b - a, t, a), a);
    }

    RASTER_INLINE bool locate(const Sampler& sampler, const ChosenLevels& levels, int which,
                              const TextureRequest& request, int lanes) {
        const Wrap wrapU = sampler.wrapU, wrapV = sampler.wrapV;
        const bool mindsEdges = sampler.isSeamless || hasBorder(sampler);
        const Mask isLinear = splat(1) > splat(0);
        Float nearestEdge = splat(0);
        for (int lane = 0; lane < lanes; lane += laneCount) {
            const Level level = levels.at(which, lane);
            const auto firstAlong = [&](Row row, Float side, Wrap wrap, float* weights) {
                const TexelPair pair = snappedToCentre(
                    texelsAround(load(&request.rows[row][lane]), side, 0, isLinear, wrap));
                const Float margin = min(pair.first, side - splat(1) - pair.second);
                const Float weight = select(margin < splat(0), splat(0), pair.towardsSecond);
                store(weight, weights + lane);
                nearestEdge = min(margin, nearestEdge);
                return pair.first;
            };
            const Float x = firstAlong(Row::U, level.width, wrapU, towardsRight_),
                        y = firstAlong(Row::V, level.height, wrapV, towardsTop_);
            quads_.place(level, nearestInside(x, level.width), nearestInside(y, level.height),
                         lane);
        }
        return !mindsEdges || !any(nearestEdge < splat(0));
    }

    RASTER_INLINE void filter(const std::int32_t* plane, int lanes, float* result) {
        quads_.fetch(plane, lanes);
        for (int lane = 0; lane < lanes; lane += laneCount) {
            const std::array<Int, 4> texels = quads_.at(lane);
            const auto across = [&](int left) {
                return mix(fromBits(texels[left]), fromBits(texels[left + 1]),
                           load(&towardsRight_[lane]));
            };
            store(mix(across(0), across(2), load(&towardsTop_[lane])), result + lane);
        }
    }

    TexelQuads quads_;
    alignas(64) float towardsRight_[maxLanes], towardsTop_[maxLanes];
};
