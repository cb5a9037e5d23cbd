// The seam between the fixed pipeline and the code that a draw call brings: a GPU's programmable
// stages. To write a shader of your own, see cpp_shader.h.
#pragma once

#include <functional>
#include <glm/mat4x4.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "raster/instruction_set.h"

namespace raster {

// Floats that a vertex shader may hand to a fragment shader. OpenGL 3.3 guarantees 60.
inline constexpr int maxVaryings = 64;

// The renderers' side of the seam. Nothing in `detail` is part of the public interface.
namespace detail {

// A Vertex as floats, and where each attribute starts.
inline constexpr int positionInput = 0, normalInput = 3, colorInput = 6, texcoordInput = 10;
inline constexpr int vertexInputCount = 12;

// A vertex shader writes the clip position, then its varyings.
inline constexpr int firstVaryingOutput = 4;

// Many runs of one stage, a lane each, like the threads of a GPU warp. Float `i` of a lane is at
// [i * stride + lane].
//
//   vertex stage:    a Vertex in, the clip position and the varyings out
//   fragment stage:  the varyings in, red, green, blue and alpha out
//
// For a stage compiled to SIMD, `count` is a whole number of vectors and every row is aligned.
// Spare lanes hold some real vertex's values, so a shader needs no mask.
struct Packet {
    const void* uniforms;
    const float* inputs;
    float* outputs;
    int count;
    int stride;
};

struct Stages {
    void (*vertex)(const Packet&);
    void (*fragment)(const Packet&);
};

}  // namespace detail

// Receives one GLSL uniform: its name, and its value as tightly packed floats, a matrix column by
// column. An array is given whole, under the name without brackets.
using SetUniform = std::function<void(std::string_view name, std::span<const float> value)>;

// The same two stages in GLSL 3.30, for OpenGL. The vertex shader may declare the inputs
// `position`, `normal`, `color` and `texcoord`.
struct Glsl {
    std::string vertex;
    std::string fragment;
};

namespace detail {

// Code without its uniforms. Draw calls share it, and renderers cache by its address.
struct Program {
    int inputCount = vertexInputCount;  // the vertex stage reads no input after these
    int varyingCount = 0;
    Stages (*stagesFor)(InstructionSet) = nullptr;
    std::optional<Glsl> glsl{};
    void (*setGlslUniforms)(const void* uniforms, const SetUniform&) = nullptr;
};

}  // namespace detail

// A vertex and a fragment shader with the values of their uniforms. Get one from makeShader() or
// lambertShader(). Copies are cheap.
struct Shader {
    std::shared_ptr<const detail::Program> program{};
    std::shared_ptr<const void> uniforms{};

    // Optional: a promise that the vertex shader's clip position is this matrix times the vertex's
    // position. It lets the fast renderer skip parts of a mesh without running the shader.
    std::optional<glm::mat4> modelToClip{};
};

}  // namespace raster
