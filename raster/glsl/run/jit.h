// The just-in-time (JIT) compiler, which turns Code into machine code as a GPU's driver does. The
// fast renderer uses it, and it gives the same bytes as the interpreter.
#pragma once

#include <memory>
#include <optional>

#include "raster/glsl/ir/code.h"
#include "raster/program.h"

namespace raster::glsl {

struct MachineCode {
    detail::Stages stages;
    std::shared_ptr<void> owner;  // keeps the memory that holds the stages' code alive
};

// Returns whether Litness was built with LLVM.
bool hasJit();

// Returns nothing without LLVM, or for the portable instruction set. `geometry` may be null.
std::optional<MachineCode> compile(const Code& vertex, const Code* geometry, const Code& fragment,
                                   InstructionSet set);

}  // namespace raster::glsl
