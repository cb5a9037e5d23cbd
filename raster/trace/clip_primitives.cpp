#include "raster/trace/clip_primitives.h"

#include "raster/cpp_shader.h"
#include "raster/stages/geometry_shader.h"
#include "raster/stages/lines_and_points.h"
#include "raster/stages/shader_calls.h"
#include "raster/stages/vertex_fetch.h"

namespace raster::trace {
namespace {

using namespace detail;

constexpr int lanes = GeometryRun::maxLanes;

struct ClipVertex {
    glm::vec4 position;
    float pointSize;
};

// Runs the vertex shader on every vertex of one instance, in parallel.
void shadeAllVertices(const DrawCall& draw, const Stages& stages, int instance,
                      std::vector<ClipVertex>& vertices) {
    const Program& program = *draw.shader.program;
    float endlessLine = 0;
    // Each iteration writes only its own vertices.
#pragma omp parallel for if (vertices.size() > 1024) reduction(max : endlessLine)
    for (std::size_t first = 0; first < vertices.size(); first += lanes) {
        alignas(64) float inputs[maxVertexInputs][lanes], outputs[vertexOutputCount][lanes];
        if (endlessLine > 0) {
            continue;
        }
        for (int lane = 0; lane < lanes; ++lane) {
            fetchVertex(draw, program, std::min(first + lane, vertices.size() - 1), instance,
                        &inputs[0][lane], lanes);
        }
        stages.vertex({draw.shader.uniforms.get(), inputs[0], outputs[0], lanes, lanes});
        for (int lane = 0; lane < lanes && first + lane < vertices.size(); ++lane) {
            vertices[first + lane] = {
                loadLane<glm::vec4>(outputs[0], lanes, lane),
                pointSizeOf(program.writesPointSize ? outputs[program.pointSizeOutput()][lane] : 1,
                            draw)};
            endlessLine = std::max(
                endlessLine, program.vertexMayNotEnd ? outputs[vertexOutcomeOutput][lane] : 0);
        }
    }
    if (endlessLine > 0) {
        throw program.endlessVertexLoop(static_cast<int>(endlessLine));
    }
}

void forEachEmitted(const RenderPass& pass, std::uint32_t number, const Stages& stages,
                    const std::function<void(const ClipPrimitive&)>& visit) {
    const DrawCall& draw = pass.draws[number];
    for (std::uint32_t first = 0; first < primitiveCountOf(draw); first += lanes) {
        const auto count =
            static_cast<int>(std::min<std::size_t>(lanes, primitiveCountOf(draw) - first));
        const GeometryRun run(draw, draw.shader, stages, first, count, /*fillsVectors=*/true);
        if (run.hasEndlessLoop()) {
            throw run.endlessLoopError();
        }
        for (int lane = 0; lane < count; ++lane) {
            PrimitiveId id{number, first + lane};
            run.forEachPrimitive(lane, [&](const ShadedTriangle& each) {
                if (each[provokingVertex].layer ==
                    pass.layer.value_or(each[provokingVertex].layer)) {
                    visit({id,
                           {each[0].clipPosition, each[1].clipPosition, each[2].clipPosition},
                           pointSizeOf(
                               std::max({each[0].pointSize, each[1].pointSize, each[2].pointSize}),
                               draw)});
                }
                ++id.emitted;
            });
        }
    }
}

}  // namespace

void forEachClipPrimitive(const RenderPass& pass, std::uint32_t draw,
                          const std::function<void(const ClipPrimitive&)>& visit) {
    const DrawCall& call = pass.draws[draw];
    const Mesh& mesh = *call.mesh;
    const Program& program = *call.shader.program;
    mesh.validate();
    // For a small mesh, compiling would take longer than interpreting.
    const bool isWorthCompiling =
        !program.linked || mesh.positions.size() * call.instances.count > 500'000;
    const Stages stages = program.stagesFor(isWorthCompiling ? supportedInstructionSets().front()
                                                             : InstructionSet::Portable);
    if (program.geometry) {
        return forEachEmitted(pass, draw, stages, visit);
    }
    std::vector<ClipVertex> vertices(mesh.positions.size());
    PrimitiveId id{draw, 0};
    for (int instance = 0; pass.layer.value_or(0) == 0 && instance < call.instances.count;
         ++instance) {
        shadeAllVertices(call, stages, instance, vertices);
        for (std::size_t index = 0; index < mesh.primitiveCount(); ++index, ++id.index) {
            const glm::uvec3 corners = mesh.cornersOf(index);
            const ClipVertex &a = vertices[corners.x], &b = vertices[corners.y],
                             &c = vertices[corners.z];
            visit({id,
                   {a.position, b.position, c.position},
                   std::max({a.pointSize, b.pointSize, c.pointSize})});
        }
    }
}

ShadedTriangle primitiveAt(PrimitiveId id, const DrawCall& draw, const Shader& shader) {
    const std::vector<ShadedTriangle> primitives = shadePrimitive(draw, shader, id.index);
    const ShadedVertex zero{{},
                            {shader.program->varyingCount, shader.program->firstFlatVarying, {}}};
    return id.emitted < primitives.size() ? primitives[id.emitted]
                                          : ShadedTriangle{zero, zero, zero};
}

}  // namespace raster::trace
