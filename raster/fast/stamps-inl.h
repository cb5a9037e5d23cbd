// A tile in a core's cache: a GPU's on-chip tile memory. Its pixels are stored stamp by stamp. A
// stamp is the block that one vector covers, a pixel to a lane: 4×4 with AVX-512, 4×2 with AVX2.
// Part of tile.cpp.

constexpr int stampWidth = laneCount >= 8 ? 4 : laneCount == 4 ? 2 : 1;
constexpr int stampHeight = laneCount / stampWidth;
constexpr int stampsPerRow = tileSide / stampWidth;

// Where in the tile's arrays a stamp starts, from its bottom left pixel.
constexpr int stampAt(int x, int y) {
    return y * tileSide + x * stampHeight;
}

// Where in them any pixel is.
constexpr int pixelAt(int x, int y) {
    return stampAt(x & -stampWidth, y & -stampHeight) + (y & (stampHeight - 1)) * stampWidth +
           (x & (stampWidth - 1));
}

// Each lane's pixel, from the stamp's bottom left.
RASTER_INLINE Int laneX() {
    return hn::Iota(intTag, 0) & splatInt(stampWidth - 1);
}
RASTER_INLINE Int laneY() {
    return hn::ShiftRight<std::countr_zero(unsigned{stampWidth})>(hn::Iota(intTag, 0));
}

// From a stamp's rows to its 2×2 quads, or back: in every eight lanes, the middle pairs swap.
template <class Lanes>
RASTER_INLINE Lanes betweenRowsAndQuads(Lanes lanes) {
    alignas(64) static constexpr std::int32_t order[] = {0, 1, 4,  5,  2,  3,  6,  7,
                                                         8, 9, 12, 13, 10, 11, 14, 15};
    if constexpr (stampWidth == 4) {
        return hn::TableLookupLanes(lanes, hn::SetTableIndices(hn::DFromV<Lanes>(), order));
    }
    return lanes;
}

// Each lane's pixel centre in subpixels, along one axis, for a stamp that starts at `pixel`.
RASTER_INLINE Float samplesFrom(int pixel, Int laneOffset) {
    return toFloat(hn::ShiftLeft<subpixelBits>(laneOffset) + splatInt(sampleInSubpixels(pixel)));
}

using IntMask = hn::Mask<hn::ScalableTag<std::int32_t>>;

// One sample of each pixel.
struct Layer {
    float* depths;
    std::int32_t* colors;
    Slot* waiting;         // the triangle that has yet to be shaded there, if any
    float* waitingDepths;  // that triangle's, where its shader may still discard it
};

struct Tile {
    Layer layers[maxSamples];
    // With several samples: the triangle that is being shaded, and a bit for each that it has won.
    alignas(64) Slot chosen[pixelsPerTile];
    alignas(64) std::int32_t chosenSamples[pixelsPerTile];

    glm::ivec2 origin;
    int samples;
    bool hasColors;  // Until then they are not even cleared.
    std::int32_t background;
    int firstWaitingY = tileSide, lastWaitingY = -1;  // nothing waits outside these rows

    // A tile that outlives its batch is drawn right where it is kept, which spares two copies.
    Tile(const Batch& batch, Target& target, int index)
        : origin(batch.grid.originOf(index)), samples(batch.drawing.samples) {
        const bool isStarted = target.isStarted(index);
        hasColors = isStarted || batch.drawing.keepsDepthsOnly();
        background = target.background();
        for (int sample = 0; sample < samples; ++sample) {
            Memory& own = memory_[sample];
            SampleValues& values =
                isStarted || !batch.isLast ? target.kept(index, sample) : own.values;
            layers[sample] = {values.depths, values.colors, own.waiting, own.waitingDepths};
            for (int stamp = 0; stamp < pixelsPerTile; stamp += laneCount) {
                store(splatInt(noSlot), &own.waiting[stamp]);
                if (!isStarted) {
                    store(splat(reference::farthestDepth), &values.depths[stamp]);
                }
            }
        }
    }

    // A band at a time, just before it is shaded: all at once would push the rest out of the cache.
    void clearBand(int y) const {
        const Int cleared = splatInt(background);
        for (int sample = 0; sample < samples; ++sample) {
            std::int32_t* band = &layers[sample].colors[stampAt(0, y)];
            for (int stamp = 0; stamp < stampsPerRow; ++stamp) {
                store(cleared, &band[stamp * laneCount]);
            }
        }
    }

    void expectWaiting(int firstY, int lastY) {
        firstWaitingY = std::min(firstWaitingY, firstY);
        lastWaitingY = std::max(lastWaitingY, lastY);
    }

private:
    struct Memory {
        SampleValues values;
        Slot waiting[pixelsPerTile];
        float waitingDepths[pixelsPerTile];
    };

    Memory memory_[maxSamples];
};
