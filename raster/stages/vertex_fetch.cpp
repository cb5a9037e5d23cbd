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

void fetchVertex(const DrawCall& draw, const detail::Program& program, std::size_t vertex,
                 int instance, float* lane, int stride) {
    const auto standard =
        std::bit_cast<std::array<float, detail::vertexInputCount>>(draw.mesh->vertex(vertex));
    const auto valueOf = [&](const VertexInput& input) {
        const VertexAttribute* ofInstances = instanceAttributeNamed(input.name, draw);
        const VertexAttribute* ofMesh = attributeNamed(input.name, &draw.mesh->attributes);
        if (ofInstances != nullptr || (ofMesh == nullptr && input.standardRow < 0)) {
            return fetchForInstance(ofInstances, input, instance);
        }
        return ofMesh != nullptr ? fetchFrom(*ofMesh, input, vertex) : standard[input.standardRow];
    };
    for (int row = 0; row < program.inputCount; ++row) {
        lane[row * stride] = program.inputs.empty() ? standard[row] : valueOf(program.inputs[row]);
    }
}

}  // namespace raster
