// The memory between the two phases: a GPU's "parameter buffer". It is handed out in cache lines,
// never while it could move, and taken back all at once. A line's number fits in a lane.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace raster::fast {

using LineNumber = std::int32_t;
inline constexpr LineNumber noLine = 0;
inline constexpr int lineBytes = 64;

class Arena {
public:
    explicit Arena(std::size_t bytes) { allocate(bytes / lineBytes); }

    void clear() { used_ = noLine + 1; }
    void grow() { allocate(2 * capacity_); }

    // From any thread. Gives noLine when the arena is full.
    LineNumber take(int lines) {
        const std::size_t first = used_.fetch_add(lines, std::memory_order_relaxed);
        return first + lines <= capacity_ ? static_cast<LineNumber>(first) : noLine;
    }

    template <class T>
    T& at(LineNumber line) const {
        return *reinterpret_cast<T*>(lines_.get() + static_cast<std::uint32_t>(line));
    }

private:
    struct alignas(lineBytes) Line {
        std::byte bytes[lineBytes];
    };

    void allocate(std::size_t lines) {
        lines_ = std::make_unique_for_overwrite<Line[]>(lines);
        capacity_ = lines;
        clear();
    }

    std::unique_ptr<Line[]> lines_;
    std::size_t capacity_ = 0;
    alignas(lineBytes) std::atomic<std::size_t> used_;  // apart from what every thread reads
};

// One thread's way into the arena. It takes a page at a time, so that threads seldom meet.
class ArenaCursor {
public:
    static constexpr int pageLines = 512;

    ArenaCursor() = default;
    explicit ArenaCursor(Arena& arena) : arena_(&arena) {}

    // At most a page. Gives noLine when the arena is full.
    LineNumber take(int lines) {
        if (next_ + lines > end_) {
            const LineNumber page = arena_->take(pageLines);
            if (page == noLine) {
                return noLine;
            }
            next_ = page;
            end_ = page + pageLines;
        }
        next_ += lines;
        return next_ - lines;
    }

private:
    Arena* arena_ = nullptr;
    LineNumber next_ = noLine;
    LineNumber end_ = noLine;
};

}  // namespace raster::fast
