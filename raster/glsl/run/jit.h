// Compiles Code to machine code while the program runs, as a GPU's driver does. It serves the fast
// renderer, and gives the interpreter's bytes.
#pragma once

#include <memory>
#include <optional>

#include "raster/glsl/ir/code.h"
#include "raster/program.h"

namespace raster::glsl {

struct MachineCode {
    detail::Stages stages;
    std::shared_ptr<void> owner;  // of the memory that they lie in
};

// Whether Litness was built with LLVM.
bool hasJit();

// LLVM already takes several seconds for fewer.
inline constexpr std::size_t maxInstructionsToCompile = 50'000;

// Nothing without LLVM, for the portable instruction set, or for more instructions than that.
std::optional<MachineCode> compile(const Code& vertex, const Code& fragment, InstructionSet set);

}  // namespace raster::glsl
