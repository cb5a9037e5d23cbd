#include "glcheck/diff/diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "glcheck/diff/verdict.h"
#include "raster/error.h"

namespace glcheck {

int levelsBetween(raster::Rgba8 a, raster::Rgba8 b) {
    return std::max(
        {std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

void checkSameSize(raster::Size first, raster::Size second) {
    if (first != second) {
        throw raster::Error(
            fmt::format("the images have different sizes, {}x{} and {}x{}; draw both at one size",
                        first.width, first.height, second.width, second.height));
    }
}

bool Diff::isBiased() const {
    return std::abs(meanSignedError) > greatestMeanSignedError;
}

Diff compare(const raster::Frame& frame, raster::Renderer& first, raster::Renderer& second,
             const Precision& precision) {
    raster::Image firstImage = first.render(frame);
    raster::Frame sound = frame;
    sound.mistakes = {};
    raster::FastRenderer renderer;
    return verdictOn({std::move(sound), renderer}, std::move(firstImage), second.render(frame),
                     precision);
}

Diff compare(const raster::Frame& frame, raster::Image theirs, const Precision& precision) {
    raster::FastRenderer renderer;
    return verdictOn({frame, renderer}, renderer.render(frame), std::move(theirs), precision);
}

// These stay apart for eyes that confuse red and green.
raster::Rgba8 colorOf(Cause cause) {
    constexpr std::array<raster::Rgba8, causeNames.size()> colors{{{0, 0, 0, 255},
                                                                   {35, 60, 130, 255},
                                                                   {90, 190, 255, 255},
                                                                   {0, 165, 120, 255},
                                                                   {240, 228, 66, 255},
                                                                   {225, 150, 225, 255},
                                                                   {255, 50, 20, 255},
                                                                   {130, 75, 70, 255}}};
    return colors[static_cast<int>(cause)];
}

raster::Image pictureOfCauses(const Diff& diff) {
    raster::Image picture;
    picture.resize(diff.first.size);
    std::ranges::transform(diff.causes, picture.pixels.begin(), colorOf);
    return picture;
}

raster::Image amplifiedDifference(const raster::Image& first, const raster::Image& second) {
    checkSameSize(first.size, second.size);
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
