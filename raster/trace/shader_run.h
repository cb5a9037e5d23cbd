// The record of one run of a shader, for one vertex or one fragment.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "raster/glsl/front/source.h"
#include "raster/glsl/ir/code.h"
#include "raster/glsl/shader.h"
#include "raster/texture/unit.h"

namespace raster::trace {

struct TextureRead {
    TextureQuery query;
    Size size;
    int layerCount;
    bool isShadow, isUnset;
    std::vector<WeightedTexel> texels;
    const Texture* source = nullptr;
};

struct Step {
    using Kind = glsl::Note::Kind;

    Kind kind;
    std::string name;
    std::vector<double> value;  // A matrix is listed column by column.
    glsl::Type type = glsl::Type::Float;
    int line = 0;
    std::string function{};
    int depth = 0;  // how deeply its function call is nested
    std::optional<TextureRead> texture{};

    bool isGiven() const { return kind == Kind::Input || kind == Kind::Uniform; }
};

struct Problem {
    int line;
    std::string text;  // such as "sqrt(-0.25) is undefined for a negative number"
    bool isUnwrittenOutput = false;
};

struct ShaderRun {
    static constexpr std::size_t mostSteps = 100'000;

    const GlslFile* file = nullptr;  // null where there is no text to show
    bool isGlsl = false;
    std::vector<Step> steps;
    std::size_t stepsLeftOut = 0;
    std::optional<Problem> problem;  // only the first one
    std::optional<Step> clampedDot;  // the last negative dot product that was clamped to 0

    // Returns the last step with this name, or null if there is none.
    const Step* lastNamed(std::string_view name) const;
};

// Formats a value, as in "0.5", "(1, 0, 0)" or "true". If `digits` is 0, it uses as many as are
// needed to tell one float from the next.
std::string textOf(std::span<const double> value, glsl::Type type = glsl::Type::Float,
                   int digits = 0);

// Returns a line of the file without its indentation, or an empty string if there is no such line.
std::string lineOf(const GlslFile& file, int line);

}  // namespace raster::trace
