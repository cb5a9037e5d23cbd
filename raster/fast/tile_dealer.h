// Deals tiles to threads. Each has a hand of its own, the same in every frame, so that its part of
// the image stays in its own cache. One that has played its hand helps with the others'.
#pragma once

#include <algorithm>
#include <atomic>
#include <vector>

#include "raster/fast/prefetch.h"

namespace raster::fast {

class TileDealer {
public:
    explicit TileDealer(int threads) : hands_(threads) {}

    // Neighbours share cache lines, so a hand is made of runs; and of several, from all over the
    // image, so that hands take about equally long.
    void deal(int tileCount) {
        constexpr int runsPerHand = 8;
        tileCount_ = tileCount;
        runLength_ = std::max(1, tileCount / (runsPerHand * handCount()));
        for (Hand& hand : hands_) {
            hand.played.store(0, std::memory_order_relaxed);
        }
    }

    // Between them, the threads that call this visit each tile once.
    template <class Visit>
    void play(int thread, Visit visit) {
        for (int i = 0; i < handCount(); ++i) {
            const int hand = (thread + i) % handCount();
            for (int tile = 0; (tile = nextOf(hand)) < tileCount_;) {
                visit(tile);
            }
        }
    }

private:
    struct alignas(cacheLineBytes) Hand {
        std::atomic<int> played;
    };

    int handCount() const { return static_cast<int>(hands_.size()); }

    int nextOf(int hand) {
        const int card = hands_[hand].played.fetch_add(1, std::memory_order_relaxed);
        return (card / runLength_ * handCount() + hand) * runLength_ + card % runLength_;
    }

    std::vector<Hand> hands_;
    int tileCount_ = 0, runLength_ = 1;
};

}  // namespace raster::fast
