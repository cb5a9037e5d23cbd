// Judges the two images of one render pass. Each pixel that differs is checked on both sides. Where
// errors in shaders allow large differences, each draw's pixels are also judged together.
#pragma once

#include "glcheck/judge/pass_to_judge.h"

namespace glcheck {

struct PassVerdict {
    std::vector<Cause> causes;  // for each pixel
    std::size_t pixelsDrawn = 0;
    double meanSignedError = 0;
    bool isFirstWrong = false, isSecondWrong = false;
    std::optional<std::uint32_t> firstWrongDraw{};
    std::string worstPixel{};  // where the worst unexplained one is, and what each side has there
    std::vector<SensitiveLine> sensitiveLines{};
    std::vector<std::string> faults{}, doubts{}, notes{};  // as in Diff
};

// Throws raster::Error.
PassVerdict verdictOn(const PassToJudge& pass);

}  // namespace glcheck
