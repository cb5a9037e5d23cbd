#include "tests/piglit/fixed_function.h"

#include <fmt/core.h>

#include "raster/base/text.h"

namespace piglit {
namespace {

using raster::replaced;

// Removes a line such as "flat in vec4 gl_Color;", and returns its qualifier.
std::string takeRedeclaration(std::string& source, const std::string& declaration) {
    const std::size_t at = source.find(declaration);
    if (at == std::string::npos) {
        return "";
    }
    const std::size_t start = source.rfind('\n', at) + 1;
    std::string qualifier(raster::trimmed(source.substr(start, at - start)));
    source.erase(start, at + declaration.size() - start);
    return qualifier;
}

}  // namespace

void supplyColors(Stages& stages, bool isTwoSided, bool isFlat) {
    auto& [vertex, geometry, fragment] = stages;
    for (const std::string color : {"Color", "SecondaryColor"}) {
        std::string qualifier = takeRedeclaration(fragment, "in vec4 gl_" + color + ";");
        qualifier = qualifier.empty() && isFlat ? "flat" : qualifier;
        for (const char* side : {"Front", "Back"}) {
            takeRedeclaration(vertex, fmt::format("out vec4 gl_{}{};", side, color));
            vertex = fmt::format("{} out vec4 piglit{}{};\n", qualifier, side, color) +
                     replaced(vertex, fmt::format("gl_{}{}", side, color),
                              fmt::format("piglit{}{}", side, color));
            fragment = fmt::format("{} in vec4 piglit{}{};\n{}", qualifier, side, color, fragment);
        }
        fragment = replaced(fragment, fmt::format("gl_{}", color),
                            fmt::format("({0} && !gl_FrontFacing ? piglitBack{1} : piglitFront{1})",
                                        isTwoSided, color));
    }
    for (std::string* source : {&vertex, &fragment}) {
        *source += "\n#version 130\n";  // `flat` needs this version, and the last one counts.
    }
}

void supplyClipPlanes(Stages& stages) {
    std::string& last = stages.geometry.empty() ? stages.vertex : stages.geometry;
    const bool usesClipVertex = last.find("gl_ClipVertex") != std::string::npos;
    for (std::string* source : {&stages.vertex, &stages.geometry}) {
        *source = replaced(*source, "vec4 gl_ClipVertex;", "");
        *source = replaced(*source, "gl_in[i].gl_ClipVertex", "piglitHandedOn[i]");
    }
    if (!stages.geometry.empty()) {
        stages.vertex = "out vec4 piglitHandedOn;\n" +
                        replaced(stages.vertex, "gl_ClipVertex", "piglitHandedOn");
        last = "in vec4 piglitHandedOn[];\n" +
               replaced(last, "EmitVertex()", "piglitClip(), EmitVertex()");
    } else {
        last =
            replaced(last, "main", "piglitMain") + "void main() { piglitMain(); piglitClip(); }\n";
    }
    last = fmt::format(
        "uniform vec4 piglitClipPlanes[8];\nvec4 piglitClipVertex;\nvoid piglitClip();\n{}\n"
        "out float gl_ClipDistance[8];\n"
        "void piglitClip() {{\n"
        "    for (int i = 0; i < 8; ++i) gl_ClipDistance[i] = dot(piglitClipPlanes[i], {});\n}}\n",
        replaced(last, "gl_ClipVertex", "piglitClipVertex"),
        usesClipVertex ? "piglitClipVertex" : "gl_Position");
}

}  // namespace piglit
