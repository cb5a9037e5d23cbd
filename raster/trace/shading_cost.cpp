#include "raster/trace/shading_cost.h"

#include "raster/glsl/ir/operators.h"
#include "raster/glsl/ir/rewriter.h"

namespace raster::trace {

glsl::Linked countingInstructions(glsl::Linked linked) {
    using namespace glsl;
    const Code& code = linked.fragment.code;
    Rewriter rewriter(code);
    Builder& builder = rewriter.builder;

    // The count and the masks are kept in each lane's memory, so that loops need not carry them.
    const int countWord = code.arrayWords;
    int depth = 0, deepest = 0, pending = 0;
    const auto load = [&](int word) {
        return builder.emit(Op::LoadArray, Type::Int, {builder.integer(word)});
    };
    const auto store = [&](int word, Value value) {
        builder.emit(Op::StoreArray, Type::None,
                     {builder.integer(word), value, builder.boolean(true)});
    };
    // A mask is stored as 1 in the live lanes, and as 0 in the others.
    const auto maskWord = [&] { return countWord + 1 + depth; };
    const auto settle = [&] {
        store(countWord, load(countWord) + load(maskWord()) * std::exchange(pending, 0));
    };
    store(countWord, builder.integer(0));
    store(maskWord(), builder.integer(1));

    for (Id id = 0; id < std::ssize(code.instructions); ++id) {
        const Instruction& instruction = code.instructions[id];
        const Op op = instruction.op;
        if (op >= Op::If) {
            settle();
            const Value outer = load(maskWord());
            depth += op == Op::If || op == Op::Loop ? 1 : op == Op::BreakUnlessAny ? 0 : -1;
            deepest = std::max(deepest, depth);
            if (op == Op::If || op == Op::BreakUnlessAny) {
                store(maskWord(), select(rewriter[instruction.operands[0]], outer, 0));
            } else if (op == Op::Loop) {
                store(maskWord(), outer);
            }
        }
        pending += id >= code.invariantCount && op < Op::Variable && op != Op::Reinterpret ? 1 : 0;
        rewriter.copy(id);
    }
    settle();
    const Value bits = reinterpret(signedToFloat(load(countWord)), Type::Int);
    for (int channel = 0; channel < 4; ++channel) {
        builder.emit(Op::Output, Type::None,
                     {signedToFloat(unsignedShiftRight(bits, 8 * channel) & 0xff) / 255}, channel);
    }
    linked.fragment.code = rewriter.result();
    linked.fragment.code.arrayWords += 2 + deepest;
    return linked;
}

}  // namespace raster::trace
