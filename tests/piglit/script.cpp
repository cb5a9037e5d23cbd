#include "tests/piglit/script.h"

#include <fmt/core.h>

#include <algorithm>

#include "raster/base/text.h"
#include "tests/piglit/fixed_function.h"

namespace piglit {
namespace {

using raster::replaced;

std::vector<Words> linesOf(std::string text) {
    std::ranges::replace_if(
        text, [](char c) { return std::string_view("(),;").find(c) != std::string_view::npos; },
        ' ');
    std::vector<Words> lines;
    for (std::string_view rest = text; !rest.empty();) {
        std::string_view line = raster::takeUntil(rest, '\n');
        line = line.substr(0, line.find('#'));
        Words words;
        while (!raster::trimmed(line).empty()) {
            words.emplace_back(raster::takeWord(line));
        }
        if (!words.empty()) {
            lines.push_back(words);
        }
    }
    return lines;
}

bool mentions(const std::string& text, std::string_view phrase) {
    return text.find(phrase) != std::string::npos;
}

}  // namespace

Script::Script(const std::string& text) {
    std::string* section = nullptr;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = raster::takeUntil(rest, '\n');
        if (line.starts_with('[')) {
            section = &sections[std::string(raster::trimmed(line))];
        } else if (section != nullptr) {
            (*section += line) += '\n';
        }
    }
    requirements = linesOf(sections["[require]"]);
    vertexData = linesOf(sections["[vertex data]"]);
    commands = linesOf(sections["[test]"]);
}

bool Script::hasCommand(const Words& start) const {
    return std::ranges::any_of(commands, [&](const Words& command) {
        return std::ranges::mismatch(start, command).in1 == start.end();
    });
}

void Script::checkRequirements() const {
    for (const Words& requirement : requirements) {
        // These extensions are part of OpenGL 3.3.
        const Words inCore{"GL_ARB_texture_rg", "GL_ARB_explicit_attrib_location",
                           "GL_EXT_provoking_vertex"};
        if (requirement[0].starts_with("GL_") && !requirement[0].starts_with("GL_MAX_") &&
            std::ranges::count(inCore, requirement[0]) == 0) {
            throw Skip{"needs an extension: " + requirement[0]};
        }
    }
}

raster::GlslSources Script::sources() const {
    const auto sourceOf = [&](const std::string& name, const char* fixedFunction) {
        return sections.contains(name) ? sections.at(name) : fixedFunction;
    };
    Stages stages{
        sourceOf("[vertex shader]",
                 sections.contains("[vertex shader passthrough]")
                     ? "attribute vec4 piglit_vertex; void main() { gl_Position = piglit_vertex; }"
                     : "void main() { gl_Position = ftransform(); gl_FrontColor = gl_Color; "
                       "gl_TexCoord[0] = gl_MultiTexCoord0; }"),
        sourceOf("[geometry shader]", ""),
        sourceOf("[fragment shader]", "void main() { gl_FragColor = gl_Color; }")};

    const bool isTwoSided = hasCommand({"enable", "GL_VERTEX_PROGRAM_TWO_SIDE"});
    if (isTwoSided || hasCommand({"shade", "model"})) {
        supplyColors(stages, isTwoSided, hasCommand({"shade", "model", "flat"}));
    }
    if (hasCommand({"clip", "plane"}) &&
        !mentions(stages.vertex + stages.geometry, "gl_ClipDistance")) {
        supplyClipPlanes(stages);
    }
    for (const Words& requirement : requirements) {
        for (std::string* source : {&stages.vertex, &stages.geometry, &stages.fragment}) {
            if (requirement[0] == "GLSL" && !source->empty() && !mentions(*source, "#version")) {
                source->insert(0, "#version " + replaced(requirement.back(), ".", "") + '\n');
            }
        }
    }

    raster::GlslSources sources{
        .vertex = {{"[vertex shader]", stages.vertex}},
        .fragment = {"[fragment shader]", stages.fragment},
        .bind = {{"piglit_vertex", "position"}, {"piglit_texcoord", "texcoord"}}};
    if (!stages.geometry.empty()) {
        sources.geometry = {"[geometry shader]", stages.geometry};
    }
    for (const std::string& heading : vertexData.empty() ? Words() : vertexData.front()) {
        sources.attributes.push_back(heading.substr(0, heading.find('/')));
    }
    return sources;
}

int indexOf(const std::string& word, const Words& words) {
    const auto found = std::ranges::find(words, word);
    if (found == words.end()) {
        throw Skip{"unknown word: " + word};
    }
    return static_cast<int>(found - words.begin());
}

}  // namespace piglit
