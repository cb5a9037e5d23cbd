// Finds where each of a vertex shader's inputs comes from, and reads it.

#include "raster/stages/vertex_fetch.h"

#include <bit>

namespace raster {

using detail::VertexInput;

float fetchFrom(const VertexAttribute& attribute, const VertexInput& input, std::size_t element) {
    return input.isInteger
               ? std::bit_cast<float>(attribute.integerAt(element, input.column, input.component))
               : attribute.floatAt(element, input.column, input.component);
}

float fetchForInstance(const VertexAttribute* attribute, const VertexInput& input, int instance) {
    if (attribute != nullptr) {
        return fetchFrom(*attribute, input, instance / attribute->divisor);
    }
    const int value = input.standardRow == VertexInput::instanceId ? instance
                      : input.component == 3                       ? 1
                                                                   : 0;
    return input.isInteger ? std::bit_cast<float>(value) : static_cast<float>(value);
}

// Finding an attribute by its name is slow, so that is done once for all the lanes.
void fetchVertices(const DrawCall& draw, const detail::Program& program,
                   std::span<const VertexOfInstance> vertices, float* lanes, int stride) {
    bool readsStandard = program.inputs.empty();
    std::array<bool, detail::maxVertexInputs> isFed{};
    for (int row = 0; row < std::ssize(program.inputs); ++row) {
        const VertexInput& input = program.inputs[row];
        const VertexAttribute* ofInstances = instanceAttributeNamed(input.name, draw);
        const VertexAttribute* ofMesh =
            ofInstances != nullptr ? nullptr : attributeNamed(input.name, &draw.mesh->attributes);
        isFed[row] = ofInstances != nullptr || ofMesh != nullptr || input.standardRow < 0;
        readsStandard = readsStandard || !isFed[row];
        for (int lane = 0; isFed[row] && lane < std::ssize(vertices); ++lane) {
            lanes[row * stride + lane] =
                ofMesh != nullptr ? fetchFrom(*ofMesh, input, vertices[lane].vertex)
                                  : fetchForInstance(ofInstances, input, vertices[lane].instance);
        }
    }
    for (int lane = 0; readsStandard && lane < std::ssize(vertices); ++lane) {
        const auto standard = std::bit_cast<std::array<float, detail::vertexInputCount>>(
            draw.mesh->vertex(vertices[lane].vertex));
        for (int row = 0; row < program.inputCount; ++row) {
            if (!isFed[row]) {
                lanes[row * stride + lane] =
                    standard[program.inputs.empty() ? row : program.inputs[row].standardRow];
            }
        }
    }
}

}  // namespace raster
