// What the texture unit's fast paths share. They work in steps, each a short loop over all the
// lanes of a request, so that the CPU can overlap the work on different vectors. They fetch texels
// with ordinary loads, which many CPUs do faster than a gather.
//
// unit.cpp includes this file once for each `Float` type.

using Row = TextureRequest::Row;
constexpr int maxLanes = TextureRequest::maxLanes;

RASTER_INLINE Vec4 colorIn(const TextureRequest& request, int lane) {
    return {load(&request.rows[Row::Red][lane]), load(&request.rows[Row::Green][lane]),
            load(&request.rows[Row::Blue][lane]), load(&request.rows[Row::Alpha][lane])};
}

RASTER_INLINE void storeColor(Vec4 color, TextureRequest& request, int lane) {
    store(color.x, &request.rows[Row::Red][lane]);
    store(color.y, &request.rows[Row::Green][lane]);
    store(color.z, &request.rows[Row::Blue][lane]);
    store(color.w, &request.rows[Row::Alpha][lane]);
}

// Copies `Count` adjacent texels for each lane. `volatile` stops the compiler from vectorizing the
// loop, which would make it much slower.
template <int Count>
RASTER_INLINE void fetchTexels(const std::int32_t* plane, const std::int32_t* indices,
                               std::ptrdiff_t lanes, void* texels) {
    for (std::ptrdiff_t first = 0; first < lanes; first += laneCount) {
#pragma GCC unroll 16
        for (std::ptrdiff_t lane = first; lane < first + laneCount; ++lane) {
            const volatile std::int32_t& index = indices[lane];
            std::memcpy(static_cast<std::int32_t*>(texels) + Count * lane, plane + index,
                        Count * sizeof *plane);
        }
    }
}

// The 2×2 texels around each lane's coordinates in one mip level. The two texels of a row are
// adjacent in memory even across the texture's edge (see Texture::padding), so one load fetches
// both.
struct TexelQuads {
    alignas(64) std::int32_t rowStarts[2][maxLanes];
    alignas(64) std::int32_t pairs[2][2 * maxLanes];

    RASTER_INLINE void place(Int bottomLeft, Int pitch, int lane) {
        store(bottomLeft, &rowStarts[0][lane]);
        store(bottomLeft + pitch, &rowStarts[1][lane]);
    }

    RASTER_INLINE void fetch(const std::int32_t* plane, int lanes) {
        fetchTexels<2>(plane, rowStarts[0], lanes, pairs[0]);
        fetchTexels<2>(plane, rowStarts[1], lanes, pairs[1]);
    }

    // The texels are in the order bottom left, bottom right, top left, top right.
    RASTER_INLINE std::array<Int, 4> at(int lane) const {
        std::array<Int, 4> texels;
        loadPairs(&pairs[0][2 * lane], texels[0], texels[1]);
        loadPairs(&pairs[1][2 * lane], texels[2], texels[3]);
        return texels;
    }
};

// The one or two mip levels that each lane of a request reads.
class ChosenLevels {
public:
    int count = 1;

    RASTER_INLINE ChosenLevels(const Sampler& sampler, const TextureRequest& request, int lanes)
        : sampler_(sampler), areFixed_(!choosesAmongLevels(sampler)) {
        for (int lane = 0; !areFixed_ && lane < lanes; lane += laneCount) {
            const Float level = mipLevelOf(
                sampler, adjustedLevelOfDetail(sampler, load(&request.rows[Row::Level][lane])));
            store(level, &levels_[lane]);
            count = any(level > floor(level)) ? 2 : count;
        }
    }

    static bool choosesAmongLevels(const Sampler& sampler) {
        return sampler.mip != MipFilter::None && sampler.lastLevel() > sampler.baseLevel;
    }

    RASTER_INLINE Float towardsCoarser(int lane) const {
        return load(&levels_[lane]) - floor(load(&levels_[lane]));
    }

    // Calls `visit` for each vector, with its finer level if `which` is 0 and otherwise with its
    // coarser one. The level's start is moved to the lane's own face or layer.
    template <class Visit>
    RASTER_INLINE void forEachVector(int which, const TextureRequest& request, int lanes,
                                     Visit visit) const {
        const Texture& texture = *sampler_.texture;
        const bool hasLayers = texture.layout().layers > 1;
        const Float last = lastLevelOf(sampler_);
        Level level = levelOf(texture, splatWhole(sampler_.baseLevel));
        for (int lane = 0; lane < lanes; lane += laneCount) {
            if (!areFixed_) {
                level =
                    levelOf(texture, min(floor(load(&levels_[lane])) + splatWhole(which), last));
            }
            Level own = level;
            if (hasLayers) {
                const Float layer =
                    clamp(load(&request.rows[Row::Layer][lane]), splat(0), own.layers - splat(1));
                own.start = own.start + toInt(layer) * own.slicePitch();
            }
            visit(own, lane);
        }
    }

private:
    const Sampler& sampler_;
    bool areFixed_;
    alignas(64) float levels_[maxLanes];
};

// Returns whether a read filters one 2D image of each mip level, in the same way at every level of
// detail, with coordinates that are not mirrored.
inline bool isPlainRead(const Sampler& sampler, TextureCall call) {
    const TextureKind kind = sampler.texture->kind();
    return !call.isFetch() && !call.compares && call.offsetX == 0 && call.offsetY == 0 &&
           kind != TextureKind::Texture3D && kind != TextureKind::Rectangle &&
           sampler.magnify == sampler.minify && sampler.wrapU != Wrap::Mirror &&
           sampler.wrapV != Wrap::Mirror;
}

inline bool readsBeyondEdges(const Sampler& sampler) {
    return sampler.isSeamless || sampler.wrapU == Wrap::Border || sampler.wrapV == Wrap::Border;
}

// Applies the wrap mode to a texture coordinate. The result is in [0, 1], even for NaN.
RASTER_INLINE Float wrapped(Float coordinate, Wrap wrap) {
    return wrap == Wrap::Repeat ? max(coordinate - floor(coordinate), splat(0))
                                : clamp(coordinate, splat(0), splat(1));
}
