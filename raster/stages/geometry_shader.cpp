// Lays out a geometry shader's packet (program.h), and cuts the strips that it emits into
// primitives.

#include "raster/stages/geometry_shader.h"

#include <bit>

#include "raster/stages/vertex_fetch.h"

namespace raster {
namespace {

using namespace detail;

// With adjacency, a line's vertices come as before, first, second and after. A triangle's corners
// alternate with the vertices across its edges. If the first vertex is the provoking one, drivers
// turn a triangle of a strip or a fan so that it starts there.
unsigned inputVertexOf(const DrawCall& draw, std::size_t primitive, int vertex, int vertexCount) {
    const Mesh& mesh = *draw.mesh;
    if (draw.provokingVertex == ProvokingVertex::First && !mesh.firstCorners.empty()) {
        vertex = (vertex + mesh.firstCorners[primitive] * vertexCount / 3) % vertexCount;
    }
    const glm::uvec3 corners = mesh.cornersOf(primitive);
    if (vertexCount <= 3) {
        return corners[vertex];
    }
    const glm::uvec3 others = mesh.neighbours[primitive];
    return vertexCount == 4 ? glm::uvec4(others.x, corners.x, corners.y, others.y)[vertex]
                            : (vertex % 2 == 0 ? corners : others)[vertex / 2];
}

}  // namespace

GeometryRun::GeometryRun(const DrawCall& draw, const Shader& shader, const Stages& stages,
                         std::size_t first, int count, bool fillsVectors, const LoadVertex& load)
    : draw_(draw),
      program_(*shader.program),
      layout_(*program_.geometry),
      lanes_(count > 1 || fillsVectors ? (count + 15) / 16 * 16 : 1) {
    const std::size_t inputRows = firstVertexInput + layout_.inputVertices * vertexOutputCount,
                      outputRows = firstEmittedOutput + layout_.maxVertices * layout_.rowsPerVertex;
    thread_local std::vector<float, CacheAligned<float>> memory;
    memory.resize(std::max(memory.size(), (inputRows + outputRows) * lanes_));
    outputs_ = &memory[inputRows * lanes_];

    // Unused lanes repeat the last primitive. Each instance numbers its primitives from 0.
    const std::size_t perInstance = draw.mesh->primitiveCount();
    std::size_t number = first % perInstance;
    for (int lane = 0; lane < lanes_; ++lane) {
        memory[primitiveIdInput * lanes_ + lane] = std::bit_cast<float>(static_cast<int>(number));
        if (lane + 1 < count) {
            number = number + 1 < perInstance ? number + 1 : 0;
        }
    }
    for (int vertex = 0; vertex < layout_.inputVertices; ++vertex) {
        float* rows = &memory[(firstVertexInput + vertex * vertexOutputCount) * lanes_];
        if (load) {
            load(vertex, rows, lanes_);
        } else {
            shadeVertex(shader, stages, first, count, vertex, rows);
        }
    }
    if (!hasEndlessLoop()) {
        isInVertexShader_ = false;
        stages.geometry({shader.uniforms.get(), memory.data(), outputs_, lanes_, lanes_});
        if (program_.geometryMayNotEnd) {
            noteOutcomes(&outputs_[geometryOutcomeOutput * lanes_]);
        }
    }
}

// The vertex shader writes its outputs straight into the geometry shader's inputs.
void GeometryRun::shadeVertex(const Shader& shader, const Stages& stages, std::size_t first,
                              int count, int vertex, float* rows) {
    const std::size_t perInstance = draw_.mesh->primitiveCount();
    std::array<VertexOfInstance, maxLanes> vertices;
    for (int lane = 0; lane < lanes_; ++lane) {
        const std::size_t index = first + std::min(lane, count - 1);
        vertices[lane] = {inputVertexOf(draw_, index % perInstance, vertex, layout_.inputVertices),
                          static_cast<int>(index / perInstance)};
    }
    alignas(64) float attributes[maxVertexInputs * maxLanes];
    fetchVertices(draw_, program_, std::span(vertices).first(lanes_), attributes, lanes_);
    stages.vertex({shader.uniforms.get(), attributes, rows, lanes_, lanes_});
    if (program_.vertexMayNotEnd) {
        noteOutcomes(&rows[vertexOutcomeOutput * lanes_]);
    }
}

void GeometryRun::noteOutcomes(const float* outcomes) {
    endlessLine_ =
        std::max(endlessLine_, static_cast<int>(*std::max_element(outcomes, outcomes + lanes_)));
}

Error GeometryRun::endlessLoopError() const {
    return (isInVertexShader_ ? program_.endlessVertexLoop
                              : program_.endlessGeometryLoop)(endlessLine_);
}

ShadedTriangle GeometryRun::loaded(const Emitted& emitted) const {
    ShadedTriangle primitive;
    for (int corner = 0; corner < 3; ++corner) {
        primitive[corner] = loadVertex(program_, outputs_ + emitted.corners[corner], lanes_);
        primitive[corner].layer = emitted.layer;
    }
    completePrimitive(primitive, draw_, program_, emitted.firstCorner, 0);
    return primitive;
}

}  // namespace raster
