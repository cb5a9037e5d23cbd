// Lowers the statements within a block. It handles variables and composite values itself, and
// passes operators, built-in functions and texture reads to the other files.
#include <fmt/core.h>
#include <spirv/unified1/GLSL.std.450.h>

#include "raster/glsl/ir/operators.h"
#include "raster/glsl/lower/builtins.h"
#include "raster/glsl/lower/expressions.h"
#include "raster/glsl/lower/machine.h"
#include "raster/glsl/lower/sampling.h"

namespace raster::glsl {
namespace {

// Inlining can make a short shader exponentially long. This limit applies even if it all folds away
// and emits no instruction.
constexpr int maxStatementsRun = 2'000'000;

int offsetOf(const DataType* type, std::span<const Word> path) {
    int offset = 0;
    for (const Word index : path) {
        offset += type->partOffset(static_cast<int>(index));
        type = &type->partType(static_cast<int>(index));
    }
    return offset;
}

Values joined(const std::vector<Values>& parts) {
    Values all;
    for (const Values& part : parts) {
        all.insert(all.end(), part.begin(), part.end());
    }
    return all;
}

}  // namespace

void Machine::run(const Statement& statement) {
    if (++statementsRun_ > maxStatementsRun) {
        throw TooLarge();
    }
    builder_.setLine(statement.line);
    const std::span<const Word> operands = statement.operands;
    if (statement.op == spv::OpVariable) {
        pointers_[statement.result] =
            memory_.declare(module_.variables.at(statement.result), lanes_);
    } else if (statement.op == spv::OpAccessChain) {
        Pointer pointer = pointers_[operands[0]];
        for (const SpirvId index : operands.subspan(1)) {
            pointer = pointer.part(valueOf(index)[0]);
        }
        pointers_[statement.result] = pointer;
    } else if (statement.op == spv::OpStore) {
        memory_.store(pointers_[operands[0]], valueOf(operands[1]), lanes_);
    } else if (statement.op == spv::OpEmitVertex) {
        return emitVertex();
    } else if (statement.op == spv::OpEndPrimitive) {
        lanes_.slots[EmittedInStrip] = builder_.integer(0);
        return;
    } else {
        values_[statement.result] = valueOf(statement);
    }
    noteStatement(statement);
}

Values Machine::valueOf(const Statement& statement) {
    const std::span<const Word> operands = statement.operands;
    switch (statement.op) {
        case spv::OpLoad:
            return memory_.load(pointers_[operands[0]], lanes_);
        case spv::OpPhi:
            return memory_.load(pointers_[statement.result], lanes_);
        case spv::OpFunctionCall:
            return call(operands[0], operands.subspan(1));
        case spv::OpExtInst:
            return builtInFunction(statement);
        case spv::OpCompositeConstruct:
        case spv::OpCopyObject:
        case spv::OpImage:
            return joined(valuesOf(operands));
        case spv::OpCompositeExtract: {
            const Values whole = valueOf(operands[0]);
            const auto first =
                whole.begin() + offsetOf(module_.typeOf[operands[0]], operands.subspan(1));
            return {first, first + statement.type->size};
        }
        case spv::OpCompositeInsert: {
            Values whole = valueOf(operands[1]);
            std::ranges::copy(valueOf(operands[0]),
                              whole.begin() + offsetOf(statement.type, operands.subspan(2)));
            return whole;
        }
        case spv::OpVectorShuffle: {
            const Values both = joined(valuesOf(operands.first(2)));
            Values picked;
            for (const Word index : operands.subspan(2)) {
                picked.push_back(both[index]);
            }
            return picked;
        }
        default:
            break;
    }
    if (statement.op >= spv::OpImageSampleImplicitLod && statement.op <= spv::OpImageQuerySize) {
        return textureFunction(statement, uniforms_, rewriter_,
                               [&](SpirvId id) { return valueOf(id); });
    }
    return operatorResult(statement);
}

Values Machine::operatorResult(const Statement& statement) {
    const auto lower = [&](const std::vector<Values>& operands) {
        if (std::optional<Values> result = operation(statement.op, *statement.type, operands)) {
            return *result;
        }
        throw Unsupported{statement.line,
                          fmt::format("this needs more than GLSL 3.30 (SPIR-V operation {})",
                                      static_cast<int>(statement.op))};
    };
    return rewriter_.compute({statement.op, GLSLstd450Bad, valuesOf(statement.operands), lower});
}

Values Machine::builtInFunction(const Statement& statement) {
    const auto function = static_cast<GLSLstd450>(statement.operands[1]);
    const std::vector<Values> arguments = valuesOf(statement.operands.subspan(2));
    if (function == GLSLstd450Modf || function == GLSLstd450ModfStruct) {
        const Values whole = *builtIn(GLSLstd450Trunc, {arguments[0]});
        Values fraction = *operation(spv::OpFSub, *statement.type, {arguments[0], whole});
        if (function == GLSLstd450ModfStruct) {  // Newer versions of glslang emit this form.
            return joined({fraction, whole});
        }
        memory_.store(pointers_[statement.operands[3]], whole, lanes_);
        return fraction;
    }
    const auto lower = [&](const std::vector<Values>& operands) {
        if (std::optional<Values> result = builtIn(function, operands)) {
            return *result;
        }
        throw Unsupported{statement.line, "this built-in function needs more than GLSL 3.30"};
    };
    return rewriter_.compute({statement.op, function, arguments, lower});
}

// The counts are slots, so they are constants in a shader that emits without branching. Its
// vertices then go to fixed places.
void Machine::emitVertex() {
    Values& slots = lanes_.slots;
    onEmitVertex(lanes_.mask, slots[Emitted], slots[EmittedInStrip]);
    slots[Emitted] = slots[Emitted] + 1;
    slots[EmittedInStrip] = slots[EmittedInStrip] + 1;
}

Values Machine::valueOf(SpirvId id) const {
    const auto constant = module_.constants.find(id);
    return constant != module_.constants.end()
               ? memory_.constantOf(*module_.typeOf[id], constant->second)
               : values_[id];
}

std::vector<Values> Machine::valuesOf(std::span<const Word> ids) const {
    std::vector<Values> values;
    for (const SpirvId id : ids) {
        values.push_back(valueOf(id));
    }
    return values;
}

}  // namespace raster::glsl
