// The interface between the fixed-function pipeline and a draw's shaders, which are a GPU's
// programmable stages. To write a shader of your own, see glsl/shader.h or cpp_shader.h.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <glm/mat4x4.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "raster/error.h"
#include "raster/instruction_set.h"
#include "raster/mesh.h"
#include "raster/texel_format.h"

namespace raster {

// The most floats that a vertex shader may pass to a fragment shader. OpenGL 3.3 guarantees 60.
inline constexpr int maxVaryings = 64;

// These limits are OpenGL 3.3's own.
inline constexpr int maxColorTargets = 8, maxClipDistances = 8;
inline constexpr int maxGeometryVertices = 256, maxGeometryFloats = 1024;

struct Sampler;

namespace glsl {
struct Linked;
}

// This is how renderers call a shader. Nothing in `detail` is part of the public interface.
namespace detail {

// A shader's inputs and outputs are rows of a Packet, and these constants number the rows. A C++
// vertex shader's inputs are the floats of a Vertex, and each attribute starts at the row given
// here.
inline constexpr int positionInput = 0, normalInput = 3, colorInput = 6, texcoordInput = 10;
inline constexpr int tangentInput = 12, idInput = 16, texcoord1Input = 17;
inline constexpr int vertexInputCount = 19;

// A GLSL vertex shader has a row for each scalar that it reads, and this says what goes there.
struct VertexInput {
    static constexpr int noRow = -1, instanceId = -2;

    std::string name{};  // An attribute of this name feeds the input, if the draw has one.
    int column = 0, component = 0;
    bool isInteger = false;
    int standardRow = noRow;  // Otherwise it is fed by this float of a Vertex, or by instanceId.
};
inline constexpr int maxVertexInputs = 66;

// A vertex shader writes the clip position, its varyings, gl_PointSize and gl_ClipDistance, with no
// rows between them. Its outcome has a row of its own.
inline constexpr int firstVaryingOutput = 4;
inline constexpr int vertexOutcomeOutput = firstVaryingOutput + maxVaryings + 1 + maxClipDistances;
inline constexpr int vertexOutputCount = vertexOutcomeOutput + 1;

// A geometry shader's inputs are gl_PrimitiveIDIn, and then each vertex's outputs. Its outputs are
// its outcome, how many vertices it has emitted, and then those vertices. Each has the rows that a
// vertex shader would give it, followed by its gl_Layer and its place in the strip, from 0.
inline constexpr int primitiveIdInput = 0, firstVertexInput = 1;
inline constexpr int geometryOutcomeOutput = 0, emittedCountOutput = 1, firstEmittedOutput = 2;

struct GeometryLayout {
    Primitive input = Primitive::Triangle, output = Primitive::Triangle;
    int inputVertices = 3;  // This counts the neighbours too, if the shader takes them.
    int maxVertices = 0, rowsPerVertex = 0;
    int rowsPerInputVertex = 0;  // The shader reads only this many rows of each.
};

// A fragment shader's inputs are its varyings, and then gl_FragCoord, gl_FrontFacing (as 1 or 0)
// and the image's height.
inline constexpr int fragCoordInput = maxVaryings, frontFacingInput = fragCoordInput + 4;
inline constexpr int imageHeightInput = frontFacingInput + 1,
                     fragmentInputCount = imageHeightInput + 1;

// A fragment shader's outputs are its first colour, its depth, its outcome and then its other
// colours. The second colour of dual-source blending counts as colour 1.
inline constexpr int depthOutput = 4, fragmentOutcomeOutput = 5;
constexpr int colorOutput(int target) {
    return target == 0 ? 0 : 2 + 4 * target;
}
inline constexpr int fragmentOutputCount = colorOutput(maxColorTargets);

// A shader that may discard or may loop forever writes an outcome. That is 0 if it ended normally,
// this value if it discarded the fragment, or the line number of a loop that did not end.
inline constexpr float discardedOutcome = -1;

// A packet holds many invocations of one shader, one in each lane, like the threads of a GPU warp.
// Row `i` of a lane is at [i * stride + lane]. For a shader that takes derivatives, every four
// lanes are a 2×2 quad of one triangle: bottom left, bottom right, top left, top right.
//
// For a shader compiled to SIMD, `count` is a whole number of vectors and every row is aligned.
// Unused lanes hold some real vertex's values, so a shader needs no mask.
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
    void (*geometry)(const Packet&) = nullptr;
};

}  // namespace detail

// Receives one GLSL uniform: its name, and its value as tightly packed floats, a matrix column by
// column. An array is given whole, under the name without brackets.
using SetUniform = std::function<void(std::string_view name, std::span<const float> value)>;

