// Lowers a geometry shader. Each lane may emit a different number of vertices, so EmitVertex()
// appends a vertex to the lane's own memory, and the end of the shader copies them all out.

#include <fmt/core.h>

#include "raster/glsl/ir/finish.h"
#include "raster/glsl/ir/operators.h"
#include "raster/glsl/lower/stage_rows.h"
#include "raster/glsl/lower/stages.h"

namespace raster::glsl {
namespace {

using namespace detail;

// A temporary row stands for one scalar of one vertex.
constexpr int mostInputVertices = 6;

GeometryLayout geometryLayoutOf(const Module& module, const std::vector<Varying>& varyings) {
    const auto has = [&](spv::ExecutionMode mode) { return module.executionModes.contains(mode); };
    GeometryLayout layout;
    layout.input = has(spv::ExecutionModeInputPoints) ? Primitive::Point
                   : has(spv::ExecutionModeInputLines) || has(spv::ExecutionModeInputLinesAdjacency)
                       ? Primitive::Line
                       : Primitive::Triangle;
    const bool takesNeighbours = has(spv::ExecutionModeInputLinesAdjacency) ||
                                 has(spv::ExecutionModeInputTrianglesAdjacency);
    layout.inputVertices = static_cast<int>(layout.input) * (takesNeighbours ? 2 : 1);
    layout.output = has(spv::ExecutionModeOutputPoints)      ? Primitive::Point
                    : has(spv::ExecutionModeOutputLineStrip) ? Primitive::Line
                                                             : Primitive::Triangle;
    layout.maxVertices =
        static_cast<int>(module.executionModes.at(spv::ExecutionModeOutputVertices));
    layout.rowsPerVertex = firstVaryingOutput + static_cast<int>(varyings.size()) + 1 +
                           clipDistanceCountOf(module) + 2;

    const auto floats =
        firstVaryingOutput + std::ranges::count_if(varyings, [](const Varying& each) {
            return !each.variable.empty() && !each.variable.starts_with('#');
        });
    if (layout.maxVertices > maxGeometryVertices ||
        layout.maxVertices * floats > maxGeometryFloats) {
        throw Unsupported{
            1,
            fmt::format("the geometry shader may emit {} vertices of {} numbers; the limits are {} "
                        "vertices and {} numbers in all, so lower max_vertices",
                        layout.maxVertices, floats, maxGeometryVertices, maxGeometryFloats)};
    }
    return layout;
}

// An input is an array with an element for each vertex. gl_in's members are fetched by their names,
// because the two stages may lay that block out differently.
Values geometryInputOf(const Variable& variable, Builder& builder, std::vector<Varying>& declared) {
    if (variable.builtIn) {
        return {inputRow(builder, primitiveIdInput, Type::Int)};
    }
    const DataType& single = *variable.type->element;
    const auto first = static_cast<int>(declared.size());
    if (variable.linkName() == "gl_PerVertex") {
        for (const DataType::Member& member : single.members) {
            for (int i = 0; i < member.type->size; ++i) {
                declared.push_back({member.name, i});
            }
        }
    }
    for (int i = static_cast<int>(declared.size()) - first; i < single.size; ++i) {
        declared.push_back({variable.linkName(), i});
    }
    Values values;
    for (int i = 0; i < variable.type->size; ++i) {
        values.push_back(inputRow(
            builder,
            firstUnplacedRow + (first + i % single.size) * mostInputVertices + i / single.size,
            variable.type->typeAt(i)));
    }
    return values;
}

void placeGeometryInputs(GeometryStage& stage, const std::vector<Varying>& declared) {
    std::map<int, int> rowOf;
    for (Instruction* instruction : unplacedInputsOf(stage.code)) {
        const auto number = static_cast<int>(instruction->literal - firstUnplacedRow);
        const Varying& varying = declared[number / mostInputVertices];
        const bool isPosition = varying.variable == "gl_Position";
        const auto [entry, isNew] = rowOf.try_emplace(
            number / mostInputVertices,
            isPosition ? varying.scalar
                       : firstVaryingOutput + static_cast<int>(stage.varyings.size()));
        if (isNew && !isPosition) {
            stage.varyings.push_back(varying);
        }
        instruction->literal =
            firstVertexInput + number % mostInputVertices * vertexOutputCount + entry->second;
    }
    if (stage.varyings.size() > maxVaryings) {
        throw Unsupported{
            1,
            fmt::format("the geometry shader reads more than {} floats of each vertex; use fewer",
                        maxVaryings)};
    }
}

// Keeps the emitted vertices in the lane's memory.
class Emitter {
public:
    Emitter(Builder& builder, const GeometryLayout& layout)
        : builder_(builder), layout_(layout), first_(builder.addArray(vertexWords())) {
        builder.emit(Op::ClearArray, Type::None, {builder.integer(first_)}, vertexWords());
    }

    // A vertex beyond max_vertices is dropped.
    void emitVertex(Values rows, Value layer, Value mask, Value number, Value placeInStrip) const {
        const Value fits = mask & (number < layout_.maxVertices);
        rows.resize(layout_.rowsPerVertex - 2, builder_.number(0));
        rows.insert(rows.end(), {layer, placeInStrip});
        // The number is garbage in a lane that is not active, so it is clamped at both ends.
        const Value start =
            max(min(number, layout_.maxVertices - 1), 0) * layout_.rowsPerVertex + first_;
        for (int row = 0; row < layout_.rowsPerVertex; ++row) {
            builder_.emit(Op::StoreArray, Type::None,
                          {start + row, reinterpret(rows[row], Type::Int), fits});
        }
    }

    void copyOut(Value count) const {
        outputRow(emittedCountOutput, min(count, layout_.maxVertices));
        for (int word = 0; word < layout_.maxVertices * layout_.rowsPerVertex; ++word) {
            outputRow(firstEmittedOutput + word,
                      builder_.emit(Op::LoadArray, Type::Int, {builder_.integer(first_ + word)}));
        }
    }

private:
    int vertexWords() const { return std::max(layout_.maxVertices, 1) * layout_.rowsPerVertex; }

    Builder& builder_;
    const GeometryLayout& layout_;
    int first_;
};

}  // namespace

GeometryStage lowerGeometryStage(const Module& module, const UniformLayout& uniforms,
                                 const std::vector<Varying>& varyings, Listener& listener) {
    Builder builder;
    Machine machine(module, uniforms, builder, listener);
    const GeometryLayout layout = geometryLayoutOf(module, varyings);
    std::vector<Varying> declared;
    for (const Variable* variable : module.variablesIn(spv::StorageClassInput)) {
        machine.store(*variable, geometryInputOf(*variable, builder, declared));
    }

    const Emitter emitter(builder, layout);
    machine.onEmitVertex = [&](Value mask, Value number, Value placeInStrip) {
        const Values layer = outputValuesOf("gl_Layer", module, machine);
        emitter.emitVertex(
            vertexRowsOf(module, machine, builder, varyings, /*isLast=*/true, listener),
            layer.empty() ? builder.integer(0) : layer[0], mask, number, placeInStrip);
    };
    machine.runMain();

    emitter.copyOut(machine.emittedCount());
    outputOutcome(geometryOutcomeOutput, machine);
    GeometryStage stage{.code = finished(builder.code()), .layout = layout};
    placeGeometryInputs(stage, declared);
    stage.layout.rowsPerInputVertex = firstVaryingOutput + static_cast<int>(stage.varyings.size());
    return stage;
}

}  // namespace raster::glsl
