// The memory between the two phases: a GPU's "parameter buffer". It is handed out in slots of 16
// bytes, never moves while threads run, and is taken back all at once. A slot's number fits in a
// lane, where a pointer would not.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "raster/fast/prefetch.h"

namespace raster::fast {

using Slot = std::int32_t;
inline constexpr Slot noSlot = 0;
inline constexpr int slotBytes = 16;
inline constexpr int pageSlots = 2048;

class Arena {
public:
    explicit Arena(std::size_t bytes) { allocate(bytes / sizeof(Page)); }

    void clear() { usedPages_ = 1; }  // The first page holds noSlot.
    void grow() { allocate(2 * pageCount_); }

    // From any thread. Gives noSlot when the arena is full.
    Slot takePage() {
        const std::size_t page = usedPages_.fetch_add(1, std::memory_order_relaxed);
        // The last page is kept back, so that prefetching ahead stays in bounds.
        return page + 1 < pageCount_ ? static_cast<Slot>(page * pageSlots) : noSlot;
    }

    template <class T>
    T& at(Slot slot) const {
        const std::size_t offset = std::size_t{slotBytes} * static_cast<std::uint32_t>(slot);
        return *reinterpret_cast<T*>(reinterpret_cast<std::byte*>(pages_.get()) + offset);
    }

private:
    struct alignas(cacheLineBytes) Page {
        std::byte bytes[pageSlots * slotBytes];
    };

    void allocate(std::size_t pageCount) {
        pages_ = std::make_unique_for_overwrite<Page[]>(pageCount);
        pageCount_ = pageCount;
        clear();
    }

    std::unique_ptr<Page[]> pages_;
    std::size_t pageCount_ = 0;
    // Kept apart from what all threads read.
    alignas(cacheLineBytes) std::atomic<std::size_t> usedPages_;
};

// One thread's way into the arena. It takes a page at a time, so that threads seldom meet.
class ArenaCursor {
public:
    ArenaCursor() = default;
    explicit ArenaCursor(Arena& arena) : arena_(&arena) {}

    // At most a page. Gives noSlot when the arena is full.
    Slot take(int slots) {
        if (next_ + slots > end_) {
            const Slot page = arena_->takePage();
            if (page == noSlot) {
                return noSlot;
            }
            next_ = page;
            end_ = page + pageSlots;
        }
        next_ += slots;
        return next_ - slots;
    }

private:
    Arena* arena_ = nullptr;
    Slot next_ = noSlot;
    Slot end_ = noSlot;
};

}  // namespace raster::fast
