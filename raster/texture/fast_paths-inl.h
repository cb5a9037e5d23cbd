// What the texture unit's fast paths share. They work in steps, each a short loop over all the
// lanes of a request, so that the CPU can overlap the work on different vectors.
//
// unit.cpp includes this file once for each `Float` type.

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

// The one or two mip levels that each lane of a request reads.
class ChosenLevels {
public:
    int count = 1;

    RASTER_INLINE ChosenLevels(const Sampler& sampler, const TextureRequest& request, int lanes)
        : base_(splatInt(sampler.baseLevel)),
          last_(splatInt(sampler.lastLevel())),
          texture_(*sampler.texture),
          request_(request),
          areFixed_(!choosesAmongLevels(sampler)),
          hasLayers_(texture_.layout().layers > 1) {
        Float greatestShare = splat(0);
        for (int lane = 0; !areFixed_ && lane < lanes; lane += laneCount) {
            const Float level = mipLevelOf(
                sampler, adjustedLevelOfDetail(sampler, load(&request.rows[Row::Level][lane])));
            const Float share = level - toFloat(toInt(level));
            store(toInt(level), &finer_[lane]);
            store(share, &towardsCoarser_[lane]);
            greatestShare = max(share, greatestShare);
        }
        count = any(greatestShare > splat(0)) ? 2 : 1;
    }

    static bool choosesAmongLevels(const Sampler& sampler) {
        return sampler.mip != MipFilter::None && sampler.lastLevel() > sampler.baseLevel;
    }

    RASTER_INLINE Float towardsCoarser(int lane) const { return load(&towardsCoarser_[lane]); }

    // Returns a vector's finer level if `which` is 0, and otherwise its coarser one. The level's
    // start is moved to each lane's own face or layer.
    RASTER_INLINE Level at(int which, int lane) const {
        const Int finer = areFixed_ ? base_ : load(&finer_[lane]);
        Level level = levelOf(texture_, which == 0 ? finer : minInt(finer + splatInt(1), last_));
        if (hasLayers_) {
            const Int layer = nearestInside(load(&request_.rows[Row::Layer][lane]), level.layers);
            level.start = level.start + layer * level.slicePitch();
        }
        return level;
    }

private:
    alignas(64) std::int32_t finer_[maxLanes];
    alignas(64) float towardsCoarser_[maxLanes];
    Int base_, last_;
    const Texture& texture_;
    const TextureRequest& request_;
    bool areFixed_, hasLayers_;
};

// Returns whether a read filters colours in one 2D image of each mip level, in the same way at
// every level of detail, with coordinates that are not mirrored.
inline bool isPlainRead(const Sampler& sampler, TextureCall call) {
    const TextureKind kind = sampler.texture->kind();
    return !call.compares && kind != TextureKind::Texture3D && kind != TextureKind::Rectangle &&
           sampler.magnify == sampler.minify && sampler.wrapU != Wrap::Mirror &&
           sampler.wrapV != Wrap::Mirror;
}

inline bool hasOffset(TextureCall call) {
    return call.offsetX != 0 || call.offsetY != 0;
}

inline bool hasBorder(const Sampler& sampler) {
    return sampler.wrapU == Wrap::Border || sampler.wrapV == Wrap::Border;
}

// Applies the wrap mode to a texture coordinate. The result is in [0, 1], even for NaN.
RASTER_INLINE Float wrapped(Float coordinate, Wrap wrap) {
    return wrap == Wrap::Repeat ? max(coordinate - floor(coordinate), splat(0))
                                : clamp(coordinate, splat(0), splat(1));
}

// Marks some of a request's lanes.
struct MarkedLanes {
    bool hasAny = false;
    alignas(64) float marks[maxLanes];  // These are positive in the marked lanes.

    RASTER_INLINE void set(Float mark, int lane) {
        store(mark, &marks[lane]);
        hasAny = hasAny || any(mark > splat(0));
    }

    // Gives the marked lanes the colours that `colorAt` returns for their vectors.
    template <class ColorAt>
    RASTER_INLINE void replace(TextureRequest& request, int lanes, ColorAt colorAt) const {
        for (int lane = 0; lane < lanes; lane += laneCount) {
            storeColor(
                selectColor(load(&marks[lane]) > splat(0), colorAt(lane), colorIn(request, lane)),
                request, lane);
        }
    }
};
