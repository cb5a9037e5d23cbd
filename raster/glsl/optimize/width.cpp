// A shader is mostly one chain of results, each of which waits for the last. Running several
// vectors side by side keeps the CPU busy, as several warps keep a GPU busy. But more lanes must
// then wait for the slowest, and the code takes longer to compile.
#include <algorithm>

#include "raster/glsl/ir/finish.h"
#include "raster/glsl/optimize/optimize.h"

namespace raster::glsl {
namespace {

// Returns how deeply loops are nested that lanes leave at different times. Two of them are the
// mark of a path tracer, whose neighbouring lanes have little in common.
int depthOfDivergentLoops(const Code& code, const std::vector<bool>& isSame) {
    struct OpenLoop {
        bool diverges = false;
        int innerDepth = 0;
    };
    std::vector<OpenLoop> open(1);
    for (const Instruction& instruction : code.instructions) {
        if (instruction.op == Op::Loop) {
            open.emplace_back();
        } else if (instruction.op == Op::BreakUnlessAny) {
            // A mask that the loop only reads is the one with which it was entered.
            const Id mask = instruction.operands[0];
            open.back().diverges |= !isSame[mask] && code.instructions[mask].op != Op::Read;
        } else if (instruction.op == Op::EndLoop) {
            const int depth = open.back().innerDepth + (open.back().diverges ? 1 : 0);
            open.pop_back();
            open.back().innerDepth = std::max(open.back().innerDepth, depth);
        }
    }
    return open.back().innerDepth;
}

}  // namespace

int vectorLanesOf(InstructionSet set) {
    return set == InstructionSet::Avx512 ? 16 : set == InstructionSet::Avx2 ? 8 : 4;
}

int lanesRunTogether(const Code& optimizedCode, InstructionSet set) {
    const std::vector<bool> isSame = sameInEveryLane(optimizedCode);
    const auto size = std::ranges::count(isSame, false);
    const int vectorLanes = vectorLanesOf(set);
    int lanes = 4 * vectorLanes;
    if (size > 500) {
        const int vectors = size <= 2000 ? 4 : size <= 11000 ? 2 : 1;
        // A path tracer gains from a second vector only if AVX-512's 32 registers can hold both.
        const int most = depthOfDivergentLoops(optimizedCode, isSame) < 2 ? 4
                         : set == InstructionSet::Avx512 && size <= 4000  ? 2
                                                                          : 1;
        lanes = std::min(vectors, most) * vectorLanes;
    }
    // Each lane's arrays take space on the stack.
    constexpr int mostArrayWords = 1 << 18;
    while (lanes > vectorLanes && lanes * optimizedCode.arrayWords > mostArrayWords) {
        lanes /= 2;
    }
    return lanes;
}

}  // namespace raster::glsl
