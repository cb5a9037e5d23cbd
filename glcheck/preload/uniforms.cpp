// Records the values of a draw's uniforms, whether they are plain ones or lie in a block.

#include <cstring>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include "glcheck/preload/programs.h"

namespace glcheck::preload {
namespace {

struct ActiveUniform {
    GLuint program, index;
    std::string name;  // An array's name has no index.
    GLenum type = 0;
    GLint length = 0;

    GLint get(GLenum parameter) const {
        return ask(glGetActiveUniformsiv, program, 1, &index, parameter);
    }
    std::string nameOf(int element) const {
        return length > 1 ? name + '[' + std::to_string(element) + ']' : name;
    }
    GLint locationOf(int element) const {
        return glGetUniformLocation(program, nameOf(element).c_str());
    }
};

ActiveUniform activeUniform(GLuint program, GLuint index) {
    std::array<char, 1024> name{};
    ActiveUniform uniform{program, index, ""};
    glGetActiveUniform(program, index, name.size(), nullptr, &uniform.length, &uniform.type,
                       name.data());
    uniform.name = name.data();
    uniform.name.resize(uniform.name.size() - (uniform.name.ends_with("[0]") ? 3 : 0));
    return uniform;
}

double numberOf(std::uint32_t bits, GLenum scalar) {
    return scalar == GL_FLOAT ? double{std::bit_cast<float>(bits)}
           : scalar == GL_INT ? static_cast<double>(std::bit_cast<std::int32_t>(bits))
                              : static_cast<double>(bits);
}

std::vector<double> valuesOfPlain(const ActiveUniform& uniform, const ValueType& type) {
    std::vector<double> numbers;
    for (int element = 0; element < uniform.length; ++element) {
        using Words = std::array<std::uint32_t, 16>;
        const GLint location = uniform.locationOf(element);
        const Words words =
            type.scalar == GL_FLOAT
                ? std::bit_cast<Words>(ask<float, 16>(glGetUniformfv, uniform.program, location))
            : type.scalar == GL_INT
                ? std::bit_cast<Words>(ask<GLint, 16>(glGetUniformiv, uniform.program, location))
                : ask<GLuint, 16>(glGetUniformuiv, uniform.program, location);
        for (int i = 0; i < type.rows * type.columns; ++i) {
            numbers.push_back(numberOf(words[i], type.scalar));
        }
    }
    return numbers;
}

std::string bytesOfBlock(GLuint program, GLint block) {
    const auto get = [&](GLenum parameter) {
        return ask(glGetActiveUniformBlockiv, program, block, parameter);
    };
    const GLint binding = get(GL_UNIFORM_BLOCK_BINDING);
    return bytesOfBuffer(ask(glGetIntegeri_v, GL_UNIFORM_BUFFER_BINDING, binding),
                         ask(glGetIntegeri_v, GL_UNIFORM_BUFFER_START, binding),
                         get(GL_UNIFORM_BLOCK_DATA_SIZE));
}

std::vector<double> valuesInBlock(const ActiveUniform& uniform, const ValueType& type,
                                  const std::string& block) {
    const std::size_t first = uniform.get(GL_UNIFORM_OFFSET),
                      toElement = uniform.get(GL_UNIFORM_ARRAY_STRIDE),
                      toVector = uniform.get(GL_UNIFORM_MATRIX_STRIDE);
    const bool isRowMajor = type.columns > 1 && uniform.get(GL_UNIFORM_IS_ROW_MAJOR) != 0;
    std::vector<double> numbers;
    for (int i = 0; i < uniform.length * type.columns * type.rows; ++i) {
        const std::size_t row = i % type.rows, column = i / type.rows % type.columns,
                          element = i / (type.rows * type.columns);
        const std::size_t at =
            first + element * toElement +
            (isRowMajor ? row * toVector + 4 * column : column * toVector + 4 * row);
        std::uint32_t bits = 0;
        if (at + sizeof bits <= block.size()) {
            std::memcpy(&bits, &block[at], sizeof bits);
        }
        numbers.push_back(numberOf(bits, type.scalar));
    }
    return numbers;
}

// Drivers do not agree on how they list the built-in uniforms, so we ask for the matrices instead.
void readFixedFunctionMatrices(const LinkedProgram& program, raster::manifest::DrawEntry& draw) {
    const auto matrixOf = [](GLenum name) {
        return glm::make_mat4(ask<float, 16>(glGetFloatv, name).data());
    };
    const glm::mat4 modelView = matrixOf(GL_MODELVIEW_MATRIX),
                    projection = matrixOf(GL_PROJECTION_MATRIX);
    const auto add = [&](const char* name, const auto& matrix) {
        draw.uniforms[name] = {glm::value_ptr(matrix),
                               glm::value_ptr(matrix) + sizeof matrix / sizeof(float)};
    };
    add("gl_ModelViewMatrix", modelView);
    add("gl_ProjectionMatrix", projection);
    add("gl_ModelViewProjectionMatrix", projection * modelView);
    add("gl_NormalMatrix", glm::transpose(glm::inverse(glm::mat3(modelView))));
    refuseIf(program.mentions("gl_TextureMatrix") && matrixOf(GL_TEXTURE_MATRIX) != glm::mat4(1),
             "uses a fixed-function texture matrix");
}

// Zero is often just what a program wants. It is suspect only in a matrix, or in a uniform that the
// program cannot have set because it has never asked where it is.
void noteIfLeftAtZero(const LinkedProgram& program, const ActiveUniform& uniform,
                      const ValueType& type, raster::manifest::DrawEntry& draw) {
    const std::vector<double>& numbers = draw.uniforms[uniform.name];
    if (std::ranges::any_of(numbers, [](double number) { return number != 0; })) {
        return;
    }
    const UniformLookups lookups = lookupsOf(uniform.program);
    const bool isPlain = uniform.get(GL_UNIFORM_BLOCK_INDEX) < 0;
    std::string text = "the uniform " + uniform.name + " is zero";
    if (isPlain && !lookups.found.contains(uniform.name) && !program.placesItsUniforms) {
        text += ", because the program never asks glGetUniformLocation for it.";
        for (const std::string& name : lookups.missed) {
            text += (name == *lookups.missed.begin()
                         ? " It does ask for these, which the shaders do not use: "
                         : ", ") +
                    name;
        }
    } else if (type.columns > 1) {
        text += isPlain ? ". glUniformMatrix sets it only if its own program is in use, so call "
                          "glUseProgram first."
                        : ". Check which buffer is bound to its block.";
    } else {
        return;
    }
    draw.notes.push_back({"zero uniform", text});
}

}  // namespace

std::optional<ValueType> valueTypeOf(GLenum type) {
    constexpr GLenum vectors[][4] = {
        {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4},
        {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4},
        {GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4},
        {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4}};
    constexpr GLenum matrices[][3] = {{GL_FLOAT_MAT2, GL_FLOAT_MAT2x3, GL_FLOAT_MAT2x4},
                                      {GL_FLOAT_MAT3x2, GL_FLOAT_MAT3, GL_FLOAT_MAT3x4},
                                      {GL_FLOAT_MAT4x2, GL_FLOAT_MAT4x3, GL_FLOAT_MAT4}};
    for (int i = 0; i < 16; ++i) {
        if (vectors[i / 4][i % 4] == type) {
            return ValueType{vectors[std::min(i / 4, 2)][0], i % 4 + 1};
        }
        if (i < 9 && matrices[i / 3][i % 3] == type) {
            return ValueType{GL_FLOAT, i % 3 + 2, i / 3 + 2};
        }
    }
    return std::nullopt;
}

void readUniforms(const LinkedProgram& program, TextureTable& textures,
                  raster::manifest::DrawEntry& draw) {
    const GLuint name = integerOf(GL_CURRENT_PROGRAM);
    std::map<GLint, std::string> blocks;
    std::map<GLint, std::string> samplerOfUnit;
    for (GLint index = 0, count = ask(glGetProgramiv, name, GL_ACTIVE_UNIFORMS); index < count;
         ++index) {
        const ActiveUniform uniform = activeUniform(name, index);
        const std::optional<ValueType> type = valueTypeOf(uniform.type);
        if (uniform.name.starts_with("gl_")) {
            continue;
        }
        for (int element = 0; !type && element < uniform.length; ++element) {
            const GLint unit = ask(glGetUniformiv, name, uniform.locationOf(element));
            readSampler(uniform.nameOf(element), uniform.type, unit, textures, draw);
            if (const auto [first, isNew] =
                    samplerOfUnit.try_emplace(unit, uniform.nameOf(element));
                !isNew) {
                draw.notes.push_back({"wrong unit", "the samplers " + first->second + " and " +
                                                        uniform.nameOf(element) +
                                                        " both read texture unit " +
                                                        std::to_string(unit) +
                                                        ". glUniform1i gives a sampler its unit."});
            }
        }
        if (const GLint block = uniform.get(GL_UNIFORM_BLOCK_INDEX); type && block >= 0) {
            const std::string& bytes =
                blocks.contains(block) ? blocks[block] : blocks[block] = bytesOfBlock(name, block);
            draw.uniforms[uniform.name] = valuesInBlock(uniform, *type, bytes);
        } else if (type) {
            draw.uniforms[uniform.name] = valuesOfPlain(uniform, *type);
        }
        if (type) {
            noteIfLeftAtZero(program, uniform, *type, draw);
        }
    }
    if (program.mentions("gl_ModelView") || program.mentions("ftransform") ||
        program.mentions("gl_ProjectionMatrix") || program.mentions("gl_NormalMatrix") ||
        program.mentions("gl_TextureMatrix")) {
        readFixedFunctionMatrices(program, draw);
    }
}

}  // namespace glcheck::preload
