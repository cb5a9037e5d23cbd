// A tile in a core's cache: a GPU's on-chip tile memory. Its pixels are stored stamp by stamp. A
// stamp is the block that one vector covers, a pixel to a lane: 4×4 with AVX-512, 4×2 with AVX2.
// Part of tile.cpp.

constexpr int stampWidth = std::min(laneCount, 4);
constexpr int stampHeight = laneCount / stampWidth;

// Where in the tile's arrays a stamp starts, from its bottom left pixel.
constexpr int stampAt(int x, int y) { return y * tileSide + x * stampHeight; }

// Each lane's pixel, from the stamp's bottom left.
RASTER_INLINE Int laneX() { return hn::Iota(intTag, 0) & splatInt(3); }
RASTER_INLINE Int laneY() { return hn::ShiftRight<2>(hn::Iota(intTag, 0)); }

// Each lane's sample in subpixels, along one axis, for a stamp that starts at `pixel`.
RASTER_INLINE Float samplesFrom(int pixel, Int laneOffset) {
    return toFloat(hn::ShiftLeft<subpixelBits>(laneOffset) + splatInt(sampleInSubpixels(pixel)));
}

struct Tile {
    TileDepths depths;
    alignas(64) LineNumber nearest[pixelsPerTile];  // the triangle that each pixel sees, if any
    alignas(64) std::int32_t colors[pixelsPerTile];
    glm::ivec2 origin;

    // Cleared here and not in the image, which is written just once.
    Tile(const Target& target, int index) : origin(target.grid().originOf(index)) {
        for (int stamp = 0; stamp < pixelsPerTile; stamp += laneCount) {
            store(splat(reference::farthestDepth), &depths.values[stamp]);
            store(splatInt(noLine), &nearest[stamp]);
            store(splatInt(std::bit_cast<std::int32_t>(target.background())), &colors[stamp]);
        }
        if (target.isStarted(index)) {
            depths = target.savedDepths(index);
            forEachRun(target, index, [](Rgba8* inImage, std::int32_t* inTile, std::size_t bytes) {
                std::memcpy(inTile, inImage, bytes);
            });
        }
    }

    void storeColors(const Target& target, int index) {
        forEachRun(target, index, [](void* inImage, std::int32_t* inTile, std::size_t bytes) {
            std::memcpy(inImage, inTile, bytes);
        });
    }

private:
    // Visits each row of a stamp, since its pixels are neighbours in both the tile and the image.
    template <class Visit>
    void forEachRun(const Target& target, int index, Visit visit) {
        target.forEachRow(index, [&](int y, Rgba8* pixels, int count) {
            std::int32_t* row = &colors[stampAt(0, y - y % stampHeight) + y % stampHeight * stampWidth];
            int x = 0;
            for (; x + stampWidth <= count; x += stampWidth) {
                visit(pixels + x, row + stampAt(x, 0), stampWidth * sizeof(Rgba8));
            }
            if (x < count) {
                visit(pixels + x, row + stampAt(x, 0), (count - x) * sizeof(Rgba8));
            }
        });
    }
};

void fillWithBackground(const Target& target, int index) {
    const Rgba8 background = target.background();
    target.forEachRow(index, [&](int /*y*/, Rgba8* pixels, int count) {
        std::fill_n(pixels, count, background);
    });
}
