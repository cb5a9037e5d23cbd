// Finds what a linked program needs from the pipeline, and chooses between the JIT and the
// interpreter.

#include "raster/glsl/program.h"

#include <algorithm>
#include <mutex>

#include "raster/glsl/link.h"
#include "raster/glsl/lower/stages.h"
#include "raster/glsl/run/bindings.h"
#include "raster/glsl/run/interpreter.h"
#include "raster/glsl/run/jit.h"

namespace raster::glsl {
namespace {

template <Stage Stage>
void interpretStage(const detail::Packet& packet) {
    const Linked& linked = *static_cast<const Bindings*>(packet.uniforms)->program;
    interpret(linked.codeOf(Stage), packet);
}

// Compiles the program for an instruction set when a renderer first asks for that set.
class StageCache {
public:
    detail::Stages stagesFor(const Linked& linked, InstructionSet set) {
        Entry& entry = entries_.at(static_cast<std::size_t>(set));
        std::call_once(entry.compiled, [&] {
            entry.code =
                compile(linked.vertex.code, linked.geometry ? &linked.geometry->code : nullptr,
                        linked.fragment.code, set);
        });
        return entry.code
                   ? entry.code->stages
                   : detail::Stages{interpretStage<Stage::Vertex>, interpretStage<Stage::Fragment>,
                                    interpretStage<Stage::Geometry>};
    }

private:
    struct Entry {
        std::once_flag compiled;
        std::optional<MachineCode> code;
    };
    std::array<Entry, 4> entries_;
};

// Returns one more than the highest input row that the code reads.
int inputCountOf(const Code& code) {
    int count = 0;
    for (const Instruction& instruction : code.instructions) {
        count = instruction.op == Op::Input
                    ? std::max(count, static_cast<int>(instruction.literal) + 1)
                    : count;
    }
    return count;
}

bool mayNotEnd(const Code& code, std::uint32_t outcomeRow) {
    return code.has(Op::Loop) &&
           std::ranges::any_of(code.instructions, [&](const Instruction& instruction) {
               return instruction.op == Op::Output && instruction.literal == outcomeRow;
           });
}

// Returns the row of one of the fragment shader's varyings, or -1 if it does not read that.
int rowOfVarying(const FragmentStage& fragment, std::string_view name, int scalar) {
    const auto found = std::ranges::find_if(fragment.varyings, [&](const Varying& varying) {
        return varying.variable == name && varying.scalar == scalar;
    });
    return found != fragment.varyings.end() ? static_cast<int>(found - fragment.varyings.begin())
                                            : -1;
}

void describeStages(const Linked& linked, detail::Program& program) {
    const FragmentStage& fragment = linked.fragment;
    program.inputs = linked.vertex.inputs;
    program.inputCount = static_cast<int>(program.inputs.size());
    program.vertexMayNotEnd = mayNotEnd(linked.vertex.code, detail::vertexOutcomeOutput);
    if (linked.geometry) {
        program.geometry = linked.geometry->layout;
        program.geometryMayNotEnd = mayNotEnd(linked.geometry->code, detail::geometryOutcomeOutput);
    }
    program.writesPointSize = writesPointSize(linked.lastModule());
    program.clipDistanceCount = clipDistanceCountOf(linked.lastModule());

    program.varyingCount = static_cast<int>(fragment.varyings.size());
    program.firstCentroidVarying = fragment.firstCentroid;
    program.firstFlatVarying = fragment.firstFlat;
    // After a geometry shader, gl_PrimitiveID is whatever that shader has written.
    program.triangleNumberVarying =
        linked.geometry ? -1 : rowOfVarying(fragment, "gl_PrimitiveID", 0);
    program.pointCoordVaryings = {rowOfVarying(fragment, "gl_PointCoord", 0),
                                  rowOfVarying(fragment, "gl_PointCoord", 1)};

    for (const auto& [target, color] : linked.colors) {
        program.colorsWritten |= 1U << target;
        program.colorTypes[target] = color.type;
    }
    program.hasSecondColor = linked.hasSecondColor;
    program.readsPixel = inputCountOf(fragment.code) > detail::fragCoordInput;
    program.takesDerivatives = fragment.code.has(Op::Neighbour);
    program.discards = fragment.discards;
    program.writesDepth = fragment.writesDepth;
    program.fragmentMayNotEnd = mayNotEnd(fragment.code, detail::fragmentOutcomeOutput);
}

std::span<const Sampler> samplersIn(const void* uniforms) {
    return static_cast<const Bindings*>(uniforms)->samplers;
}

std::span<Sampler> copyUniforms(const void* uniforms, std::shared_ptr<void>& copy) {
    if (!copy) {
        copy = std::make_shared<Bindings>();
    }
    Bindings& bindings = *static_cast<Bindings*>(copy.get());
    bindings = *static_cast<const Bindings*>(uniforms);
    bindings.pointToOwnValues();
    return bindings.samplers;
}

}  // namespace

detail::Program programOf(std::shared_ptr<const Linked> linked, std::size_t mostToCompile) {
    const bool isTooLong = linked->vertex.code.instructions.size() +
                               linked->fragment.code.instructions.size() +
                               (linked->geometry ? linked->geometry->code.instructions.size() : 0) >
                           mostToCompile;
    const auto endlessLoopIn = [&](Stage stage) {
        return [linked, stage](int line) { return linked->endlessLoopError(stage, line); };
    };
    detail::Program program{
        .stagesFor =
            [linked, isTooLong, cache = std::make_shared<StageCache>()](InstructionSet set) {
                return cache->stagesFor(*linked, isTooLong ? InstructionSet::Portable : set);
            },
        .samplersIn = samplersIn,
        .copyUniforms = copyUniforms,
        .endlessVertexLoop = endlessLoopIn(Stage::Vertex),
        .endlessGeometryLoop = endlessLoopIn(Stage::Geometry),
        .endlessFragmentLoop = endlessLoopIn(Stage::Fragment),
        .colorError =
            [linked](int target, std::string_view problem) {
                return Error(linked->messageAboutColor(target, problem));
            },
        .glsl = linked->forDriver};
    describeStages(*linked, program);
    program.linked = std::move(linked);
    return program;
}

}  // namespace raster::glsl
