#include "glcheck/preload/programs.h"

#include <cstring>
#include <mutex>
#include <sstream>

namespace glcheck::preload {
namespace {

// Everything that we have seen a program object being given.
struct KnownProgram {
    std::shared_ptr<const LinkedProgram> linked;
    std::map<std::string, std::string> outputLayouts{};
    UniformLookups lookups{};
};

struct Programs {
    std::mutex mutex;
    std::map<std::pair<int, GLuint>, KnownProgram> byGroupAndName;
    std::vector<raster::manifest::Note> failures;

    KnownProgram& operator[](GLuint name) { return byGroupAndName[{currentShareGroup(), name}]; }
};

// This is never destroyed, since a program may still call OpenGL while it exits.
Programs& programs() {
    static auto* const all = new Programs;
    return *all;
}

std::string sourceOf(GLuint shader) {
    std::string text(ask(glGetShaderiv, shader, GL_SHADER_SOURCE_LENGTH) + 1, '\0');
    GLsizei length = 0;
    glGetShaderSource(shader, static_cast<GLsizei>(text.size()), &length, text.data());
    text.resize(length);
    return text;
}

// Writes what glBindFragDataLocation() said into the declaration of each output.
std::string withLayouts(const std::string& source,
                        const std::map<std::string, std::string>& layouts) {
    std::istringstream lines(source);
    std::string result;
    for (std::string line; std::getline(lines, line); result += line + '\n') {
        for (const auto& [name, layout] : layouts) {
            const std::size_t at = line.find("out ");
            if (at != std::string::npos && line.find("layout") == std::string::npos &&
                line.find(' ' + name + ';', at) != std::string::npos) {
                line.insert(at, layout);
            }
        }
    }
    return result;
}

// Returns the driver's first message about a program that it has not linked. A shader's own message
// says more than the linker's.
std::string whyNotLinked(GLuint program, std::span<const GLuint> shaders) {
    std::array<char, 512> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    for (const GLuint shader : shaders) {
        if (ask(glGetShaderiv, shader, GL_COMPILE_STATUS) == GL_FALSE) {
            glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        }
    }
    return {log.data(), std::strcspn(log.data(), "\n")};
}

// Returns whether a shader has a declaration such as "layout(location = 2) uniform".
bool placesUniforms(const std::string& source) {
    std::istringstream statements(source);
    for (std::string each; std::getline(statements, each, ';');) {
        if (each.find("uniform", each.find("location")) != std::string::npos) {
            return true;
        }
    }
    return false;
}

}  // namespace

void noteUniformLookup(GLuint program, std::string_view uniform, bool isFound) {
    constexpr std::size_t mostMissed = 6;
    const std::scoped_lock lock(programs().mutex);
    UniformLookups& lookups = programs()[program].lookups;
    if (isFound) {
        lookups.found.emplace(
            uniform.substr(0, uniform.ends_with(']') ? uniform.rfind('[') : uniform.size()));
    } else if (lookups.missed.size() < mostMissed) {
        lookups.missed.emplace(uniform);
    }
}

UniformLookups lookupsOf(GLuint program) {
    const std::scoped_lock lock(programs().mutex);
    return programs()[program].lookups;
}

std::vector<raster::manifest::Note> failedLinks() {
    const std::scoped_lock lock(programs().mutex);
    return programs().failures;
}

void noteOutputBinding(GLuint program, const std::string& output, unsigned location,
                       unsigned index) {
    const std::scoped_lock lock(programs().mutex);
    programs()[program].outputLayouts[output] =
        "layout(location = " + std::to_string(location) + (index > 0 ? ", index = 1) " : ") ");
}

// Several shaders of one stage are joined into one text.
void noteLink(GLuint program) {
    if (glIsProgram(program) == GL_FALSE) {
        return;
    }
    std::array<GLuint, 64> names{};
    GLsizei count = 0;
    glGetAttachedShaders(program, names.size(), &count, names.data());
    const std::span<const GLuint> shaders = std::span(names).first(count);
    const std::scoped_lock lock(programs().mutex);
    if (ask(glGetProgramiv, program, GL_LINK_STATUS) == GL_FALSE) {
        constexpr std::size_t mostFailures = 8;
        if (programs().failures.size() < mostFailures) {
            programs().failures.push_back(
                {"not linked",
                 "The driver could not link program " + std::to_string(program) +
                     ", so nothing can be drawn with it: " + whyNotLinked(program, shaders)});
        }
        return;
    }
    LinkedProgram linked;
    for (const GLuint shader : shaders) {
        std::string& text = linked.sources[ask(glGetShaderiv, shader, GL_SHADER_TYPE)];
        text += (text.empty() ? "" : "\n") + sourceOf(shader);
        linked.placesItsUniforms = linked.placesItsUniforms || placesUniforms(text);
    }
    KnownProgram& known = programs()[program];
    if (!known.outputLayouts.empty() && linked.sources.contains(GL_FRAGMENT_SHADER)) {
        linked.sources[GL_FRAGMENT_SHADER] =
            withLayouts(linked.sources[GL_FRAGMENT_SHADER], known.outputLayouts);
    }
    known = {std::make_shared<const LinkedProgram>(std::move(linked))};
}

std::shared_ptr<const LinkedProgram> currentProgram() {
    const GLuint name = integerOf(GL_CURRENT_PROGRAM);
    refuseIf(name == 0 && integerOf(GL_PROGRAM_PIPELINE_BINDING) != 0,
             "uses a pipeline of separate programs");
    refuseIf(name == 0,
             "has no program in use, so it is fixed-function drawing or a missing glUseProgram");
    const std::scoped_lock lock(programs().mutex);
    std::shared_ptr<const LinkedProgram> program = programs()[name].linked;
    refuseIf(!program, "uses a program that was not linked from GLSL text");
    refuseIf(program->sources.contains(GL_TESS_EVALUATION_SHADER), "uses tessellation");
    refuseIf(!program->sources.contains(GL_VERTEX_SHADER), "uses the fixed-function vertex stage");
    return program;
}

}  // namespace glcheck::preload
