// The corners of the quadrilateral around a line or a point that has been clipped. These formulas
// have no branches, so that the fast renderer's compiler can run them for a vector of primitives.
#pragma once

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "raster/math/scalar.h"

namespace raster {

// Converts between clip space and a viewport's pixels, in doubles.
struct PixelScale {
    Size size;
    glm::dvec2 half = glm::dvec2(size.width, size.height) / 2.0, perPixel = 1.0 / half;

    RASTER_INLINE glm::dvec2 pixelsOf(const glm::dvec4& position) const {
        return (glm::dvec2(position) / position.w + 1.0) * half;
    }
    RASTER_INLINE glm::dvec2 snappedPixelsOf(const glm::vec4& position) const {
        const math::WindowVertex window = math::toWindow(math::fromGlm(position), {size});
        return glm::dvec2(window.x, window.y) / double{subpixelsPerPixel};
    }
    // Returns the clip position that has the same z and w, but lies at `pixels`.
    RASTER_INLINE glm::vec4 movedTo(const glm::dvec4& position, glm::dvec2 pixels) const {
        return {(pixels * perPixel - 1.0) * position.w, position.z, position.w};
    }
};

// A point is dropped whole once its centre leaves the view (OpenGL 3.3 core, 2.19).
RASTER_INLINE bool isBetweenSides(const glm::dvec4& centre) {
    return std::abs(centre.x) <= centre.w && std::abs(centre.y) <= centre.w;
}

// The corners of both outlines are in counter-clockwise order. A point's start at the bottom left.
RASTER_INLINE glm::vec2 placeInPoint(int corner) {
    return {corner == 1 || corner == 2, corner >= 2};
}

RASTER_INLINE glm::vec4 cornerOfPoint(const glm::dvec4& centre, double side, int corner,
                                      const PixelScale& scale) {
    const glm::dvec2 pixels = (glm::dvec2(placeInPoint(corner)) - 0.5) * side;
    return centre + glm::dvec4(pixels / scale.half * centre.w, 0, 0);
}

// A line's first and last corners lie at its start, and the other two at its end.
constexpr int endOfLineAt(int corner) {
    return corner == 1 || corner == 2 ? 1 : 0;
}

struct LineOutline {
    struct End {
        double place;  // where the varyings are taken: 0 at the line's start, and 1 at its end
        glm::vec4 right, left;
    };
    End first, last;
    bool isDrawn;
    // As in a clipped polygon, the triangles should start at the corner nearer the image's centre.
    bool isEndNearerCentre;

    RASTER_INLINE glm::vec4 corner(int number) const {
        return number == 0   ? first.right
               : number == 1 ? last.right
               : number == 2 ? last.left
                             : first.left;
    }
};

// The diamond-exit rule (OpenGL 3.3 core, 3.5.1) says that a line draws a pixel if it exits the
// diamond inscribed in that pixel. That is the same as drawing the pixels whose centres it passes,
// provided that an end inside a diamond is first moved back to before the centre. This returns that
// move. `step` advances one pixel along the line's major axis, which is y if it is steep.
RASTER_INLINE glm::dvec2 diamondShiftOf(glm::dvec2 end, glm::dvec2 step, bool isSteep) {
    const double x = end.x - std::floor(end.x) - 0.5, y = end.y - std::floor(end.y) - 0.5;
    const double pastCentre = isSteep ? y * step.y : x * step.x;
    return -step * (std::abs(x) + std::abs(y) < 0.5 && pastCentre >= 0 ? pastCentre + 0.5 : 0);
}

// With multisampling, a line is a true rectangle. Without it, a line is a parallelogram with the
// same number of pixels in each column, or in each row if the line is steep. `width` must then be a
// whole number.
template <bool IsMultisampled>
RASTER_INLINE LineOutline outlineOfLine(const glm::dvec4& from, const glm::dvec4& to, double width,
                                        const PixelScale& scale) {
    const glm::dvec2 start = scale.pixelsOf(from), end = scale.pixelsOf(to), along = end - start;
    glm::dvec2 left, startShift, endShift;
    if constexpr (IsMultisampled) {
        constexpr double subpixels = subpixelsPerPixel;
        left = glm::normalize(glm::dvec2(-along.y, along.x)) * (width / 2);
        left = glm::round(left * subpixels) / subpixels;
        startShift = scale.snappedPixelsOf(from) - start;
        endShift = scale.snappedPixelsOf(to) - end;
    } else {
        const bool isSteep = std::abs(along.x) < std::abs(along.y);
        const glm::dvec2 step = along / std::abs(isSteep ? along.y : along.x);
        left = glm::dvec2(isSteep ? -step.y : 0, isSteep ? 0 : step.x) * (width / 2);
        startShift = diamondShiftOf(start, step, isSteep);
        endShift = diamondShiftOf(end, step, isSteep);
    }

    // A shifted end has its depth and varyings extrapolated along the line, unless it is so near
    // the line's vanishing point that they would grow without bound. With perspective, the point
    // that is a share s of the way along on the screen is at
    //
    //   place = s × w0 / (s × w0 + (1 - s) × w1)
    const auto endAt = [&](double unshifted, glm::dvec2 pixels, glm::dvec2 shift, double otherW) {
        const double onScreen = unshifted + glm::dot(shift, along) / glm::dot(along, along);
        const double divisor = glm::mix(to.w, from.w, onScreen);
        const double place = divisor > otherW / 2 ? onScreen * from.w / divisor : unshifted;
        const glm::dvec4 position = glm::mix(from, to, place);
        return LineOutline::End{place, scale.movedTo(position, pixels + shift - left),
                                scale.movedTo(position, pixels + shift + left)};
    };
    const glm::dvec2 startOffset = start - scale.half, endOffset = end - scale.half;
    return {endAt(0, start, startShift, to.w), endAt(1, end, endShift, from.w),
            glm::dot(along + endShift - startShift, along) > 0,
            glm::dot(endOffset, endOffset) < glm::dot(startOffset, startOffset)};
}

}  // namespace raster