// A C++ shader's two stages written in GLSL 3.30, for OpenGL. The vertex shader may declare the
// inputs `position`, `normal`, `color`, `texcoord`, `tangent` and `texcoord1`.
struct Glsl {
    std::string vertex;
    std::string fragment;
    std::string geometry{};  // Only a GlslShader can have one.
};

namespace detail {

// Receives a value that a C++ shader has computed, and the number of the line that computed it.
using NoteValue =
    std::function<void(std::string_view name, std::span<const float> value, int line)>;

// A shader's code, without the values of its uniforms. Draws share a Program, and renderers use its
// address as the key of their caches.
struct Program {
    int inputCount = vertexInputCount;  // The vertex shader reads only this many input rows.
    std::vector<VertexInput> inputs{};  // This is empty if the rows are those of a Vertex.
    std::optional<GeometryLayout> geometry{};

    int varyingCount = 0;
    // The varyings from this one up to the flat ones are interpolated at the centroid.
    int firstCentroidVarying = maxVaryings;
    // Varyings from this one on are flat, which means that they are not interpolated. It is a
    // multiple of four.
    int firstFlatVarying = maxVaryings;
    // The varyings into which the pipeline writes gl_PrimitiveID and gl_PointCoord, or -1.
    int triangleNumberVarying = -1;
    std::array<int, 2> pointCoordVaryings{-1, -1};
    bool writesPointSize = false;
    int clipDistanceCount = 0;

    // Bit i is set if the fragment shader gives colour i. It leaves other colour targets unchanged.
    unsigned colorsWritten = 1;
    bool hasSecondColor = false;  // for dual-source blending
    // Each colour's type is Float, Int or Uint.
    std::array<FormatInfo::Number, maxColorTargets> colorTypes{FormatInfo::Number::Float};

    // Whether the fragment shader reads an input that follows the varyings, such as gl_FragCoord.
    bool readsPixel = false;
    bool takesDerivatives = false;
    bool discards = false;
    bool writesDepth = false;
    bool vertexMayNotEnd = false, geometryMayNotEnd = false, fragmentMayNotEnd = false;

    std::function<Stages(InstructionSet)> stagesFor{};

    // These two are null if the program reads no texture. shader_samplers.h says what they do.
    std::span<const Sampler> (*samplersIn)(const void* uniforms) = nullptr;
    std::span<Sampler> (*copyUniforms)(const void* uniforms, std::shared_ptr<void>& copy) = nullptr;

    // Each returns the error that reports an endless loop at the given line. They are set if any
    // shader may loop forever.
    std::function<Error(int line)> endlessVertexLoop{}, endlessGeometryLoop{},
        endlessFragmentLoop{};
    // Returns an error that points at the declaration of a colour output, if the shader is GLSL.
    std::function<Error(int target, std::string_view problem)> colorError{};

    // These three are for the OpenGL renderer. A C++ shader sets its own uniforms through
    // setGlslUniforms. The uniforms of a GLSL shader are a glsl::Bindings.
    std::optional<Glsl> glsl{};
    void (*setGlslUniforms)(const void* uniforms, const SetUniform&) = nullptr;
    std::shared_ptr<const glsl::Linked> linked{};

    // Runs a C++ fragment shader again and reports each value that it computes, for `litness
    // explain`. Only the built-in Lambert shader has this.
    void (*traceFragment)(const void* uniforms, const float* varyings, const NoteValue&) = nullptr;

    // Returns whether the fragment shader must run before we can know if a fragment is visible.
    bool decidesVisibility() const { return discards || writesDepth; }

    // Returns how many of a Vertex's floats the vertex shader needs, from the first on.
    int vertexFloatsRead() const {
        return inputs.empty()
                   ? inputCount
                   : std::max(std::ranges::max_element(inputs, {}, &VertexInput::standardRow)
                                      ->standardRow +
                                  1,
                              0);
    }
    // Returns how many colours have rows, whether or not all of them are written.
    int colorCount() const {
        return hasSecondColor ? 2 : static_cast<int>(std::bit_width(colorsWritten | 1));
    }
    bool hasCentroidVaryings() const {
        return firstCentroidVarying < std::min(varyingCount, firstFlatVarying);
    }
    int pointSizeOutput() const { return firstVaryingOutput + varyingCount; }
    int clipDistanceOutput() const { return pointSizeOutput() + 1; }
};

}  // namespace detail

// A vertex and a fragment shader with the values of their uniforms. Get one from a GlslShader,
// makeShader() or lambertShader(). Copies are cheap.
struct Shader {
    std::shared_ptr<const detail::Program> program{};
    std::shared_ptr<const void> uniforms{};

    // An optional promise that the vertex shader's clip position is this matrix times the vertex's
    // position. It lets the fast renderer cull parts of a mesh without running the shader.
    std::optional<glm::mat4> modelToClip{};
};

}  // namespace raster
