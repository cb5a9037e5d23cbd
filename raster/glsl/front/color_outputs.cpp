// Finds a fragment shader's outputs and their locations, and rewrites those that drivers would
// treat differently from one another.

#include <fmt/core.h>

#include "raster/glsl/front/dialect.h"
#include "raster/glsl/front/token_edits.h"

namespace raster::glsl {
namespace {

// OpenGL leaves the channels that an output lacks undefined. Here they are 0, and alpha is 1. This
// returns the type with four channels and the values that complete it, or nothing for any other
// type.
std::optional<std::pair<std::string_view, std::string_view>> completionOf(std::string_view type) {
    constexpr std::string_view types[3][4] = {{"float", "vec2", "vec3", "vec4"},
                                              {"int", "ivec2", "ivec3", "ivec4"},
                                              {"uint", "uvec2", "uvec3", "uvec4"}};
    constexpr std::string_view missing[] = {"0, 0, 1", "0, 1", "1"};
    for (const auto& family : types) {
        if (const auto* found = std::find(family, family + 3, type); found != family + 3) {
            return std::pair(family[3], missing[found - family]);
        }
    }
    return std::nullopt;
}

}  // namespace

std::string CoreSource::writtenNameOf(const std::string& output) const {
    return asWritten(writtenNames_.contains(output) ? writtenNames_.at(output) : output);
}

void CoreSource::findColorOutputs(int colorTargets) {
    std::string declarations, assignments;
    const auto addCopy = [&](ColorOutput& output, std::string_view type, const std::string& value) {
        output.name = fmt::format("{}color{}", reservedPrefix, colorOutputs.size());
        declarations += fmt::format("out {} {};\n", type, output.name);
        assignments += fmt::format(" {} = {};", output.name, value);
    };
    // gl_FragColor goes to every colour target.
    const std::string fragColor = fmt::format("{}gl_FragColor", reservedPrefix);
    for (int target = 1; has(tokens_, fragColor) && target < colorTargets; ++target) {
        addCopy(colorOutputs.emplace_back(ColorOutput{.location = target}), "vec4", fragColor);
        writtenNames_[colorOutputs.back().name] = fragColor;
    }
    for (const Declaration& declared : declarations_) {
        if (declared.isInput) {
            continue;
        }
        const std::string name = tokens_[declared.name].text;
        ColorOutput& output =
            colorOutputs.emplace_back(ColorOutput{name, declared.location, declared.index});
        if (const auto completion = completionOf(wordAt(tokens_, declared.name - 1));
            completion && wordAt(tokens_, declared.name + 1) == ";" && defines(tokens_, "main")) {
            drop(tokens_, declared.first, declared.storage);
            addCopy(output, completion->first,
                    fmt::format("{}({}, {})", completion->first, name, completion->second));
            writtenNames_[output.name] = name;
            output.channels = 3 - static_cast<int>(std::ranges::count(completion->second, ','));
        }
    }
    if (!assignments.empty() && defines(tokens_, "main")) {
        rename(tokens_, "main", fmt::format("{}main", reservedPrefix));
        epilogue_ = fmt::format("{}void main() {{ {}main();{} }}\n", declarations, reservedPrefix,
                                assignments);
    }
}

}  // namespace raster::glsl
