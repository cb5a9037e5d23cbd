// Draws one frame with two renderers, and decides whether they drew the same thing.
//
// OpenGL leaves ties, precision and rounding to the driver, so two right images can differ a
// little. They match when both of these shares of all pixels are kept:
//   coverage  at most 0.001% are drawn by one renderer and left as background by the other
//   colour    at most 0.05% differ by more than 1 of 255 levels in some channel
#pragma once

#include <cstddef>

#include "raster/renderer.h"

namespace glcheck {

inline constexpr double coverageTolerance = 0.00001;
inline constexpr double colorTolerance = 0.0005;

struct Diff {
    raster::Image first{}, second{};

    std::size_t pixelsDiffering = 0;  // at all
    std::size_t pixelsOverOneLevel = 0;
    std::size_t pixelsDifferingInCoverage = 0;
    int maxDifference = 0;  // in 8-bit levels

    bool matches() const;
};

// `first` draws first, so give it the CPU: a shader with an endless loop then throws raster::Error,
// and never reaches the driver.
Diff compare(const raster::Frame& frame, raster::Renderer& first, raster::Renderer& second);

// Black where two images of one size agree, blue where they are one level apart, and from red to
// yellow for more. Throws raster::Error if the sizes differ.
raster::Image amplifiedDifference(const raster::Image& first, const raster::Image& second);

}  // namespace glcheck
