#include "glcheck/gl/program.h"

#include <fmt/core.h>

#include <array>
#include <vector>

#include "raster/error.h"
#include "raster/glsl/link.h"
#include "raster/glsl/run/bindings.h"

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

GlObject compiled(const raster::detail::Program& program) {
    if (!program.glsl) {
        throw raster::Error(
            "OpenGL cannot run a C++ shader; give its type a glsl() that returns the same in GLSL");
    }
    GlObject object(glCreateProgram(), [](GLuint name) { glDeleteProgram(name); });
    attach(object.name(), GL_VERTEX_SHADER, program.glsl->vertex, "the vertex shader");
    attach(object.name(), GL_FRAGMENT_SHADER, program.glsl->fragment, "the fragment shader");
    if (!program.glsl->geometry.empty()) {
        attach(object.name(), GL_GEOMETRY_SHADER, program.glsl->geometry, "the geometry shader");
    }
    if (program.linked) {
        for (const auto& [name, location, index, channels] : program.linked->colorOutputs) {
            glBindFragDataLocationIndexed(object.name(), location, index, name.c_str());
        }
    }
    glLinkProgram(object.name());
    check(object.name(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog,
          "to link the shaders");
    return object;
}

std::optional<raster::glsl::AttributeName> attributeOf(const raster::detail::Program& program,
                                                       const std::string& input) {
    if (!program.linked) {
        return raster::glsl::attributeMeantBy(input, {});
    }
    const auto found = program.linked->attributes.find(input);
    return found != program.linked->attributes.end() ? std::optional(found->second) : std::nullopt;
}

bool isAmongTypes(GLenum type, std::initializer_list<GLenum> types) {
    return std::ranges::count(types, type) > 0;
}

// Each element of an array and each column of a matrix has a location of its own.
void addInputs(VertexInput input, GLenum type, int length, std::vector<VertexInput>& inputs) {
    const int columns = isAmongTypes(type, {GL_FLOAT_MAT2, GL_FLOAT_MAT2x3, GL_FLOAT_MAT2x4})   ? 2
                        : isAmongTypes(type, {GL_FLOAT_MAT3, GL_FLOAT_MAT3x2, GL_FLOAT_MAT3x4}) ? 3
                        : isAmongTypes(type, {GL_FLOAT_MAT4, GL_FLOAT_MAT4x2, GL_FLOAT_MAT4x3}) ? 4
                                                                                                : 1;
    input.isInteger = columns == 1 &&
                      !isAmongTypes(type, {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4});
    const bool isArray = length > 1 || input.name.ends_with(']');
    const std::string stem = input.name.substr(0, input.name.find('['));
    for (int i = 0; i < length * columns; ++i, ++input.location) {
        input.name = isArray ? fmt::format("{}[{}]", stem, i / columns) : stem;
        input.column = i % columns;
        inputs.push_back(input);
    }
}

}  // namespace

GlProgram::GlProgram(const raster::detail::Program& program)
    : program_(compiled(program)),
      uniforms_(program_.name(), program.linked ? &program.linked->uniforms : nullptr) {
    GLint count = 0;
    glGetProgramiv(program_.name(), GL_ACTIVE_ATTRIBUTES, &count);
    for (GLint index = 0; index < count; ++index) {
        std::array<char, 2048> name{};
        GLint length = 0;
        GLenum type = 0;
        glGetActiveAttrib(program_.name(), index, name.size(), nullptr, &length, &type,
                          name.data());
        if (const GLint location = glGetAttribLocation(program_.name(), name.data());
            location >= 0) {
            addInputs({static_cast<GLuint>(location), attributeOf(program, name.data()),
                       program.linked ? raster::glsl::asWritten(name.data()) : ""},
                      type, length, inputs_);
        }
    }
}

void GlProgram::use(const raster::Shader& shader, TextureUnits& units,
                    TextureStore& textures) const {
    glUseProgram(program_.name());
    if (shader.program->linked) {
        const raster::glsl::Bindings& bindings = raster::glsl::bindingsOf(shader);
        uniforms_.setAll(bindings.words);
        units.bind(bindings.samplers, shader.program->linked->uniforms.samplers, textures);
    } else if (shader.program->setGlslUniforms != nullptr) {
        shader.program->setGlslUniforms(
            shader.uniforms.get(), [this](std::string_view name, std::span<const float> value) {
                uniforms_.set(name, value);
            });
    }
}

}  // namespace glcheck
