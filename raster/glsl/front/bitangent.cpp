// Gives a vertex shader the bitangent, which no mesh stores.

#include <fmt/core.h>

#include "raster/glsl/front/dialect.h"
#include "raster/glsl/front/token_edits.h"

namespace raster::glsl {

void CoreSource::computeBitangent(const std::function<bool(const std::string& name)>& isBitangent) {
    std::string assignments;
    for (const Declaration& input : declarations_) {
        const std::string type(
            wordAt(tokens_, nextOf(tokens_, input.storage, {"vec3", "vec4", ";"})));
        const std::size_t end = nextOf(tokens_, input.storage, {";"});
        for (std::size_t i = input.name; input.isInput && type != ";" && i < end; ++i) {
            std::string& name = tokens_[i].text;
            if (tokens_[i].isWord() && wordAt(tokens_, i + 1) != "[" && isBitangent(name)) {
                preamble_ += fmt::format("{} {};\n", type, name);
                assignments += fmt::format(
                    "{1} = {2}(vec4(cross({0}normal, {0}tangent.xyz) * {0}tangent.w, 0)); ",
                    reservedPrefix, name, type);
                name.insert(0, reservedPrefix);  // The input itself stays, but nothing reads it.
            }
        }
    }
    if (!assignments.empty() && defines(tokens_, "main")) {
        rename(tokens_, "main", fmt::format("{}main", reservedPrefix));
        epilogue_ =
            fmt::format("in vec3 {0}normal; in vec4 {0}tangent;\nvoid main() {{ {1}{0}main(); }}\n",
                        reservedPrefix, assignments);
    }
}

}  // namespace raster::glsl
