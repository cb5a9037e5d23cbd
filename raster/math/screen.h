// Window coordinates: x to the right and y up from the image's bottom left corner, as in OpenGL.
// Positions are whole numbers of subpixels, so that coverage can be decided without rounding.
#pragma once

#include <cstdint>
#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include "raster/image.h"

namespace raster {

inline constexpr int subpixelBits = 8;
inline constexpr int subpixelsPerPixel = 1 << subpixelBits;

// How far from the viewport's centre a vertex may lie before its triangle must be clipped. It keeps
// every coordinate, and the difference of any two, within the 24 bits that a float holds exactly.
inline constexpr int guardBandPixels = 16384;

// Returns the coordinate of a pixel's centre, in subpixels. A pixel is shaded at its centre, and
// without multisampling its coverage is tested there too.
constexpr int sampleInSubpixels(int pixel) {
    return pixel * subpixelsPerPixel + subpixelsPerPixel / 2;
}

inline constexpr int maxSamples = 4;

// Returns the offset from a pixel's centre to one of its samples, in subpixels. Four samples lie on
// a rotated grid, so that a nearly horizontal or vertical edge still crosses them one at a time.
inline glm::ivec2 sampleOffset(int sample, int samples) {
    constexpr int eighths[maxSamples][2] = {{-1, -3}, {3, -1}, {-3, 1}, {1, 3}};
    return samples == 1
               ? glm::ivec2(0)
               : glm::ivec2(eighths[sample][0], eighths[sample][1]) * (subpixelsPerPixel / 8);
}
inline constexpr int greatestSampleOffset = 3 * subpixelsPerPixel / 8;

inline glm::ivec2 centreOfPixel(glm::ivec2 pixel) {
    return {sampleInSubpixels(pixel.x), sampleInSubpixels(pixel.y)};
}

// A rectangle of pixels to which drawing is limited. It includes both of its corners.
struct Scissor {
    glm::ivec2 first, last;

    Scissor within(Scissor other) const {
        return {glm::max(first, other.first), glm::min(last, other.last)};
    }
    bool isEmpty() const { return first.x > last.x || first.y > last.y; }
    bool holds(glm::ivec2 pixel) const { return !within({pixel, pixel}).isEmpty(); }
    bool operator==(const Scissor&) const = default;

    Size size() const { return {last.x - first.x + 1, last.y - first.y + 1}; }
    static Scissor allOf(Size size) { return {{0, 0}, {size.width - 1, size.height - 1}}; }
};

// The box of pixels and depths onto which normalized device coordinates from -1 to 1 are mapped.
struct Viewport {
    Size size;
    glm::ivec2 origin{0};
    float atNear = 0, atFar = 1;

    // These are in subpixels.
    glm::vec2 halfSize() const {
        return glm::vec2(size.width, size.height) * (subpixelsPerPixel / 2.0f);
    }
    glm::vec2 centre() const { return glm::vec2(origin * subpixelsPerPixel) + halfSize(); }

    float halfDepth() const { return (atFar - atNear) / 2; }
    float middleDepth() const { return (atFar + atNear) / 2; }
};

// Returns the guard band's extent in normalized device coordinates, for a viewport of this size.
inline glm::vec2 guardBandNdc(Size size) {
    return 2.0f * guardBandPixels / glm::vec2(size.width, size.height);
}

// The edge function of one edge of a counter-clockwise triangle. Its value at a sample is twice the
// signed area of the triangle (from, to, sample), which is positive if the sample lies on the inner
// side of the edge.
struct Edge {
    glm::ivec2 from, to;  // subpixels

    std::int64_t perX() const { return from.y - to.y; }
    std::int64_t perY() const { return to.x - from.x; }
    std::int64_t valueAt(glm::ivec2 sample) const {
        return perX() * (sample.x - from.x) + perY() * (sample.y - from.y);
    }

    // The fill rule. A sample exactly on an edge that two triangles share must belong to just one
    // of them (OpenGL 3.3 core, 3.6.1). Which one is our choice, and llvmpipe's: left and bottom
    // edges own it. Going counter-clockwise, a left edge runs down and a bottom edge runs right.
    bool ownsTies() const { return (perX() != 0 ? perX() : perY()) > 0; }
};

}  // namespace raster
