// A bin lists the triangles that may touch one tile. Each thread fills bins of its own, from jobs
// that it takes in rising order; merging them by job restores the order of submission.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "raster/fast/arena.h"
#include "raster/fast/clusters.h"
#include "raster/fast/renderer.h"

namespace raster::fast {

// A bin is a chain of these, each with triangles of one job and one draw.
struct BinChunk {
    static constexpr int capacity = 14;

    // A triangle is where its cluster's shaded vertices lie, and which of them it joins.
    Slot vertices[capacity];
    PackedCorners corners[capacity];
    std::int32_t count;
    std::int32_t draw;
    std::uint32_t job;  // the job's first cluster, counted from the batch's
    Slot next;
};
static_assert(sizeof(BinChunk) == 2 * cacheLineBytes);

class alignas(cacheLineBytes) Bins {
public:
    // Only this allocates, so the rest may run where no exception must be thrown.
    void resize(int tileCount) { bins_.resize(tileCount); }

    void clear(const Arena& arena, int thread, int threads) {
        arena_ = &arena;
        memory_ = ArenaShare(arena, thread, threads);
        std::ranges::fill(bins_, Bin());
        run_ = 0;
    }

    // For the triangles that follow.
    void startRun(std::uint32_t job, std::int32_t draw) {
        job_ = job;
        draw_ = draw;
        ++run_;
    }

    // Room for vertices. Gives noSlot when the arena is full.
    Slot takeSlots(int slots) { return memory_.take(slots); }

    // False when the arena is full.
    bool add(int tile, Slot vertices, PackedCorners corners) {
        Bin& bin = bins_[tile];
        if ((bin.run != run_ || bin.count == BinChunk::capacity) && !addChunk(bin)) {
            return false;
        }
        auto& chunk = arena_->at<BinChunk>(bin.last);
        const int index = bin.count++;
        chunk.vertices[index] = vertices;
        chunk.corners[index] = corners;
        chunk.count = index + 1;
        return true;
    }

    Slot firstChunk(int tile) const { return bins_[tile].first; }

private:
    struct Bin {
        Slot first = noSlot, last = noSlot;
        int run = 0, count = 0;  // of the last chunk
    };

    bool addChunk(Bin& bin) {
        const Slot slot = memory_.take(sizeof(BinChunk) / slotBytes);
        if (slot == noSlot) {
            return false;
        }
        (bin.first == noSlot ? bin.first : arena_->at<BinChunk>(bin.last).next) = slot;
        bin = {bin.first, slot, run_, 0};
        auto& chunk = arena_->at<BinChunk>(slot);
        chunk.draw = draw_;
        chunk.job = job_;
        chunk.next = noSlot;
        return true;
    }

    const Arena* arena_ = nullptr;
    ArenaShare memory_;
    std::vector<Bin> bins_;
    std::uint32_t job_ = 0;
    std::int32_t draw_ = 0;
    int run_ = 0;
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
            prefetchBytes(&arena_.at<BinChunk>(earliest->next), sizeof(BinChunk));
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
