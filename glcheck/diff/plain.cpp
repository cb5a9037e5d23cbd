#include "glcheck/diff/plain.h"

#include <algorithm>
#include <cmath>

#include "glcheck/diff/diff.h"

namespace glcheck {
namespace {

using raster::Image;
using raster::Rgba8;

bool hasNear(const Image& image, int x, int row, Rgba8 color, const Tolerances& tolerances) {
    const int reach = tolerances.position;
    for (int y = std::max(row - reach, 0); y <= std::min(row + reach, image.size.height - 1); ++y) {
        if (std::any_of(
                &image.at(std::max(x - reach, 0), y),
                &image.at(std::min(x + reach, image.size.width - 1), y) + 1,
                [&](Rgba8 other) { return levelsBetween(color, other) <= tolerances.color; })) {
            return true;
        }
    }
    return false;
}

}  // namespace

PlainDiff comparePlainly(const Image& first, const Image& second, const Tolerances& tolerances) {
    PlainDiff diff{.heatMap = amplifiedDifference(first, second)};
    double squares = 0;
    for (int row = 0; row < first.size.height; ++row) {
        for (int x = 0; x < first.size.width; ++x) {
            const Rgba8 a = first.at(x, row), b = second.at(x, row);
            if (a == b) {
                continue;
            }
            ++diff.pixelsDiffering;
            diff.maxDifference = std::max(diff.maxDifference, levelsBetween(a, b));
            for (const int error : {a.r - b.r, a.g - b.g, a.b - b.b}) {
                diff.meanDifference += std::abs(error);
                squares += error * error;
            }
            if (hasNear(second, x, row, a, tolerances) && hasNear(first, x, row, b, tolerances)) {
                diff.heatMap.at(x, row) = {70, 70, 70, 255};
            } else {
                ++diff.pixelsFailing;
            }
        }
    }
    const double values = 3.0 * static_cast<double>(first.pixels.size());
    diff.meanDifference /= values;
    diff.psnr = 10 * std::log10(255.0 * 255 * values / squares);
    return diff;
}

}  // namespace glcheck
