// The optimizations that the JIT applies to Code. None of them changes a result, so the interpreter
// does without them, and tests hold the two to the same bytes. Each has a file that gives its
// reason, and docs/architecture.md says what each gains.
#pragma once

#include "raster/glsl/ir/code.h"
#include "raster/instruction_set.h"

namespace raster::glsl {

// Applies the next three functions, in their order. The interpreter can still run the result.
Code optimized(const Code& code, bool sharesLoopBudget);

Code withSharedLoopBudget(const Code& code);
Code withLeanMerges(const Code& code);
Code withBranchesChosen(const Code& code);

// The results of these two have instructions that only the JIT knows.
Code withLazyLevels(const Code& code);
Code withLoopMemos(const Code& code);

// Returns how many lanes are in one of the CPU's vectors, and how many the machine code should run
// together.
int vectorLanesOf(InstructionSet set);
int lanesRunTogether(const Code& optimizedCode, InstructionSet set);

}  // namespace raster::glsl
