#include "glcheck/diff/diff.h"

#include <algorithm>
#include <cstdlib>

#include "raster/error.h"

namespace glcheck {
namespace {

int levelsBetween(raster::Rgba8 a, raster::Rgba8 b) {
    return std::max(
        {std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

}  // namespace

bool Diff::matches() const {
    const auto within = [&](std::size_t pixels, double share) {
        return static_cast<double>(pixels) <= share * static_cast<double>(first.pixels.size());
    };
    return within(pixelsDifferingInCoverage, coverageTolerance) &&
           within(pixelsOverOneLevel, colorTolerance);
}

Diff compare(const raster::Frame& frame, raster::Renderer& first, raster::Renderer& second) {
    Diff diff{.first = first.render(frame), .second = second.render(frame)};

    // An unlit face is as black as the background, so colour cannot show what is covered. A pixel
    // is covered as far as it stays the same when the background changes. One of four samples makes
    // a quarter of that, or more than a tenth on the sRGB curve.
    raster::Frame recolored = frame;
    recolored.background.r = frame.background.r > 0.5f ? 0 : 1;
    const auto fullChange = static_cast<int>(
        255 * std::min(std::abs(frame.background.r - recolored.background.r), 1.0f));
    const raster::Image firstAgain = first.render(recolored);
    const raster::Image secondAgain = second.render(recolored);

    for (std::size_t i = 0; i < diff.first.pixels.size(); ++i) {
        const int levels = levelsBetween(diff.first.pixels[i], diff.second.pixels[i]);
        const int firstShows = firstAgain.pixels[i].r - diff.first.pixels[i].r;
        const int secondShows = secondAgain.pixels[i].r - diff.second.pixels[i].r;
        diff.pixelsDiffering += levels > 0 ? 1 : 0;
        diff.pixelsOverOneLevel += levels > 1 ? 1 : 0;
        diff.pixelsDifferingInCoverage +=
            std::abs(firstShows - secondShows) > fullChange / 10 ? 1 : 0;
        diff.maxDifference = std::max(diff.maxDifference, levels);
    }
    return diff;
}

raster::Image amplifiedDifference(const raster::Image& first, const raster::Image& second) {
    if (first.size != second.size) {
        throw raster::Error("cannot compare images of different sizes");
    }
    raster::Image difference;
    difference.resize(first.size);
    std::ranges::transform(first.pixels, second.pixels, difference.pixels.begin(),
                           [](raster::Rgba8 a, raster::Rgba8 b) -> raster::Rgba8 {
                               const int levels = levelsBetween(a, b);
                               if (levels == 0) {
                                   return {0, 0, 0, 255};
                               }
                               if (levels == 1) {
                                   return {0, 96, 255, 255};
                               }
                               return {255, static_cast<std::uint8_t>(std::min(255, 8 * levels)), 0,
                                       255};
                           });
    return difference;
}

}  // namespace glcheck
