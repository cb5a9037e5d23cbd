// What is known of the renderer whose image is judged. The defaults allow everything that OpenGL
// allows. `litness probe` measures a driver, and its profile then allows only what that driver
// does. docs/profiles.md describes the file and cites the source of each default.
#pragma once

#include <array>
#include <filesystem>
#include <glm/vec2.hpp>
#include <optional>
#include <string>

#include "glcheck/profile/precision.h"

namespace glcheck {

// Where a field is optional, no value means that either behaviour is allowed.
struct Profile {
    struct Rasterization {
        // The four samples of a multisampled pixel, from its bottom left corner, with y up.
        std::array<glm::dvec2, 4> samplePositions{
            {{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}}};

        // A wider line is drawn with this width, in pixels.
        double maxLineWidth = 64;

        // True if lines of every width cover the pixels that Litness's own do. Otherwise each of a
        // line's pixels may lie one pixel away, as OpenGL allows.
        bool hasExactLines = false;

        // Whether a wide point vanishes as soon as its centre leaves the image.
        std::optional<bool> clipsPointsByCentre{};

        bool operator==(const Rasterization&) const = default;
    };

    struct Texturing {
        // How far below and above the exact level of detail the renderer's may be, in mip levels.
        // The exact one is log2 of the longer of the two texel-space derivative vectors.
        double lodErrorBelow = 0.6, lodErrorAbove = 0.6;

        double coordinateError = 1.0 / 128;  // in texels, from rounding the filter's weights
        double filterError = 1.5;            // in 8-bit steps of the filtered colour

        // True if a linear shadow sampler compares each texel and then blends the results, which is
        // percentage-closer filtering. Otherwise it may give anything between those results.
        bool hasPercentageCloserFiltering = false;

        // These two describe the program that made the image, and so they are never measured.
        bool hasDriverMadeMipLevels = false;  // as from glGenerateMipmap()
        double maxAnisotropy = 1;

        bool operator==(const Texturing&) const = default;
    };

    struct Arithmetic {
        // The absolute error of sin(x) and cos(x) is at most sinError + sinErrorPerRadian × |x|.
        double sinError = 0x1p-11, sinErrorPerRadian = 0x1p-22;

        // The absolute error of asin(), acos() and atan(), in radians.
        double atanError = 0x1p-10;

        // The relative error of exp2(x) is at most exp2Ulps + 2 |x| units in the last place (ULP).
        double exp2Ulps = 3;

        // The error of log2(x) is at most this plus 3 ULP. The error of pow(x, y) follows from
        // exp2(y × log2(x)).
        double log2Error = 0x1p-21;

        std::optional<bool> flushesDenormals{};

        bool operator==(const Arithmetic&) const = default;
    };

    // What a function gives for an argument outside its domain.
    enum class Result {
        Nan,
        Zero,
        Nearest,   // the result for the nearest argument inside the domain
        Absolute,  // the result for the argument's absolute value
    };

    struct Undefined {
        std::optional<Result> powOfNegative{}, sqrtOfNegative{}, inverseSqrtOfNegative{};
        std::optional<Result> logOfNegative{}, asinBeyondOne{};

        // Whether min() and max() always give the other operand when one is NaN.
        std::optional<bool> minMaxIgnoreNan{};

        bool operator==(const Undefined&) const = default;
    };

    std::string name{};  // of the renderer, for reports
    Precision precision{};
    Rasterization rasterization{};
    Texturing texturing{};
    Arithmetic arithmetic{};
    Undefined undefined{};

    bool operator==(const Profile&) const = default;
};

// Reads a profile's TOML file. Throws raster::Error, which names the line.
Profile loadProfile(const std::filesystem::path& path);

// Does the same for the text of such a file. The name is for messages.
Profile profileIn(const std::filesystem::path& name, const std::string& text);

// Returns the profile as the text of a TOML file, with a comment that explains each key.
std::string tomlOf(const Profile& profile);

}  // namespace glcheck
