// After a branch, Selects merge the two sides' variables. They take care to leave the inactive
// lanes as they were, because a derivative may read such a lane. That costs an extra Select for
// each side, and makes a variable depend on the mask even if it is the same in all the active
// lanes.
//
// So lowering gives each of those Selects a fourth operand: a simpler condition that is right for
// the active lanes alone. It is used here wherever no derivative depends on the result.
#include "raster/glsl/ir/rewriter.h"
#include "raster/glsl/optimize/optimize.h"

namespace raster::glsl {

Code withLeanMerges(const Code& code) {
    // An array cannot carry the value of an inactive lane, since its stores are masked.
    const std::vector<bool> feeds =
        neededFor([](Op op) { return op == Op::Neighbour; }, code.instructions);
    Rewriter rewriter(code);
    for (Id id = 0; id < std::ssize(code.instructions); ++id) {
        Instruction instruction = code.instructions[id];
        if (auto& operands = instruction.operands;
            instruction.op == Op::Select && operands[3] != noId) {
            operands = {operands[feeds[id] ? 0 : 3], operands[1], operands[2], noId, noId};
        }
        rewriter.copyAs(id, instruction);
    }
    return rewriter.result();
}

}  // namespace raster::glsl
