// Takes the place of jit.cpp when the project is built with -DLITNESS_JIT=OFF.
#include "raster/glsl/run/jit.h"

namespace raster::glsl {

bool hasJit() {
    return false;
}

std::optional<MachineCode> compile(const Code& /*vertex*/, const Code* /*geometry*/,
                                   const Code& /*fragment*/, InstructionSet /*set*/) {
    return std::nullopt;
}

}  // namespace raster::glsl
