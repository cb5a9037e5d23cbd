// Calls a shader with the smallest packet (program.h) that it accepts: one lane, or four for a
// quad.
#include "raster/stages/shader_calls.h"

#include <algorithm>

#include "raster/stages/geometry_shader.h"
#include "raster/stages/vertex_fetch.h"

namespace raster {
namespace {

using namespace detail;

Stages stagesOf(const Shader& shader) {
    return shader.program->stagesFor(InstructionSet::Portable);
}

ShadedVertex shadeVertex(const DrawCall& draw, const Shader& shader, unsigned vertex,
                         int instance) {
    const Program& program = *shader.program;
    std::array<float, maxVertexInputs> inputs;
    fetchVertex(draw, program, vertex, instance, inputs.data(), /*stride=*/1);
    std::array<float, vertexOutputCount> outputs;
    stagesOf(shader).vertex(
        {shader.uniforms.get(), inputs.data(), outputs.data(), /*count=*/1, /*stride=*/1});
    if (program.vertexMayNotEnd && outputs[vertexOutcomeOutput] > 0) {
        throw program.endlessVertexLoop(static_cast<int>(outputs[vertexOutcomeOutput]));
    }
    return loadVertex(program, outputs.data(), /*stride=*/1);
}

}  // namespace

std::vector<ShadedTriangle> shadePrimitive(const DrawCall& draw, const Shader& shader,
                                           std::size_t index) {
    std::vector<ShadedTriangle> primitives;
    if (shader.program->geometry) {
        const GeometryRun run(draw, shader, stagesOf(shader), index, 1, /*fillsVectors=*/false);
        if (run.hasEndlessLoop()) {
            throw run.endlessLoopError();
        }
        run.forEachPrimitive(0, [&](const ShadedTriangle& each) { primitives.push_back(each); });
        return primitives;
    }
    const std::size_t number = index % draw.mesh->primitiveCount();
    const auto instance = static_cast<int>(index / draw.mesh->primitiveCount());
    ShadedTriangle& primitive = primitives.emplace_back();
    for (int i = 0; i < 3; ++i) {
        primitive[i] = shadeVertex(draw, shader, draw.mesh->cornersOf(number)[i], instance);
    }
    completeMeshPrimitive(primitive, draw, *shader.program, number);
    return primitives;
}

ShadedFragment shadeFragment(const Shader& shader, std::span<const FragmentInputs> fragments,
                             int index, Size imageSize) {
    const int lanes = static_cast<int>(fragments.size());
    std::array<float, std::size_t{4} * fragmentInputCount> inputs;
    for (int lane = 0; lane < lanes; ++lane) {
        storeInputs(fragments[lane], imageSize, &inputs[lane], lanes);
    }
    std::array<float, std::size_t{4} * fragmentOutputCount> outputs{};
    stagesOf(shader).fragment({shader.uniforms.get(), inputs.data(), outputs.data(), lanes, lanes});
    return loadOutputs(*shader.program, fragments[index].fragCoord.z, &outputs[index], lanes);
}

void storeInputs(const FragmentInputs& fragment, Size imageSize, float* lane, int stride) {
    const auto input = [&](int row) -> float& { return lane[row * stride]; };
    for (int i = 0; i < fragment.varyings.count; ++i) {
        input(i) = fragment.varyings.values[i];
    }
    for (int i = 0; i < 4; ++i) {
        input(fragCoordInput + i) = fragment.fragCoord[i];
    }
    input(frontFacingInput) = fragment.isFrontFacing ? 1 : 0;
    input(imageHeightInput) = static_cast<float>(imageSize.height);
}

ShadedFragment loadOutputs(const Program& program, float depth, const float* lane, int stride) {
    const auto output = [&](int row) { return lane[row * stride]; };
    ShadedFragment fragment{
        .depth = program.writesDepth ? output(depthOutput) : depth,
        .isDiscarded = output(fragmentOutcomeOutput) == discardedOutcome,
        .endlessLoopLine = std::max(0, static_cast<int>(output(fragmentOutcomeOutput)))};
    for (int target = 0; target < program.colorCount(); ++target) {
        const int row = colorOutput(target);
        fragment.colors[target] = {output(row), output(row + 1), output(row + 2), output(row + 3)};
    }
    return fragment;
}

}  // namespace raster
