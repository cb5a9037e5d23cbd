// A finished tile leaves the core. In: its samples, stamp by stamp. Out: rows of pixels, in the
// image or the texture, which is written just once. Part of tile.cpp.

// Leaves each pixel's average in its first sample.
void resolveSamples(SampleValues* tile, bool isSrgb) {
    for (int first = 0; first < pixelsPerTile; first += laneCount) {
        Int samples[maxSamples];
        Int differences = splatInt(0);
        for (int i = 0; i < maxSamples; ++i) {
            samples[i] = load(&tile[i].colors[first]);
            differences = differences | (samples[i] ^ samples[0]);
        }
        if (!hn::AllTrue(intTag, differences == splatInt(0))) {
            store(resolved(samples, isSrgb), &tile[0].colors[first]);
        }
    }
}

// While a tile is shaded, the memory that it will go to has time to arrive.
struct RowPrefetcher {
    PixelRows rows{};
    glm::ivec2 extent{0};
    int y = 0;

    // By about as many pixels as a packet has.
    void advance() {
        for (const int end = std::min(y + packetLanes / tileSide, extent.y); y < end; ++y) {
            prefetchBytes(rows.addressOf({0, y}), extent.x * sizeof(Rgba8) + cacheLineBytes);
        }
    }
};

// A row of stamps holds pairs of pixels from its four rows in turn.
RASTER_INLINE void separateRows(const std::int32_t* stamps, PixelRows rows) {
    constexpr hn::ScalableTag<std::uint64_t> pairTag;
    for (int x = 0; x < tileSide; x += 2 * hn::MaxLanes(pairTag)) {
        hn::Vec<decltype(pairTag)> pairs[stampSide];
        hn::LoadInterleaved4(pairTag,
                             reinterpret_cast<const std::uint64_t*>(stamps + x * stampSide),
                             pairs[0], pairs[1], pairs[2], pairs[3]);
#pragma GCC unroll 4
        for (int y = 0; y < stampSide; ++y) {
            std::memcpy(rows.addressOf({x, y}), &pairs[y], sizeof pairs[y]);
        }
    }
}

// `rows` starts at the tile.
void storeRows(const std::int32_t* tile, glm::ivec2 extent, PixelRows rows) {
    for (int y = 0; y < extent.y; y += stampSide) {
        const std::int32_t* stamps = tile + y * tileSide;
        if (extent.x == tileSide && y + stampSide <= extent.y) {
            separateRows(stamps, rows.from({0, y}));
            continue;
        }
        std::int32_t whole[stampSide][tileSide];  // At the image's border, not all of it fits.
        separateRows(stamps, {whole, tileSide});
        for (int row = 0; row < std::min(stampSide, extent.y - y); ++row) {
            std::memcpy(rows.addressOf({0, y + row}), whole[row], extent.x * sizeof **whole);
        }
    }
}

void fillRows(std::int32_t value, glm::ivec2 extent, PixelRows rows) {
    for (int y = 0; y < extent.y; ++y) {
        auto* row = static_cast<std::int32_t*>(rows.addressOf({0, y}));
        prefetchBytes(rows.addressOf({0, std::min(y + 8, extent.y - 1)}),
                      tileSide * sizeof value + cacheLineBytes);
        int x = 0;
        for (; x + laneCount <= extent.x; x += laneCount) {
            hn::StoreU(splatInt(value), intTag, row + x);
        }
        for (; x < extent.x; ++x) {
            std::memcpy(row + x, &value, sizeof value);
        }
    }
}
