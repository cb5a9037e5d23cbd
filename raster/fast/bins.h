// A bin lists the triangles that may touch one tile, an entry for each cluster. Each thread fills
// bins of its own, from clusters that it takes in rising order; merging them by cluster restores
// the order of submission.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "raster/fast/arena.h"
#include "raster/fast/clusters.h"
#include "raster/fast/renderer.h"
#include "raster/fast/tile_grid.h"

namespace raster::fast {

struct alignas(slotBytes) BinEntry {
    TriangleSet triangles;
    const PackedCorners* corners;  // for each of the cluster's triangles

    // A slot holds four floats of one vertex. The window positions come first, and then each four
    // of the varyings, `quadStride` slots apart.
    Slot vertices;
    std::int32_t quadStride;

    std::int32_t draw;
    std::int32_t firstTriangle;  // in the mesh
    std::uint32_t cluster;       // counted from the batch's first
    Slot next;
};

// The tiles that each of a cluster's triangles may touch.
struct TileBoxes {
    alignas(64) std::int32_t first[maxClusterTriangles];  // the bottom left one
    alignas(64) std::int32_t moreColumns[maxClusterTriangles];
    alignas(64) std::int32_t moreRows[maxClusterTriangles];
    TriangleSet drawn = 0;       // The others are culled.
    TriangleSet straddling = 0;  // more than one tile
};

class alignas(cacheLineBytes) Bins {
public:
    // Only this allocates, so the rest may run where no exception must be thrown.
    void resize(TileGrid grid) {
        columns_ = grid.columns();
        bins_.resize(grid.tileCount());
        touched_.resize(grid.tileCount() + 1);
    }

    void clear(Arena& arena) {
        arena_ = &arena;
        vertexMemory_ = entryMemory_ = ArenaCursor(arena);
        std::ranges::fill(bins_, Bin());
    }

    // Gives noSlot when the arena is full.
    Slot takeVertexSlots(int slots) { return vertexMemory_.take(slots); }

    // Each tile gets a copy of the entry with its own share of the triangles. False when the arena
    // is full.
    bool add(const BinEntry& entry, const TileBoxes& boxes) {
        for (const int tile : shareOut(entry.triangles, boxes)) {
            const Slot slot = entryMemory_.take(sizeof(BinEntry) / slotBytes);
            if (slot == noSlot) {
                return false;
            }
            Bin& bin = bins_[tile];
            (arena_->at<BinEntry>(slot) = entry).triangles = std::exchange(bin.share, 0);
            (bin.first == noSlot ? bin.first : arena_->at<BinEntry>(bin.last).next) = slot;
            bin.last = slot;
        }
        return true;
    }

    Slot firstEntry(int tile) const { return bins_[tile].first; }

private:
    struct Bin {
        Slot first = noSlot, last = noSlot;
        TriangleSet share = 0;  // of the cluster that is being added
    };

    // Returns the tiles that got any.
    std::span<const int> shareOut(TriangleSet triangles, const TileBoxes& boxes) {
        int* end = touched_.data();
        const auto give = [&end, bins = bins_.data()](int tile, TriangleSet triangle) {
            *end = tile;
            end += bins[tile].share == 0 ? 1 : 0;
            bins[tile].share |= triangle;
        };
        for (TriangleSet left = triangles & ~boxes.straddling; left != 0; left &= left - 1) {
            give(boxes.first[std::countr_zero(left)], left & -left);
        }
        for (TriangleSet left = triangles & boxes.straddling; left != 0; left &= left - 1) {
            const int i = std::countr_zero(left);
            for (int row = 0; row <= boxes.moreRows[i]; ++row) {
                for (int column = 0; column <= boxes.moreColumns[i]; ++column) {
                    give(boxes.first[i] + row * columns_ + column, left & -left);
                }
            }
        }
        return {touched_.data(), end};
    }

    Arena* arena_ = nullptr;
    ArenaCursor vertexMemory_, entryMemory_;
    int columns_ = 0;
    std::vector<Bin> bins_;
    std::vector<int> touched_;
};

// Reads one tile's bins, those of every thread, as one list.
class BinReader {
public:
    // Clusters from `endCluster` on belong to the next batch.
    BinReader(const Arena& arena, std::span<const Bins> bins, int tile, std::size_t endCluster)
        : endCluster_(endCluster), arena_(arena) {
        for (const Bins& threadBins : bins) {
            if (threadBins.firstEntry(tile) != noSlot) {
                unread_[chainCount_++] = threadBins.firstEntry(tile);
            }
        }
    }

    // Null at the end.
    const BinEntry* next() {
        const BinEntry* earliest = nullptr;
        std::size_t earliestCluster = endCluster_;
        int chain = 0;
        for (int i = 0; i < chainCount_; ++i) {
            const auto& entry = arena_.at<BinEntry>(unread_[i]);
            if (entry.cluster < earliestCluster) {
                earliest = &entry;
                earliestCluster = entry.cluster;
                chain = i;
            }
        }
        if (earliest != nullptr) {
            unread_[chain] = earliest->next != noSlot ? earliest->next : unread_[--chainCount_];
        }
        return earliest;
    }

private:
    std::size_t endCluster_;
    const Arena& arena_;
    std::array<Slot, maxThreads> unread_;
    int chainCount_ = 0;
};

}  // namespace raster::fast
