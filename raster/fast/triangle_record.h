// A triangle after setup, as the tile phase reads it. Fields are grouped in fours, because four
// neighbouring values are the quickest thing to move between records and lanes (quads-inl.h).
#pragma once

#include <cstdint>

#include "raster/fast/arena.h"

namespace raster::fast {

struct alignas(16) Quad {
    float values[4];
};

inline Quad operator-(const Quad& a, const Quad& b) {
    return {{a.values[0] - b.values[0], a.values[1] - b.values[1], a.values[2] - b.values[2],
             a.values[3] - b.values[3]}};
}

// Four varyings at vertex 0, and how they change towards the other two vertices.
struct VaryingQuads {
    Quad at0, towards1, towards2;
};

constexpr int quadsFor(int floats) { return (floats + 3) / 4; }

struct alignas(16) TriangleRecord {
    // For coverage. With the anchor, corners B and C run counter-clockwise. In subpixels.
    struct alignas(16) {
        std::int32_t bx, by, cx, cy;
    } corners;
    struct alignas(16) {
        std::uint16_t firstX, firstY, lastX, lastY;  // the pixels whose samples the box holds
        float depthAtAnchor;
    } box;

    // For interpolation: math::TrianglePlanes, without its zeros.
    struct alignas(16) {
        float x, y, inverseW;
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

    static constexpr int linesFor(int varyingCount) {
        const std::size_t bytes =
            sizeof(TriangleRecord) + quadsFor(varyingCount) * sizeof(VaryingQuads);
        return static_cast<int>((bytes + lineBytes - 1) / lineBytes);
    }
};

}  // namespace raster::fast
