// Translates Code into LLVM's assembly language, as a function that takes a detail::Packet.
#pragma once

#include <string>

#include "raster/glsl/ir/code.h"
#include "raster/instruction_set.h"
#include "raster/program.h"

namespace raster::glsl {

// The machine code calls this in place of finishing a packet, if its lanes' shared budget of loop
// iterations is used up (see optimize/loop_budget.cpp).
struct Retry {
    void (*run)(void* context, const detail::Packet& packet) = nullptr;
    void* context = nullptr;
};

// `code` must outlive the machine code. If `retry` is empty, each lane counts its own iterations.
std::string llvmTextOf(const Code& code, std::string_view name, InstructionSet set, Retry retry);

}  // namespace raster::glsl
