// Writes finished pixels to the image or texture, each of them just once. That takes about as long
// as running the Lambert shader, so the memory traffic is spread out to overlap with shading.
// tile_phase.cpp includes this file.

class ImageWriter {
public:
    ImageWriter(const Batch& batch, const Target& target)
        : grid_(batch.grid),
          rows_(target.mainWord().rows),
          stored_(target.storedRows()),
          streams_(target.isStreamed()),
          blank_(target.mainWord().clear) {}

    // Writes a vector of pixels. The first pixel's x must be a multiple of laneCount.
    template <class Vector>
    RASTER_INLINE void write(Vector pixels, void* to) const {
        const Int values = hn::BitCast(intTag, pixels);
        if (streams_) {
            hn::Stream(values, intTag, static_cast<std::int32_t*>(to));
        } else {
            hn::StoreU(values, intTag, static_cast<std::int32_t*>(to));
        }
    }

    PixelRows rowsOf(int tile) const { return rows_.from(grid_.originOf(tile)); }

    // Writes one plane of a tile from `values`, which are stored stamp by stamp.
    HWY_NOINLINE HWY_FLATTEN void writeTile(const std::int32_t* values, glm::ivec2 extent,
                                            PixelRows rows) const {
        for (int y = 0; y < extent.y; y += stampSide) {
            const std::int32_t* stamps = values + std::ptrdiff_t{y} * tileSide;
            if (extent.x == tileSide && y + stampSide <= extent.y) {
                separateRows(stamps, [&](glm::ivec2 at, Int pixels) {
                    write(pixels, rows.addressOf({at.x, y + at.y}));
                });
                continue;
            }
            // A tile at the image's border goes through this buffer, since only part of it fits.
            alignas(64) std::int32_t whole[stampSide][tileSide];
            separateRows(stamps,
                         [&](glm::ivec2 at, Int pixels) { store(pixels, &whole[at.y][at.x]); });
            for (int row = 0; row < std::min(stampSide, extent.y - y); ++row) {
                std::memcpy(rows.addressOf({0, y + row}), whole[row], extent.x * sizeof **whole);
            }
        }
    }

    // Queues a tile in which nothing is drawn. advance() clears it a few rows at a time, while
    // other tiles are being drawn.
    void addBlank(int tile) {
        if (blankCount_ == std::ssize(blanks_)) {
            finishBlanks();
        }
        blanks_[blankCount_++] = tile;
    }

    // Announces that a tile will soon be written. advance() prefetches its memory a few rows at a
    // time.
    void expect(int tile) {
        expected_ = grid_.originOf(tile);
        rowsToFetch_ = streams_ ? 0 : grid_.extentOf(tile).y;
    }

    // Prefetches and clears a few rows, no more than memory can take without stalling the CPU. Call
    // it often, between other pieces of work.
    HWY_NOINLINE HWY_FLATTEN void advance() {
        for (int row = 0; row < rowsPerStep && rowsToFetch_ > 0; ++row) {
            --rowsToFetch_;
            for (const PixelRows& rows : stored_) {
                prefetchBytes(rows.addressOf({expected_.x, expected_.y + rowsToFetch_}),
                              tileSide * sizeof(Rgba8));
            }
        }
        if (blankRowsLeft_ == 0 && blankCount_ > 0) {
            const int tile = blanks_[--blankCount_];
            blankRows_ = rowsOf(tile);
            blankWidth_ = grid_.extentOf(tile).x;
            blankRowsLeft_ = grid_.extentOf(tile).y;
        }
        for (int row = 0; row < rowsPerStep && blankRowsLeft_ > 0; ++row) {
            fillRow(static_cast<std::int32_t*>(blankRows_.addressOf({0, --blankRowsLeft_})));
        }
    }

    void finishBlanks() {
        while (blankRowsLeft_ > 0 || blankCount_ > 0) {
            advance();
        }
        hwy::FlushStream();
    }

private:
    static constexpr int rowsPerStep = packetLanes / tileSide;

    // Reorders a row of stamps into four rows of pixels. The stamps hold a pair of pixels from each
    // of the four rows in turn (see stamps-inl.h).
    template <class Visit>
    RASTER_INLINE static void separateRows(const std::int32_t* stamps, Visit visit) {
        for (int x = 0; x < tileSide; x += laneCount) {
            const std::int32_t* from = stamps + (x & ~1) * stampSide + x % 2;
#if HWY_TARGET == HWY_SCALAR
            const Int rows[] = {load(from), load(from + 2), load(from + 4), load(from + 6)};
#else
            constexpr hn::ScalableTag<std::uint64_t> pairTag;
            const auto pairs = [&](std::ptrdiff_t i) {
                return hn::BitCast(pairTag, load(from + i * laneCount));
            };
            const auto even = [&](auto low, auto high) {
                return hn::ConcatEven(pairTag, high, low);
            };
            const auto odd = [&](auto low, auto high) { return hn::ConcatOdd(pairTag, high, low); };
            const auto evenLeft = even(pairs(0), pairs(1)), evenRight = even(pairs(2), pairs(3));
            const auto oddLeft = odd(pairs(0), pairs(1)), oddRight = odd(pairs(2), pairs(3));
            const std::array rows{even(evenLeft, evenRight), even(oddLeft, oddRight),
                                  odd(evenLeft, evenRight), odd(oddLeft, oddRight)};
#endif
#pragma GCC unroll 4
            for (int y = 0; y < stampSide; ++y) {
                visit({x, y}, hn::BitCast(intTag, rows[y]));
            }
        }
    }

    void fillRow(std::int32_t* row) const {
        const int width = blankWidth_;
        int x = 0;
        for (; x + laneCount <= width; x += laneCount) {
            write(splatInt(blank_), row + x);
        }
        for (; x < width; ++x) {
            std::memcpy(row + x, &blank_, sizeof blank_);
        }
    }

    const TileGrid grid_;
    const PixelRows rows_;
    const std::span<const PixelRows> stored_;
    const bool streams_;
    const std::int32_t blank_;

    int blanks_[256];
    int blankCount_ = 0;
    PixelRows blankRows_{};  // the tile being cleared
    glm::ivec2 expected_{};  // the origin of the tile being prefetched
    int blankWidth_ = 0, blankRowsLeft_ = 0, rowsToFetch_ = 0;
};
