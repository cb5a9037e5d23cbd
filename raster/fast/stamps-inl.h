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

// Each lane's sample in subpixels, along one axis, for a stamp that starts at `pixel`.
RASTER_INLINE Float samplesFrom(int pixel, Int laneOffset) {
    return toFloat(hn::ShiftLeft<subpixelBits>(laneOffset) + splatInt(sampleInSubpixels(pixel)));
}

struct Tile {
    TileDepths depths;
    alignas(64) Slot nearest[pixelsPerTile];  // the triangle that each pixel sees, if any
    glm::ivec2 origin;
    bool hasColorsInImage;  // from an earlier batch, or from a QuadShader

    Tile() = default;  // with nothing filled in
    Tile(const Target& target, int index)
        : origin(target.grid().originOf(index)), hasColorsInImage(target.isStarted(index)) {
        for (int stamp = 0; stamp < pixelsPerTile; stamp += laneCount) {
            store(hasColorsInImage ? load(&target.savedDepths(index).values[stamp])
                                   : splat(reference::farthestDepth),
                  &depths.values[stamp]);
            store(splatInt(noSlot), &nearest[stamp]);
        }
    }
};

// The colours of one row of a tile's stamps. They are cleared here and not in the image, which is
// written just once.
class ColorBand {
public:
    alignas(64) std::int32_t colors[stampsPerRow * laneCount];

    void begin(const Target& target, glm::ivec2 origin, bool hasColorsInImage) {
        for (int row = 0; row < stampHeight; ++row) {
            rows_[row] = target.rowFrom(origin + glm::ivec2(0, row));
            for (std::size_t x = 0; x < rows_[row].size(); x += cacheLineBytes / sizeof(Rgba8)) {
                hwy::Prefetch(&rows_[row][x]);
            }
        }
        const Int background = splatInt(std::bit_cast<std::int32_t>(target.background()));
        for (int stamp = 0; stamp < stampsPerRow; ++stamp) {
            store(background, &colors[stamp * laneCount]);
        }
        if (hasColorsInImage) {
            forEachRun([](void* image, void* band, std::size_t bytes) {
                std::memcpy(band, image, bytes);
            });
        }
    }

    void storeInImage() {
        forEachRun(
            [](void* image, void* band, std::size_t bytes) { std::memcpy(image, band, bytes); });
    }

private:
    // Visits each row of each stamp, since its pixels are neighbours both here and in the image.
    template <class Visit>
    void forEachRun(Visit visit) {
        for (int row = 0; row < stampHeight; ++row) {
            const std::span<Rgba8> pixels = rows_[row];
            std::int32_t* const inBand = &colors[row * stampWidth];
            if (pixels.size() == tileSide) {
                for (int x = 0; x < tileSide; x += stampWidth) {
                    visit(&pixels[x], inBand + stampAt(x, 0), stampWidth * sizeof(Rgba8));
                }
            } else {  // at the image's border
                for (int x = 0; x < std::ssize(pixels); ++x) {
                    visit(&pixels[x], inBand + pixelAt(x, 0), sizeof(Rgba8));
                }
            }
        }
    }

    std::span<Rgba8> rows_[stampHeight];
};

void fillWithBackground(const Target& target, glm::ivec2 tileOrigin) {
    const Rgba8 background = target.background();
    for (int y = 0; y < tileSide; ++y) {
        const std::span<Rgba8> pixels = target.rowFrom(tileOrigin + glm::ivec2(0, y));
        if (pixels.size() < tileSide) {
            std::ranges::fill(pixels, background);
            continue;
        }
        for (int x = 0; x < tileSide; x += laneCount) {
            hn::StoreU(splatInt(std::bit_cast<std::int32_t>(background)), intTag,
                       reinterpret_cast<std::int32_t*>(&pixels[x]));
        }
    }
}
