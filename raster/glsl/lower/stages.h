// Lowers a whole shader, and connects its inputs and outputs to the rows of a packet (program.h).
#pragma once

#include <string>
#include <vector>

#include "raster/glsl/ir/code.h"
#include "raster/glsl/lower/listener.h"
#include "raster/glsl/lower/module.h"
#include "raster/glsl/lower/uniforms.h"
#include "raster/glsl/lower/varyings.h"

namespace raster::glsl {

// The floats of a Vertex that feed one input of a vertex shader. If the input has more components
// than that, the rest come from (0, 0, 0, 1).
struct Attribute {
    int firstRow = 0, floats = 0;
};

// Each may throw TooLarge or Unsupported. The stages are lowered from the last to the first, so
// that only the varyings that are really used are computed and interpolated. `varyings` are those
// of the next stage, and `isLast` says whether that is the fragment shader.
FragmentStage lowerFragmentStage(const Module& module, const UniformLayout& uniforms,
                                 const std::vector<ColorOutput>& outputs, Listener& listener);
GeometryStage lowerGeometryStage(const Module& module, const UniformLayout& uniforms,
                                 const std::vector<Varying>& varyings, Listener& listener);
VertexStage lowerVertexStage(const Module& module, const UniformLayout& uniforms,
                             const std::map<std::string, Attribute>& attributes,
                             const std::vector<Varying>& varyings, bool isLast, Listener& listener);

// Returns a bit for each element of an output that the shader writes. An output that is not an
// array counts as one element.
unsigned elementsWritten(const Module& module, const Variable& output);

// These say which of the optional built-in outputs a vertex or geometry shader has.
bool writesPointSize(const Module& module);
int clipDistanceCountOf(const Module& module);

}  // namespace raster::glsl
