// Loads a fragment shader's inputs, runs its main() in a Machine, and stores its outputs.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "raster/glsl/ir/finish.h"
#include "raster/glsl/ir/operators.h"
#include "raster/glsl/lower/stage_rows.h"
#include "raster/glsl/lower/stages.h"

namespace raster::glsl {
namespace {

using namespace detail;

Varying varyingAt(const Variable& variable, int scalar) {
    Varying varying{variable.linkName(), scalar, variable.interpolation, variable.isCentroid};
    const DataType& single =
        variable.type->kind == DataType::Kind::Array ? *variable.type->element : *variable.type;
    for (const DataType::Member& member : single.members) {
        if (const int within = scalar % single.size - member.offset;
            within >= 0 && within < member.type->size) {
            varying.interpolation = std::max(member.interpolation, variable.interpolation);
            varying.isCentroid = member.isCentroid || variable.isCentroid;
        }
    }
    return varying;
}

Values fragCoordOf(const Module& module, Builder& builder) {
    Values at;
    for (int i = 0; i < 4; ++i) {
        at.push_back(inputRow(builder, fragCoordInput + i));
    }
    if (module.executionModes.contains(spv::ExecutionModeOriginUpperLeft)) {
        at[1] = inputRow(builder, imageHeightInput) - at[1];
    }
    const double shift =
        module.executionModes.contains(spv::ExecutionModePixelCenterInteger) ? 0.5 : 0;
    return {at[0] - shift, at[1] - shift, at[2], at[3]};
}

// The first two varyings are always declared, but like any other they are dropped if unused.
enum { SharedRow = firstUnplacedRow, CentroidWRow };

Values fragmentInputOf(const Variable& variable, const Module& module, Builder& builder,
                       Listener& listener, std::vector<Varying>& varyings) {
    if (variable.builtIn == spv::BuiltInFragCoord) {
        const Values at = fragCoordOf(module, builder);
        return {at[0], at[1], listener.interpolated(at[2]), listener.interpolated(at[3])};
    }
    if (variable.builtIn == spv::BuiltInFrontFacing) {
        return {inputRow(builder, frontFacingInput) > 0};
    }
    Values values;
    for (int i = 0; i < variable.type->size; ++i) {
        const Type type = variable.type->typeAt(i);
        Varying varying = varyingAt(variable, i);
        varying.interpolation = type == Type::Float ? varying.interpolation : Interpolation::Flat;
        Value value = inputRow(builder, firstUnplacedRow + static_cast<int>(varyings.size()), type);
        varyings.push_back(varying);
        if (varying.interpolation != Interpolation::Flat) {
            value = listener.interpolated(value);
        }
        // The stage before has multiplied a noperspective varying by w. Dividing it by the
        // interpolated w undoes the perspective correction.
        if (varying.interpolation == Interpolation::NoPerspective) {
            value = varying.isCentroid ? value / inputRow(builder, CentroidWRow)
                                       : value * inputRow(builder, fragCoordInput + 3);
        }
        values.push_back(value);
    }
    return values;
}

// Gives each varying that is used its final row. The centroid ones follow the plain ones. The flat
// ones come last, and start at a multiple of four.
void placeVaryings(FragmentStage& stage, const std::vector<Varying>& declared) {
    enum Group { Plain, Centroid, Flat };
    std::array<std::vector<Instruction*>, 3> groups;
    for (Instruction* instruction : unplacedInputsOf(stage.code)) {
        const Varying& varying = declared[instruction->literal - firstUnplacedRow];
        groups[varying.interpolation == Interpolation::Flat ? Flat
               : varying.isCentroid                         ? Centroid
                                                            : Plain]
            .push_back(instruction);
    }
    const auto place = [&](Group group) {
        for (Instruction* instruction : groups[group]) {
            stage.varyings.push_back(declared[instruction->literal - firstUnplacedRow]);
            instruction->literal = stage.varyings.size() - 1;
        }
        return static_cast<int>(stage.varyings.size());
    };
    stage.firstCentroid = place(Plain);
    stage.firstFlat = place(Centroid);
    if (!groups[Flat].empty()) {
        stage.firstFlat = (stage.firstFlat + 3) / 4 * 4;
        stage.varyings.resize(stage.firstFlat);
    }
    stage.firstCentroid = groups[Centroid].empty() ? stage.firstFlat : stage.firstCentroid;
    if (place(Flat) > maxVaryings) {
        throw Unsupported{
            1, fmt::format("the fragment shader reads more than {} floats of inputs; use fewer",
                           maxVaryings)};
    }
}

// A channel that an output lacks is 0, or 1 if it is alpha.
Values withFourChannels(Values channels, Builder& builder) {
    while (channels.size() < 4) {
        const int value = channels.size() == 3 ? 1 : 0;
        channels.push_back(channels[0].type() == Type::Float
                               ? builder.number(static_cast<float>(value))
                               : builder.integer(value));
    }
    return channels;
}

// Colour 0 is written in any case.
void outputColors(const Module& module, Machine& machine, Builder& builder,
                  const std::vector<ColorOutput>& outputs, Listener& listener) {
    std::map<int, Values> colors{{0, Values(4, builder.number(0))}};
    for (const ColorOutput& output : outputs) {
        const Variable& variable = *module.outputNamed(output.name);
        const int size = variable.type->kind == DataType::Kind::Array ? variable.type->element->size
                                                                      : variable.type->size;
        const Values all = machine.load(variable);
        const unsigned written = elementsWritten(module, variable);
        for (int element = 0; element * size < std::ssize(all); ++element) {
            const int target = output.location + output.index + element;
            if ((written >> element & 1) == 0 && target != 0) {
                continue;
            }
            colors[target] = withFourChannels(
                {all.begin() + element * size, all.begin() + (element + 1) * size}, builder);
        }
        if (output.location + output.index == 0 || written != 0) {
            machine.noteEnd(variable);
        }
    }
    listener.finish(colors[0]);
    for (const auto& [target, channels] : colors) {
        for (int i = 0; i < 4; ++i) {
            outputRow(colorOutput(target) + i, channels[i]);
        }
    }
}

}  // namespace

// An index that is not a constant may name any element.
unsigned elementsWritten(const Module& module, const Variable& output) {
    const bool isArray = output.type->kind == DataType::Kind::Array;
    const unsigned all = isArray ? (1U << std::min(output.type->count, maxColorTargets)) - 1 : 1;
    std::map<SpirvId, unsigned> elementsOf;  // The keys are pointers.
    std::set<SpirvId> written;
    for (const auto& [id, block] : module.blocks) {
        for (const Statement& statement : block.body) {
            if (isArray && statement.op == spv::OpAccessChain &&
                statement.operands[0] == output.id) {
                const auto index = module.constants.find(statement.operands[1]);
                elementsOf[statement.result] =
                    index != module.constants.end() ? 1U << index->second[0] % 32 : all;
            }
            std::ranges::copy_if(
                module.writtenBy(statement), std::inserter(written, written.end()),
                [&](SpirvId pointer) { return module.rootOf(pointer) == output.id; });
        }
    }
    unsigned elements = 0;
    for (const SpirvId pointer : written) {
        elements |= elementsOf.contains(pointer) ? elementsOf[pointer] : all;
    }
    return elements & all;
}

FragmentStage lowerFragmentStage(const Module& module, const UniformLayout& uniforms,
                                 const std::vector<ColorOutput>& outputs, Listener& listener) {
    Builder builder;
    Machine machine(module, uniforms, builder, listener);
    std::vector<Varying> declared{{std::string(Listener::sharedVarying), 0, Interpolation::Flat},
                                  {.variable = std::string(Varying::clipW), .isCentroid = true}};
    listener.receive(inputRow(builder, SharedRow, Type::Int));
    for (const Variable* variable : module.variablesIn(spv::StorageClassInput)) {
        machine.store(*variable, fragmentInputOf(*variable, module, builder, listener, declared));
    }
    const Variable* depth = module.outputNamed("gl_FragDepth");
    const bool writesDepth = depth != nullptr && depth->writeCount > 0;
    if (writesDepth) {
        machine.store(*depth, {inputRow(builder, fragCoordInput + 2)});
    }

    machine.runMain();

    outputColors(module, machine, builder, outputs, listener);
    // A shader that never ends has not set its depth, so the interpolated depth is used.
    if (writesDepth) {
        outputRow(depthOutput,
                  select(machine.endlessLoopLine() > 0, inputRow(builder, fragCoordInput + 2),
                         min(max(machine.load(*depth)[0], 0), 1)));
    }
    outputOutcome(fragmentOutcomeOutput, machine);

    FragmentStage stage{.code = finished(builder.code()),
                        .discards = !machine.isDiscarded().isNever(),
                        .writesDepth = writesDepth};
    placeVaryings(stage, declared);
    return stage;
}

}  // namespace raster::glsl
