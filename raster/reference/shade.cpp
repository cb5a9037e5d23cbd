#include "raster/reference/shade.h"

#include <algorithm>
#include <bit>

namespace raster::reference {
namespace {

// Shaders take packets of many lanes. The reference sends them one lane at a time.
detail::Packet oneLane(const Shader& shader, const float* inputs, float* outputs) {
    return {shader.uniforms.get(), inputs, outputs, /*count=*/1, /*stride=*/1};
}

detail::Stages stagesOf(const Shader& shader) {
    return shader.program->stagesFor(InstructionSet::Portable);
}

}  // namespace

ShadedVertex shadeVertex(const Shader& shader, const Vertex& vertex) {
    const auto inputs = std::bit_cast<std::array<float, detail::vertexInputCount>>(vertex);
    std::array<float, detail::firstVaryingOutput + maxVaryings> outputs;
    stagesOf(shader).vertex(oneLane(shader, inputs.data(), outputs.data()));

    ShadedVertex shaded;
    shaded.clipPosition = {outputs[0], outputs[1], outputs[2], outputs[3]};
    shaded.varyings.count = shader.program->varyingCount;
    std::copy_n(&outputs[detail::firstVaryingOutput], shaded.varyings.count,
                shaded.varyings.values.begin());
    return shaded;
}

glm::vec4 shadeFragment(const Shader& shader, const Varyings& varyings) {
    std::array<float, 4> color;
    stagesOf(shader).fragment(oneLane(shader, varyings.values.data(), color.data()));
    return {color[0], color[1], color[2], color[3]};
}

}  // namespace raster::reference
