// Decides whether two images of one frame are both right, and gives a cause for each pixel that
// differs. docs/diff.md has the rules.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "glcheck/precision.h"
#include "raster/renderer.h"

namespace glcheck {

enum class Cause : std::uint8_t {
    None,
    Rounding,
    Edge,
    DepthTie,
    Texture,
    Sensitive,
    Unexplained,
    Unexamined
};
inline constexpr std::array<std::string_view, 8> causeNames{
    "equal", "rounding", "edge", "depth-tie", "texture", "sensitive", "unexplained", "unexamined"};

// After so many, the verdict is plain, and the pixels that are left count as unexamined.
inline constexpr std::size_t mostUnexplained = 1000;

// In levels, for each channel.
inline constexpr double greatestMeanSignedError = 0.2;

struct SensitiveLine {
    std::string file;
    int line = 0;
    std::string source;
    std::string reason;
    std::size_t pixels = 0;
};

struct Diff {
    raster::Image first{}, second{};
    std::vector<Cause> causes{};                          // for each pixel
    std::array<std::size_t, causeNames.size()> counts{};  // by Cause
    std::vector<SensitiveLine> sensitiveLines{};          // those with most pixels first

    std::size_t pixelsDiffering = 0;  // at all
    std::size_t pixelsDrawn = 0;      // that are not the background in both
    int maxDifference = 0;            // in 8-bit levels

    // The second image less the first, over the drawn pixels, in the channel where that is most.
    // Only differences of one level count, and none that right rounding could have given.
    double meanSignedError = 0;

    // Why a match would prove little: blank images, a missing texture, too much that is sensitive.
    std::vector<std::string> doubts{};

    std::size_t countOf(Cause cause) const { return counts[static_cast<int>(cause)]; }
    bool isBiased() const;
    bool matches() const { return countOf(Cause::Unexplained) == 0 && !isBiased(); }
};

// `first` draws first, so give it the CPU: a shader with an endless loop then throws raster::Error,
// and never reaches the driver. `precision` is the other's.
Diff compare(const raster::Frame& frame, raster::Renderer& first, raster::Renderer& second,
             const Precision& precision = {});

// The CPU's image of the frame, and anyone's. Throws raster::Error if the sizes differ.
Diff compare(const raster::Frame& frame, raster::Image theirs, const Precision& precision = {});

// A colour for each cause, and black where the images agree.
raster::Rgba8 colorOf(Cause cause);
raster::Image pictureOfCauses(const Diff& diff);

// Black where two images of one size agree, blue where they are one level apart, and from red to
// yellow for more. Throws raster::Error if the sizes differ.
raster::Image amplifiedDifference(const raster::Image& first, const raster::Image& second);

// In the channel where they differ most.
int levelsBetween(raster::Rgba8 a, raster::Rgba8 b);

// Throws raster::Error.
void checkSameSize(raster::Size first, raster::Size second);

}  // namespace glcheck
