// A bin lists the triangles that may touch one tile. Each thread fills bins of its own, from jobs
// that it takes in rising order; merging them by job restores the order of submission.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "raster/fast/arena.h"
#include "raster/fast/renderer.h"

namespace raster::fast {

// A bin is a chain of these, each holding triangles of one job.
struct BinChunk {
    static constexpr int capacity = 13;

    std::uint32_t job;  // the job's first cluster, counted from the batch's
    Slot next;
    std::int32_t count;
    Slot triangles[capacity];
};
static_assert(sizeof(BinChunk) == cacheLineBytes);

class alignas(cacheLineBytes) Bins {
public:
    void reset(Arena& arena, int tileCount) {
        arena_ = &arena;
        recordMemory_ = chunkMemory_ = ArenaCursor(arena);
        bins_.assign(tileCount, {});
    }

    // Room for triangles' records. Gives noSlot when the arena is full.
    Slot takeSlots(int slots) { return recordMemory_.take(slots); }

    // False when the arena is full.
    bool add(int tile, std::uint32_t job, Slot triangle) {
        Bin& bin = bins_[tile];
        BinChunk* chunk = bin.last == noSlot ? nullptr : &arena_->at<BinChunk>(bin.last);
        if (chunk == nullptr || chunk->job != job || chunk->count == BinChunk::capacity) {
            const Slot fresh = chunkMemory_.take(sizeof(BinChunk) / slotBytes);
            if (fresh == noSlot) {
                return false;
            }
            (chunk == nullptr ? bin.first : chunk->next) = fresh;
            bin.last = fresh;
            chunk = &arena_->at<BinChunk>(fresh);
            chunk->job = job;
            chunk->next = noSlot;
            chunk->count = 0;
        }
        chunk->triangles[chunk->count++] = triangle;
        return true;
    }

    Slot firstChunk(int tile) const { return bins_[tile].first; }

private:
    struct Bin {
        Slot first = noSlot, last = noSlot;
    };

    Arena* arena_ = nullptr;
    ArenaCursor recordMemory_, chunkMemory_;
    std::vector<Bin> bins_;
};

// Reads one tile's bins, those of every thread, as one list.
class BinReader {
public:
    // Jobs from `endJob` on belong to the next batch.
    BinReader(const Arena& arena, std::span<const Bins> bins, int tile, std::size_t endJob)
        : endJob_(endJob), arena_(arena) {
        for (const Bins& threadBins : bins) {
            if (threadBins.firstChunk(tile) != noSlot) {
                unread_[chainCount_++] = threadBins.firstChunk(tile);
            }
        }
    }

    // Null at the end.
    const BinChunk* next() {
        const BinChunk* earliest = nullptr;
        std::size_t earliestJob = endJob_;
        int chain = 0;
        for (int i = 0; i < chainCount_; ++i) {
            const auto& chunk = arena_.at<BinChunk>(unread_[i]);
            if (chunk.job < earliestJob) {
                earliest = &chunk;
                earliestJob = chunk.job;
                chain = i;
            }
        }
        if (earliest != nullptr) {
            unread_[chain] = earliest->next != noSlot ? earliest->next : unread_[--chainCount_];
        }
        return earliest;
    }

private:
    std::size_t endJob_;
    const Arena& arena_;
    std::array<Slot, maxThreads> unread_;
    int chainCount_ = 0;
};

}  // namespace raster::fast
