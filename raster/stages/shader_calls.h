// Runs a draw's shaders for one primitive or one fragment. A GPU runs these two programmable stages
// on its shader cores. A vertex shader turns a mesh's vertex into a position in clip space and some
// varyings, and a fragment shader turns the interpolated varyings into a colour.
// shaders/lambert-inl.h has one of each.
#pragma once

#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "raster/frame.h"
#include "raster/stages/shaded_vertex.h"

namespace raster {

struct FragmentInputs {
    Varyings varyings;
    glm::vec4 fragCoord;  // the pixel's centre, the depth, and 1/w
    bool isFrontFacing;
};

struct ShadedFragment {
    // There is a colour for each target. An integer's bits are held in a float.
    std::array<glm::vec4, maxColorTargets> colors;
    float depth;
    bool isDiscarded;
    int endlessLoopLine;  // 0 if the shader ended
};

// Fetches the vertices of one of the draw's primitives, and runs the vertex shader on each. Returns
// that one primitive or, if there is a geometry shader, all that it makes of it. `shader` takes the
// place of the draw's own. Throws Error if a shader never ends.
std::vector<ShadedTriangle> shadePrimitive(const DrawCall& draw, const Shader& shader,
                                           std::size_t index);

// Runs the fragment shader, and returns its result for `fragments[index]`. A shader that takes
// derivatives needs all four fragments of a 2×2 quad, and any other needs just the one.
ShadedFragment shadeFragment(const Shader& shader, std::span<const FragmentInputs> fragments,
                             int index, Size imageSize);

// storeInputs() writes one lane of a packet's inputs, and loadOutputs() reads one lane of its
// outputs. `lane` points into the first row. `depth` is the interpolated depth, which is used
// unless the shader writes its own.
void storeInputs(const FragmentInputs& fragment, Size imageSize, float* lane, int stride);
ShadedFragment loadOutputs(const detail::Program& program, float depth, const float* lane,
                           int stride);

}  // namespace raster
