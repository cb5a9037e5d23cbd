#include "glcheck/judge/trial.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace glcheck {
namespace {

// OpenGL bounds the rate at which a pixel crosses texels loosely (3.3 core, 3.8.11). The usual
// formulas are within a factor of √2 of ours, which is half a level, and so is their logarithm
// within a tenth.
constexpr float levelFreedom = 0.6f;

// Eight units in the last place. GLSL 4 allows 2.5 for a division, and 3 and more for exp2 and
// log2.
constexpr float arithmeticFreedom = 0x1p-20f;

std::array<glm::dvec2, 3> randomShifts(std::uint32_t seed) {
    const auto sign = [&](std::uint32_t number) { return noiseOf(seed, number) < 0 ? -1 : 1; };
    return {{{sign(0), sign(1)}, {sign(2), sign(3)}, {sign(4), sign(5)}}};
}

glm::dvec2 diagonal(int number) {
    return {number % 2 == 0 ? 1 : -1, number / 2 % 2 == 0 ? 1 : -1};
}

std::vector<Trial> interpolationTrials() {
    std::vector<Trial> trials;
    for (int i = 0; i < 4; ++i) {
        trials.push_back({.vertexShifts = {diagonal(i), diagonal(i), diagonal(i)}});
        trials.push_back({.vertexShifts = randomShifts(i), .quadFlip = i});
    }
    return trials;
}

std::vector<Trial> textureTrials() {
    std::vector<Trial> trials;
    for (const float level : {-levelFreedom, 0.0f, levelFreedom}) {
        for (int i = 0; i < 4; ++i) {
            const glm::dvec2 way = diagonal(i);
            trials.push_back({.vertexShifts = {way, way, way},
                              .quadFlip = level == 0 ? 0 : i,
                              .levelShift = level,
                              .placeShift = way,
                              .valueShift = static_cast<float>(way.x * way.y)});
        }
        trials.push_back({.levelShift = level, .valueShift = 1, .takesWholeLevel = level != 0});
        trials.push_back({.levelShift = level, .valueShift = -1, .takesWholeLevel = level != 0});
    }
    return trials;
}

// In opposite pairs, so that one of each goes toward any threshold.
std::vector<Trial> arithmeticTrials(std::uint32_t firstSeed, std::uint32_t pairs, bool shiftsAll) {
    std::vector<Trial> trials;
    for (std::uint32_t seed = firstSeed; seed < firstSeed + pairs; ++seed) {
        for (const float sign : {1.0f, -1.0f}) {
            Trial& trial = trials.emplace_back(
                Trial{.arithmeticError = sign * arithmeticFreedom, .seed = seed});
            if (shiftsAll && seed % 4 != 0) {
                trial.vertexShifts = randomShifts(2 * seed + (sign > 0 ? 1 : 0));
                trial.quadFlip = static_cast<int>(seed / 4 % 4);
                trial.levelShift = sign * levelFreedom * (seed % 2 == 0 ? noiseOf(seed, 9) : 1);
                trial.placeShift = diagonal(static_cast<int>(seed)) * double{sign};
                trial.valueShift = sign;
            }
            // A star may stand where a hash is within a thousandth of its end, which chance would
            // not find.
            if (shiftsAll && seed % 4 == 1) {
                const float toEnd = std::ldexp(1.0f, -static_cast<int>(seed - firstSeed) - 1);
                trial.hashValue = sign > 0 ? 1 - std::max(toEnd, 0x1p-24f) : toEnd;
            }
        }
    }
    return trials;
}

}  // namespace

std::span<const Trial> trialsFor(Freedom freedom) {
    static const std::array<std::vector<Trial>, 6> trials{{{Trial()},
                                                           interpolationTrials(),
                                                           textureTrials(),
                                                           arithmeticTrials(1, 4, false),
                                                           arithmeticTrials(5, 32, true),
                                                           {}}};
    return trials[static_cast<int>(freedom)];
}

float noiseOf(std::uint32_t seed, std::uint32_t number) {
    std::uint64_t bits = (std::uint64_t{seed} << 32 | number) + 1;
    for (int round = 0; round < 2; ++round) {
        bits *= 0x9e3779b97f4a7c15;
        bits ^= bits >> 29;
    }
    return static_cast<float>(bits >> 8 & 0xffffff) * 0x1p-23f - 1;
}

}  // namespace glcheck
