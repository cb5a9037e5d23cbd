// One way in which a right renderer might work out a fragment. The judge makes many, and the
// colours that they give span what is allowed.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>
#include <span>

namespace glcheck {

struct Trial {
    std::array<glm::dvec2, 3> vertexShifts{};  // from -1 to 1 of what each may be moved
    int quadFlip =
        0;  // Bits 0 and 1 take derivatives in the quad's other column, and its other row.

    // For every texture read. All but the first are from -1 to 1 of what is allowed.
    float levelShift = 0;
    glm::vec2 placeShift{0};
    float valueShift = 0;
    bool takesWholeLevel = false;  // the nearest, if it is within that shift

    // Every inexact result is moved by up to this share of its size, as the seed has it. The seed
    // also turns each texture read's shifts its own way.
    float arithmeticError = 0;
    std::uint32_t seed = 0;

    // What every fract() gives that the last bits have been seen to scatter, as in a hash.
    std::optional<float> hashValue{};
};

// Each grants more freedom than the last, and the judge stops at the first that explains a pixel.
enum class Freedom { None, Interpolation, Texture, Arithmetic, MoreArithmetic, Undefined };

std::span<const Trial> trialsFor(Freedom freedom);

// From -1 to 1, and the same for the same numbers.
float noiseOf(std::uint32_t seed, std::uint32_t number);

}  // namespace glcheck
