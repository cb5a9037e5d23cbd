// Emits the instructions that read a stage's inputs, and gathers a vertex's outputs.

#include "raster/glsl/lower/stage_rows.h"

#include <fmt/core.h>

#include "raster/glsl/ir/operators.h"
#include "raster/glsl/lower/stages.h"

namespace raster::glsl {
namespace {

const DataType::Member* builtInMemberOf(const Module& module, std::string_view name) {
    const Variable* block = module.outputNamed("gl_PerVertex");
    if (block == nullptr) {
        return nullptr;
    }
    const auto found = std::ranges::find(block->type->members, name, &DataType::Member::name);
    return found != block->type->members.end() ? &*found : nullptr;
}

}  // namespace

Value inputRow(Builder& builder, int row, Type type) {
    return builder.emit(Op::Input, type, {}, row);
}

void outputRow(int row, Value value) {
    value.builder->emit(Op::Output, Type::None, {value}, row);
}

void outputOutcome(int row, const Machine& machine) {
    const Value line = signedToFloat(machine.endlessLoopLine());
    const Value outcome =
        select(line > 0, line, select(machine.isDiscarded(), detail::discardedOutcome, 0));
    if (!outcome.isNever()) {
        outputRow(row, outcome);
    }
}

std::vector<Instruction*> unplacedInputsOf(Code& code) {
    std::vector<Instruction*> inputs;
    for (Instruction& instruction : code.instructions) {
        if (instruction.op == Op::Input && instruction.literal >= firstUnplacedRow) {
            inputs.push_back(&instruction);
        }
    }
    return inputs;
}

bool writesPointSize(const Module& module) {
    return module.outputMembersUsed.contains("gl_PointSize");
}

int clipDistanceCountOf(const Module& module) {
    return module.outputMembersUsed.contains("gl_ClipDistance")
               ? std::min(builtInMemberOf(module, "gl_ClipDistance")->type->size, maxClipDistances)
               : 0;
}

Values outputValuesOf(std::string_view name, const Module& module, const Machine& machine) {
    if (const DataType::Member* member = builtInMemberOf(module, name)) {
        const Values all = machine.load(*module.outputNamed("gl_PerVertex"));
        return {all.begin() + member->offset, all.begin() + member->offset + member->type->size};
    }
    const Variable* variable = module.outputNamed(std::string(name));
    return variable != nullptr ? machine.load(*variable) : Values();
}

Values vertexRowsOf(const Module& module, const Machine& machine, Builder& builder,
                    const std::vector<Varying>& varyings, bool isLast, Listener& listener) {
    const auto scalarOf = [&](std::string_view name, std::size_t scalar) {
        const Values values = outputValuesOf(name, module, machine);
        return scalar < values.size() ? values[scalar] : builder.number(0);
    };
    Values rows;
    for (int i = 0; i < 4; ++i) {
        rows.push_back(scalarOf("gl_Position", i));
    }
    if (isLast) {
        listener.finishVertex(rows);
    }
    const Value w = rows[3];
    for (const Varying& varying : varyings) {
        const Value value = varying.variable == Listener::sharedVarying ? listener.send(builder)
                            : varying.variable == Varying::clipW
                                ? w
                                : scalarOf(varying.variable, varying.scalar);
        rows.push_back(varying.interpolation == Interpolation::NoPerspective ? value * w : value);
    }
    if (isLast && (writesPointSize(module) || clipDistanceCountOf(module) > 0)) {
        rows.push_back(scalarOf("gl_PointSize", 0));
    }
    for (int i = 0; isLast && i < clipDistanceCountOf(module); ++i) {
        rows.push_back(scalarOf("gl_ClipDistance", i));
    }
    return rows;
}

}  // namespace raster::glsl
