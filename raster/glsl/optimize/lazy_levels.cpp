// Each texture read computes a level of detail from its coordinates' derivatives, which takes about
// twenty instructions, and twice that for a cube map. A sampler without mipmaps ignores the result,
// and those of post-processing and shadow mapping have none. Samplers are set after a shader is
// compiled, so this moves that work behind a branch on the sampler's state.
#include <bit>

#include "raster/glsl/ir/rewriter.h"
#include "raster/glsl/optimize/optimize.h"
#include "raster/texture/unit.h"

namespace raster::glsl {
namespace {

// Returns, for each instruction, the Sample whose level of detail is its only use, or else noId.
// Only an instruction with no branch between it and that Sample has one.
std::vector<Id> readsServedBy(const Code& code) {
    const std::vector<Instruction>& all = code.instructions;
    std::vector<int> usesLeft(all.size());
    for (const Instruction& instruction : all) {
        for (const Id operand : instruction.operands) {
            if (operand != noId) {
                ++usesLeft[operand];
            }
        }
    }
    std::vector<Id> served(all.size(), noId);
    for (Id id = code.invariantCount, blockStart = id; id < std::ssize(all); ++id) {
        blockStart = all[id].op >= Op::If ? id : blockStart;
        if (all[id].op != Op::Sample ||
            std::bit_cast<TextureCall>(all[id].literal).kind != TextureCall::ByDerivatives) {
            continue;
        }
        std::vector<Id> released{all[id].operands[TextureRequest::Level]};
        for (std::size_t i = 0; i < released.size(); ++i) {
            const Id each = released[i];
            if (each >= blockStart && --usesLeft[each] == 0 && followsOperands(all[each].op)) {
                served[each] = id;
                released.insert(released.end(), all[each].operands.begin(),
                                all[each].operands.end());
            }
        }
        // Another read may use the same instructions, and must find their counts as they were.
        for (const Id each : released) {
            if (each >= blockStart) {
                ++usesLeft[each];
            }
        }
    }
    return served;
}

}  // namespace

Code withLazyLevels(const Code& code) try {
    if (!code.has(Op::Sample)) {
        return code;
    }
    const std::vector<Id> served = readsServedBy(code);
    std::vector<std::vector<Id>> waitingFor(served.size());
    Rewriter rewriter(code);
    Builder& builder = rewriter.builder;
    for (Id id = 0; id < std::ssize(served); ++id) {
        if (served[id] != noId) {
            waitingFor[served[id]].push_back(id);
            continue;
        }
        if (!waitingFor[id].empty()) {
            const unsigned sampler =
                std::bit_cast<TextureCall>(code.instructions[id].literal).sampler;
            builder.emit(Op::If, Type::None,
                         {builder.emit(Op::ReadsLevel, Type::Bool, {}, sampler)});
            for (const Id each : waitingFor[id]) {
                rewriter.copy(each);
            }
            builder.emit(Op::EndIf, Type::None);
        }
        rewriter.copy(id);
    }
    return rewriter.result();
} catch (const TooLarge&) {
    return code;
}

}  // namespace raster::glsl
