// The render target: the pixels being drawn, and the tile contents that must be kept from one batch
// to the next.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "raster/fast/tile_grid.h"
#include "raster/pass_rows.h"

namespace raster::fast {

// The depth and the first colour word of one sample in each of a tile's pixels. Most passes need
// nothing else.
struct alignas(64) SampleValues {
    float depths[pixelsPerTile];
    std::int32_t colors[pixelsPerTile];
};

// One further word of one sample in each of a tile's pixels.
struct alignas(64) TilePlane {
    std::int32_t words[pixelsPerTile];
};

struct DepthRange {
    float least, greatest;
};

class Target {
public:
    // One word of one of the pass's buffers.
    struct Word {
        const PassBuffer* buffer;
        int index;           // within the buffer's texel
        std::int32_t clear;  // its value if it is not kept
        bool isKept;
        PixelRows rows;     // These are the whole buffer's, or null if this word is thrown away.
        int storedSamples;  // how many of its samples go to those rows
    };

    // The pass must outlive every later call.
    void reset(const RenderPass& renderPass, const PassRows& rows, int threads);

    // A tile has one plane for each of these words. They are those of each colour buffer in turn.
    std::span<const Word> colorWords() const { return colorWords_; }
    const Word& depthWord() const { return depthWord_; }
    const std::optional<Word>& stencilWord() const { return stencilWord_; }
    int stencilPlane() const { return std::max(1, static_cast<int>(colorWords_.size())); }
    bool storesDepths() const { return depthWord_.rows.bottomLeft != nullptr; }

    // Returns the rows of every plane that is stored, one for each sample of each word.
    std::span<const PixelRows> storedRows() const { return storedRows_; }

    // A simple pass stores just one word for each pixel, and starts by clearing it. The paths that
    // bypass the tile's memory serve only such a pass, whose word and rows these are.
    bool isSimple() const { return isSimple_; }
    const Word& mainWord() const { return colorWords_.empty() ? depthWord_ : colorWords_.front(); }
    bool isStreamed() const { return isStreamed_; }

    // Returns whether an earlier batch has drawn into the tile, so that kept() holds its contents.
    bool isStarted(int tile) const { return started_[tile] != 0; }
    void markStarted(int tile, DepthRange depths) {
        started_[tile] = 1;
        depthRanges_[tile] = depths;
    }
    DepthRange depthRangeOf(int tile) const {
        return isStarted(tile) ? depthRanges_[tile] : firstDepths_;
    }
    SampleValues& kept(int tile, int sample) { return kept_[tile * samples_ + sample]; }

    // These return the planes after the first: those that are kept for a tile, and those that a
    // thread uses for any tile that needs no keeping.
    TilePlane* keptPlanes(int tile) { return planes_.get() + tile * planesPerTile_; }
    TilePlane* ownPlanes(int thread) {
        return keptPlanes(static_cast<int>(started_.size()) + thread);
    }

private:
    void listWords(const RenderPass& renderPass, const PassRows& rows);

    std::vector<Word> colorWords_;
    std::vector<PixelRows> storedRows_;
    Word depthWord_{};
    std::optional<Word> stencilWord_;
    bool isSimple_ = false, isStreamed_ = false;
    int samples_ = 1;
    DepthRange firstDepths_{};
    std::vector<std::uint8_t> started_;
    std::vector<DepthRange> depthRanges_;
    std::unique_ptr<SampleValues[]> kept_;
    std::unique_ptr<TilePlane[]> planes_;
    std::size_t keptCapacity_ = 0, planeCapacity_ = 0, planesPerTile_ = 0;
};

}  // namespace raster::fast
