// Measures whether two images differ systematically. A difference of one step at any one
// pixel is just rounding, but many in the same direction show a fault, such as truncating instead
// of rounding.
#pragma once

#include "glcheck/judge/picture.h"
#include "glcheck/judge/pixel_checker.h"

namespace glcheck {

struct Bias {
    // The mean of the second image minus the first, in the channel where it is largest.
    double meanSignedError = 0;
    bool isOurs = false;  // whether it is mostly our own values that are rounded wrongly
};

struct JudgedImage {
    const Picture& picture;
    const PixelChecker& checker;
};

// `pixels` are those that differ by one step. The mean is taken over all the pixels that are drawn.
Bias biasOf(JudgedImage first, JudgedImage second, const std::vector<std::size_t>& pixels,
            std::size_t pixelsDrawn, int threads);

}  // namespace glcheck
