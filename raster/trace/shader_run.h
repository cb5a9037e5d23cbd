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

    // Returns whether this is a texelFetch() of a texel that the texture does not have.
    bool fetchesOutside() const { return query.call.isFetch() && texels.empty(); }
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

// Something that a shader has done which is wrong, or is likely to be a mistake.
struct Problem {
    // How much it matters to the shader's result, from most to least.
    enum class Weight { MakesNan, Reaches, Harmless };

    int line;
    std::string text;                 // such as "sqrt(-0.25) is undefined for a negative number"
    std::string cause = "undefined";  // as in a Finding
    Weight weight = Weight::Reaches;
};

// Where a zero in a shader's colour has come from.
struct ZeroOrigin {
    int line = 0;
    std::string name{};  // the first variable or input that held it, if any
    std::string why{};   // the rest of a sentence that starts with "because"
    // If the zero was multiplied into the colour, this is the last such factor and its line.
    std::string factor{};
    int productLine = 0;
};

struct ShaderRun {
    static constexpr std::size_t mostSteps = 100'000;

    const GlslFile* file = nullptr;  // null where there is no text to show
    bool isGlsl = false;
    std::vector<Step> steps;
    std::size_t stepsLeftOut = 0;
    // There is one for each line that went wrong, and the one that matters most comes first.
    std::vector<Problem> problems;
    std::optional<ZeroOrigin>
        zero;  // It has a value if the colour's red, green and blue are all 0.
    std::optional<Step> clampedDot;  // the last negative dot product that was clamped to 0

    const Problem* problem() const { return problems.empty() ? nullptr : &problems.front(); }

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
