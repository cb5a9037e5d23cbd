#include "glcheck/gl/program.h"

#include <fmt/core.h>

#include <array>
#include <vector>

#include "glcheck/gl/mesh.h"
#include "raster/error.h"

namespace glcheck {
namespace {

template <class GetParameter, class GetLog>
void check(GLuint object, GLenum status, GetParameter getParameter, GetLog getLog,
           const char* what) {
    GLint succeeded = GL_FALSE;
    getParameter(object, status, &succeeded);
    if (succeeded == GL_FALSE) {
        std::array<char, 4096> log{};
        getLog(object, log.size(), nullptr, log.data());
        throw raster::Error(fmt::format("OpenGL refused {}: {}", what, log.data()));
    }
}

void attach(GLuint program, GLenum stage, const std::string& source, const char* what) {
    const GlObject shader(glCreateShader(stage), [](GLuint name) { glDeleteShader(name); });
    const char* text = source.c_str();
    glShaderSource(shader.name(), 1, &text, nullptr);
    glCompileShader(shader.name());
    check(shader.name(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, what);
    glAttachShader(program, shader.name());
}

}  // namespace

GlProgram::GlProgram(const raster::detail::Program& program)
    : program_(glCreateProgram(), [](GLuint name) { glDeleteProgram(name); }) {
    if (!program.glsl) {
        throw raster::Error(
            "OpenGL cannot run a C++ shader; give its type a glsl() that returns the same in GLSL");
    }
    const GLuint name = program_.name();
    attach(name, GL_VERTEX_SHADER, program.glsl->vertex, "the vertex shader");
    attach(name, GL_FRAGMENT_SHADER, program.glsl->fragment, "the fragment shader");
    for (GLuint location = 0; location < attributeNames.size(); ++location) {
        glBindAttribLocation(name, location, attributeNames[location]);
    }
    glLinkProgram(name);
    check(name, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, "to link the shaders");

    GLint count = 0;
    glGetProgramiv(name, GL_ACTIVE_UNIFORMS, &count);
    for (GLint index = 0; index < count; ++index) {
        std::array<char, 1024> text{};
        GLint length = 0;
        GLenum type = 0;
        glGetActiveUniform(name, index, text.size(), nullptr, &length, &type, text.data());
        std::string_view uniform = text.data();
        uniform.remove_suffix(uniform.ends_with("[0]") ? 3 : 0);
        uniforms_.emplace(uniform, Uniform{glGetUniformLocation(name, text.data()), type});
    }
}

void GlProgram::use(const raster::Shader& shader) const {
    glUseProgram(program_.name());
    if (shader.program->setGlslUniforms != nullptr) {
        shader.program->setGlslUniforms(
            shader.uniforms.get(),
            [this](std::string_view name, std::span<const float> value) { set(name, value); });
    }
}

void GlProgram::set(std::string_view name, std::span<const float> value) const {
    const auto found = uniforms_.find(name);
    if (found == uniforms_.end()) {
        return;  // The driver drops a uniform that has no effect.
    }
    const GLint location = found->second.location;
    const auto countOf = [&](std::size_t floatsEach) {
        if (value.empty() || value.size() % floatsEach != 0) {
            throw raster::Error(fmt::format("the uniform \"{}\" takes {} floats, but was given {}",
                                            name, floatsEach, value.size()));
        }
        return static_cast<GLsizei>(value.size() / floatsEach);
    };
    switch (found->second.type) {
        case GL_FLOAT:
        case GL_BOOL:
            return glUniform1fv(location, countOf(1), value.data());
        case GL_FLOAT_VEC2:
            return glUniform2fv(location, countOf(2), value.data());
        case GL_FLOAT_VEC3:
            return glUniform3fv(location, countOf(3), value.data());
        case GL_FLOAT_VEC4:
            return glUniform4fv(location, countOf(4), value.data());
        case GL_FLOAT_MAT2:
            return glUniformMatrix2fv(location, countOf(4), GL_FALSE, value.data());
        case GL_FLOAT_MAT2x3:
            return glUniformMatrix2x3fv(location, countOf(6), GL_FALSE, value.data());
        case GL_FLOAT_MAT3:
            return glUniformMatrix3fv(location, countOf(9), GL_FALSE, value.data());
        case GL_FLOAT_MAT4:
            return glUniformMatrix4fv(location, countOf(16), GL_FALSE, value.data());
        case GL_INT:
            return glUniform1iv(location, countOf(1),
                                std::vector<GLint>(value.begin(), value.end()).data());
        default:
            throw raster::Error(
                fmt::format("the uniform \"{}\" has a type that cannot be set; use bool, int, "
                            "float, a vec or a "
                            "square mat",
                            name));
    }
}

}  // namespace glcheck
