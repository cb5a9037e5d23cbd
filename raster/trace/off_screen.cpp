#include "raster/trace/off_screen.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <regex>

namespace raster::trace {
namespace {

// A product of matrices and a position, such as `projection * view * model * vec4(position, 1)`.
struct Product {
    std::vector<std::string> matrices;
    std::string position;
    bool hasZeroW = false, isPositionFirst = false;

    // Returns whether it gives most of the runs' vertices a place in the view, and not all the
    // same.
    bool isInView(std::span<const ShaderRun> runs) const {
        std::vector<glm::dvec2> places;
        for (const ShaderRun& run : runs) {
            const auto lacks = [&](const std::string& name) {
                return run.lastNamed(name) == nullptr;
            };
            if (lacks(position) || std::ranges::any_of(matrices, lacks)) {
                return false;
            }
            glm::dmat4 matrix(1);
            for (const std::string& name : matrices) {
                matrix *= glm::make_mat4(run.lastNamed(name)->value.data());
            }
            const glm::dvec4 point(glm::make_vec3(run.lastNamed(position)->value.data()),
                                   hasZeroW ? 0 : 1);
            const glm::dvec4 clip = isPositionFirst ? point * matrix : matrix * point;
            if (std::max({std::abs(clip.x), std::abs(clip.y), std::abs(clip.z)}) < clip.w) {
                places.push_back(glm::dvec2(clip) / clip.w);
            }
        }
        return 2 * places.size() > runs.size() &&
               std::ranges::count(places, places[0]) < std::ssize(places);
    }

    std::string text(const ShaderRun& run) const {
        return fmt::format("{} * vec4({}{}, 1.0)", fmt::join(matrices, " * "), position,
                           run.lastNamed(position)->value.size() == 4 ? ".xyz" : "");
    }
};

Product productOn(const ShaderRun& run, int line) {
    const std::string text = lineOf(*run.file, line);
    Product product;
    for (const glsl::Token& token : glsl::tokensOfGenerated(text)) {
        const Step* step = token.text != "gl_Position" ? run.lastNamed(token.text) : nullptr;
        const std::size_t size = step != nullptr ? step->value.size() : 0;
        if (size == 16) {
            product.matrices.push_back(token.text);
        } else if ((size == 3 || size == 4) && product.position.empty()) {
            product.position = token.text;
            product.isPositionFirst = product.matrices.empty();
            product.hasZeroW = (size == 4 && step->value[3] == 0) ||
                               std::regex_search(text, std::regex(R"(,\s*(0|0?\.0+|0\.)f?\s*\))"));
        }
    }
    return product;
}

// Returns a sentence, or an empty string if nothing helps.
std::string remedyFor(const Product& written, std::span<const ShaderRun> runs) {
    constexpr std::size_t mostMatrices = 4;
    if (written.position.empty() || written.matrices.empty() ||
        written.matrices.size() > mostMatrices) {
        return "";
    }
    const Product usual{written.matrices, written.position};
    if ((written.hasZeroW || written.isPositionFirst) && usual.isInView(runs)) {
        return fmt::format(" {}, the vertices would be in view: {}.",
                           written.hasZeroW
                               ? "A position needs w = 1, since w = 0 makes a direction. With that"
                               : "With the position on the right of the matrices",
                           usual.text(runs[0]));
    }
    // The reverse is by far the likeliest order, so it is tried first.
    Product other = usual;
    std::ranges::reverse(other.matrices);
    for (const std::vector<std::string> first = other.matrices; !other.isInView(runs);) {
        std::ranges::next_permutation(other.matrices);
        if (other.matrices == first) {
            return "";
        }
    }
    return other.matrices == usual.matrices
               ? ""
               : fmt::format(
                     " The matrix nearest the position applies first. In another order, the "
                     "vertices would be in view: {}.",
                     other.text(runs[0]));
}

}  // namespace

std::optional<OffScreen> explainOffScreen(std::span<const ShaderRun> runs) {
    const Step* position = runs.front().lastNamed("gl_Position");
    if (position == nullptr) {
        return std::nullopt;
    }
    const std::string remedy = remedyFor(productOn(runs.front(), position->line), runs);
    return OffScreen{Finding::at(*runs.front().file, position->line, "vertex shader",
                                 fmt::format("the first vertex gets gl_Position = {}, and x, y and "
                                             "z must lie between -w and w to be seen.{}",
                                             textOf(position->value, position->type, 4), remedy)),
                     !remedy.empty()};
}

}  // namespace raster::trace
