#include "glcheck/judge/bias.h"

#include <algorithm>

#include "glcheck/judge/sampling.h"
#include "raster/base/parallel.h"

namespace glcheck {

// A flat colour that lies halfway between two steps may rightly be one step off everywhere. So if
// the plain mean is large, a sample of the pixels is checked to find how much of it correct
// rounding accounts for.
Bias biasOf(JudgedImage first, JudgedImage second, const std::vector<std::size_t>& pixels,
            std::size_t pixelsDrawn, int threads) {
    constexpr std::size_t fewestPixelsForAMean = 100, sampleSize = 1000;
    const auto meanOver = [&](const std::vector<std::size_t>& some, std::size_t outOf) {
        glm::dvec4 sum(0);
        for (const std::size_t pixel : some) {
            sum += second.picture.stepsAt(pixel) - first.picture.stepsAt(pixel);
        }
        const double largest =
            largestOf(sum) >= largestOf(-sum) ? largestOf(sum) : -largestOf(-sum);
        return largest / static_cast<double>(outOf) * static_cast<double>(pixels.size()) /
               static_cast<double>(std::max(pixelsDrawn, fewestPixelsForAMean));
    };
    const double plain = pixels.empty() ? 0 : meanOver(pixels, pixels.size());
    if (std::abs(plain) <= greatestMeanSignedError) {
        return {plain};
    }
    const std::vector<std::size_t> sample = sampleOf(pixels, sampleSize);
    std::vector<std::array<bool, 2>> areRight(sample.size());
    raster::forEachInParallel(sample.size(), threads, [&](std::size_t i) {
        areRight[i] = {first.checker.isRoundedRightly(sample[i], first.picture.stepsAt(sample[i]),
                                                      first.picture.scale),
                       second.checker.isRoundedRightly(sample[i], second.picture.stepsAt(sample[i]),
                                                       second.picture.scale)};
    });
    std::vector<std::size_t> wrong;
    std::size_t oursWrong = 0;
    for (std::size_t i = 0; i < sample.size(); ++i) {
        if (!areRight[i][0] || !areRight[i][1]) {
            wrong.push_back(sample[i]);
            oursWrong += areRight[i][0] ? 0 : 1;
        }
    }
    return {meanOver(wrong, sample.size()), 2 * oursWrong > wrong.size()};
}

}  // namespace glcheck
