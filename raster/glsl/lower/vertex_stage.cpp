// Loads a vertex shader's inputs, runs its main() in a Machine, and stores its outputs.

#include <fmt/core.h>

#include "raster/glsl/front/source.h"
#include "raster/glsl/ir/finish.h"
#include "raster/glsl/lower/stage_rows.h"
#include "raster/glsl/lower/stages.h"

namespace raster::glsl {
namespace {

using detail::VertexInput;

// Each element of an array is an attribute of its own, as in OpenGL.
VertexInput vertexInputAt(const Variable& variable, int scalar, Attribute attribute) {
    if (variable.builtIn) {
        return {.isInteger = true,
                .standardRow = variable.builtIn == spv::BuiltInVertexId ? detail::idInput
                                                                        : VertexInput::instanceId};
    }
    const bool isArray = variable.type->kind == DataType::Kind::Array;
    const DataType& single = isArray ? *variable.type->element : *variable.type;
    const int rows = single.kind == DataType::Kind::Matrix ? single.element->size : single.size;
    return {.name = asWritten(variable.name) +
                    (isArray ? fmt::format("[{}]", scalar / single.size) : ""),
            .column = scalar % single.size / rows,
            .component = scalar % rows,
            .isInteger = single.typeAt(0) == Type::Int,
            .standardRow =
                scalar < attribute.floats ? attribute.firstRow + scalar : VertexInput::noRow};
}

// Gives each input that is used its final row. Those that a Vertex feeds come first and in its
// order, so that the fast renderer can often use a mesh's rows without copying them.
void placeVertexInputs(VertexStage& stage, const std::vector<VertexInput>& declared) {
    std::vector<Instruction*> used = unplacedInputsOf(stage.code);
    std::ranges::stable_sort(used, {}, [&](const Instruction* instruction) {
        return static_cast<unsigned>(declared[instruction->literal - firstUnplacedRow].standardRow);
    });
    if (used.size() > detail::maxVertexInputs) {
        throw Unsupported{1,
                          "the vertex shader reads more than 64 numbers of attributes; use fewer"};
    }
    for (Instruction* instruction : used) {
        stage.inputs.push_back(declared[instruction->literal - firstUnplacedRow]);
        instruction->literal = stage.inputs.size() - 1;
    }
}

}  // namespace

VertexStage lowerVertexStage(const Module& module, const UniformLayout& uniforms,
                             const std::map<std::string, Attribute>& attributes,
                             const std::vector<Varying>& varyings, bool isLast,
                             Listener& listener) {
    Builder builder;
    Machine machine(module, uniforms, builder, listener);
    std::vector<VertexInput> declared;
    for (const Variable* variable : module.variablesIn(spv::StorageClassInput)) {
        const auto found = attributes.find(variable->name);
        Values values;
        for (int i = 0; i < variable->type->size; ++i) {
            values.push_back(inputRow(builder, firstUnplacedRow + static_cast<int>(declared.size()),
                                      variable->type->typeAt(i)));
            declared.push_back(vertexInputAt(
                *variable, i, found != attributes.end() ? found->second : Attribute{}));
        }
        machine.store(*variable, values);
    }

    machine.runMain();

    if (const Variable* builtIns = module.outputNamed("gl_PerVertex");
        builtIns != nullptr && isLast) {
        machine.noteEnd(*builtIns);
    }
    const Values rows = vertexRowsOf(module, machine, builder, varyings, isLast, listener);
    for (int row = 0; row < std::ssize(rows); ++row) {
        outputRow(row, rows[row]);
    }
    outputOutcome(detail::vertexOutcomeOutput, machine);
    VertexStage stage{.code = finished(builder.code())};
    placeVertexInputs(stage, declared);
    return stage;
}

}  // namespace raster::glsl
