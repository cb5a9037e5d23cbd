// What the lowering of the three stages shares: reading and writing the rows of a packet.
#pragma once

#include "raster/glsl/lower/machine.h"
#include "raster/glsl/lower/varyings.h"

namespace raster::glsl {

// Until it is known which inputs are used, each has a temporary row number, starting from this one.
inline constexpr int firstUnplacedRow = 1000;

Value inputRow(Builder& builder, int row, Type type = Type::Float);
void outputRow(int row, Value value);
void outputOutcome(int row, const Machine& machine);

// Returns the instructions that read a temporary row.
std::vector<Instruction*> unplacedInputsOf(Code& code);

// Returns the current value of an output, which may be a member of gl_PerVertex. The result is
// empty if the shader has no such output.
Values outputValuesOf(std::string_view name, const Module& module, const Machine& machine);

// Returns the rows of one vertex as they now stand: its position and its varyings and, from the
// last stage before the rasterizer, its point size and its clip distances.
Values vertexRowsOf(const Module& module, const Machine& machine, Builder& builder,
                    const std::vector<Varying>& varyings, bool isLast, Listener& listener);

}  // namespace raster::glsl
