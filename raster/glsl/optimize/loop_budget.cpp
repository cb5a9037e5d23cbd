// Each lane counts its loop iterations, so that an endless loop can be stopped. In a short loop
// that is a large share of the work. Here the lanes' counts are replaced by one count for the whole
// vector, which is at least as large as any of theirs, and is kept in an ordinary register.
//
// While that count is within the budget, so is every lane's. If it is ever used up, the JIT runs
// the packet again with code that counts exactly.
#include "raster/glsl/ir/rewriter.h"
#include "raster/glsl/optimize/optimize.h"

namespace raster::glsl {

Code withSharedLoopBudget(const Code& code) {
    if (!code.has(Op::OverBudget)) {
        return code;
    }
    const std::vector<Instruction>& all = code.instructions;
    Rewriter rewriter(code);
    const auto spend = [&](std::uint32_t iterations) {
        rewriter.builder.emit(Op::Spend, Type::None, {}, iterations);
    };
    for (Id id = 0; id < std::ssize(all); ++id) {
        if (all[id].op == Op::OverBudget) {
            rewriter[id] = rewriter.builder.boolean(false);
            continue;
        }
        // A counted loop pays for all its iterations before it starts.
        if (all[id].op == Op::Loop && all[id].operands[0] != noId) {
            spend(all[all[id].operands[0]].literal);
        } else if (all[id].op == Op::EndLoop && all[all[id].literal].operands[0] == noId) {
            spend(1);
        }
        rewriter.copy(id);
    }
    return rewriter.result();
}

}  // namespace raster::glsl
