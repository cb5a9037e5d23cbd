// A finished tile leaves the core. In: its samples, stamp by stamp. Out: rows of pixels, in the
// image or the texture, which is written just once. Part of tile.cpp.

// How many of the tile's columns and rows lie in the image.
glm::ivec2 extentOf(glm::ivec2 tileOrigin, Size size) {
    return glm::min(glm::ivec2(size.width, size.height) - tileOrigin, tileSide);
}

// Leaves each pixel's average in its first sample.
void resolveSamples(Tile& tile, bool isSrgb) {
    for (int stamp = 0; tile.samples > 1 && stamp < pixelsPerTile; stamp += laneCount) {
        Int samples[maxSamples];
        Int differences = splatInt(0);
        for (int i = 0; i < maxSamples; ++i) {
            samples[i] = load(&tile.layers[i].colors[stamp]);
            differences = differences | (samples[i] ^ samples[0]);
        }
        if (!hn::AllTrue(intTag, differences == splatInt(0))) {
            store(resolved(samples, isSrgb), &tile.layers[0].colors[stamp]);
        }
    }
}

void storeRows(const Tile& tile, const Drawing& drawing, PixelRows rows, int firstY, int endY) {
    const glm::ivec2 origin = tile.origin, extent = extentOf(origin, drawing.size);
    const auto* values = drawing.keepsDepthsOnly()
                             ? reinterpret_cast<const std::int32_t*>(tile.layers[0].depths)
                             : tile.layers[0].colors;
    for (int y = firstY; y < std::min(endY, extent.y); ++y) {
        auto* row = static_cast<std::int32_t*>(rows.addressOf(origin + glm::ivec2(0, y)));
        const std::int32_t* inTile = values + pixelAt(0, y);
        if (extent.x == tileSide) {
            for (int x = 0; x < tileSide; x += stampWidth) {
                std::memcpy(row + x, inTile + stampAt(x, 0), stampWidth * sizeof *row);
            }
        } else {  // at the image's border
            for (int x = 0; x < extent.x; ++x) {
                std::memcpy(row + x, inTile + pixelAt(x, 0), sizeof *row);
            }
        }
    }
}

void storeEmptyTile(glm::ivec2 origin, const Drawing& drawing, const Target& target) {
    const std::int32_t value = drawing.keepsDepthsOnly()
                                   ? std::bit_cast<std::int32_t>(reference::farthestDepth)
                                   : target.background();
    const glm::ivec2 extent = extentOf(origin, drawing.size);
    for (int y = 0; y < extent.y; ++y) {
        auto* row = static_cast<std::int32_t*>(target.rows().addressOf(origin + glm::ivec2(0, y)));
        int x = 0;
        for (; x + laneCount <= extent.x; x += laneCount) {
            hn::StoreU(splatInt(value), intTag, row + x);
        }
        for (; x < extent.x; ++x) {
            std::memcpy(row + x, &value, sizeof value);
        }
    }
}

// While a band is shaded, the memory that it will go to has time to arrive.
void prefetchBand(glm::ivec2 origin, Size size, PixelRows rows) {
    const glm::ivec2 extent = extentOf(origin, size);
    for (int y = 0; y < std::min(stampHeight, extent.y); ++y) {
        for (int x = 0; x < extent.x; x += cacheLineBytes / sizeof(Rgba8)) {
            hwy::Prefetch(static_cast<const char*>(rows.addressOf(origin + glm::ivec2(x, y))));
        }
    }
}
