// A triangle after setup, as the tile phase reads it. Fields are grouped in fours, because four
// neighbouring values are the quickest thing to move between records and lanes (quads-inl.h).
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "raster/fast/arena.h"
#include "raster/program.h"

namespace raster::fast {

struct alignas(16) Quad {
    float values[4];
};

inline Quad operator-(const Quad& a, const Quad& b) {
    return {{a.values[0] - b.values[0], a.values[1] - b.values[1], a.values[2] - b.values[2],
             a.values[3] - b.values[3]}};
}

// Four varyings at vertex 0, and how they change towards the other two vertices. Flat ones have
// only the first.
struct VaryingQuads {
    Quad at0, towards1, towards2;
};

constexpr int quadsFor(int floats) {
    return (floats + 3) / 4;
}

struct QuadCounts {
    int smooth, all;

    explicit constexpr QuadCounts(int allSmooth) : smooth(allSmooth), all(allSmooth) {}
    explicit QuadCounts(const detail::Program& program)
        : smooth(quadsFor(std::min(program.varyingCount, program.firstFlatVarying))),
          all(quadsFor(program.varyingCount)) {}
    bool operator==(const QuadCounts&) const = default;
};

struct alignas(16) TriangleRecord {
    // For coverage: three edge functions that step by pixels and are not negative inside. They run
    // counter-clockwise from the anchor. The box holds the pixels whose samples they can enclose.
    struct alignas(16) {
        std::int32_t perPixel[3];
        std::uint16_t firstPixel, lastPixel;
    } x, y;
    struct alignas(16) {
        std::int32_t edges[3];  // at the box's first pixel; the first may be `tooLarge`
        float depthAtAnchor;
    } start;

    // A triangle too large for 32 bits has its edges started anew in each tile.
    static constexpr std::int32_t tooLarge = std::numeric_limits<std::int32_t>::min();

    // For interpolation: math::TrianglePlanes, without its zeros.
    struct alignas(16) {
        float x, y;
        float signedInverseW;  // negative for a back face
        std::int32_t draw;
    } anchor;
    struct alignas(16) {
        float inverseWPerX, inverseWPerY, depthPerX, depthPerY;
    } slopes;
    struct alignas(16) {
        float weight1PerX, weight1PerY, weight2PerX, weight2PerY;
    } weightSlopes;

    // The varyings follow in the arena.
    VaryingQuads* varyings() { return reinterpret_cast<VaryingQuads*>(this + 1); }
    const VaryingQuads* varyings() const { return reinterpret_cast<const VaryingQuads*>(this + 1); }

    static constexpr int slotsFor(int varyingCount) {
        return static_cast<int>(
            (sizeof(TriangleRecord) + quadsFor(varyingCount) * sizeof(VaryingQuads)) / slotBytes);
    }
};

// Another core has often touched it last. Three cache lines hold a record with up to four varyings.
inline void prefetchRecord(const Arena& arena, Slot slot) {
    for (int line = 0; line < 3; ++line) {
        __builtin_prefetch(&arena.at<char>(slot + line * cacheLineBytes / slotBytes));
    }
}

}  // namespace raster::fast
