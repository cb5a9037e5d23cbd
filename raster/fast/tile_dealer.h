// Deals tiles to threads. Each has a hand of its own, the same in every frame, so that its part of
// the image stays in its own cache. One that has played its hand helps with the others'.
#pragma once

#include <algorithm>
#include <atomic>
#include <optional>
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

    // From any thread. Nothing once the hand is played.
    std::optional<int> nextOf(int hand) {
        const int card = hands_[hand].played.fetch_add(1, std::memory_order_relaxed);
        const int tile = (card / runLength_ * handCount() + hand) * runLength_ + card % runLength_;
        return tile < tileCount_ ? std::optional(tile) : std::nullopt;
    }

    int handCount() const { return static_cast<int>(hands_.size()); }

private:
    struct alignas(cacheLineBytes) Hand {
        std::atomic<int> played;
    };

    std::vector<Hand> hands_;
    int tileCount_ = 0, runLength_ = 1;
};

}  // namespace raster::fast
