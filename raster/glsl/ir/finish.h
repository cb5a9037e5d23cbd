// The optimizations that are applied to Code after it is built and before it is run.
#pragma once

#include "raster/glsl/ir/code.h"

namespace raster::glsl {

// Removes dead code, moves the instructions that depend only on uniforms to the front, and fills in
// the jump targets.
Code finished(const Code& code);

// Returns, for each instruction, whether all lanes are sure to hold the same value, as they do for
// a loop's counter. GPU compilers call this uniformity analysis.
std::vector<bool> sameInEveryLane(const Code& code);

// Returns, for each instruction, whether it is of a wanted kind or its result may reach one that
// is. A result is followed through Variables, but not through arrays.
std::vector<bool> neededFor(bool (*isWanted)(Op), const std::vector<Instruction>& instructions);

// Returns whether lanes that have the same operands are sure to get the same result.
bool followsOperands(Op op);

// Sets the target of each jump, from the nesting of the Ifs and the Loops.
void linkJumps(std::vector<Instruction>& instructions);

}  // namespace raster::glsl
