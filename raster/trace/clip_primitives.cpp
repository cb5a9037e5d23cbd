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

// Fetches the inputs of a mesh's vertices. With many instances, those that come from the mesh are
// fetched only once.
class VertexInputs {
public:
    explicit VertexInputs(const DrawCall& draw) : draw_(draw), program_(*draw.shader.program) {
        const std::size_t count = draw.instances.count > 1 ? draw.mesh->positions.size() : 0;
        kept_.resize(count * program_.inputCount);
        for (std::size_t vertex = 0; vertex < count; ++vertex) {
            fetchVertex(draw, program_, vertex, 0, &kept_[vertex * program_.inputCount], 1);
        }
    }

    void startInstance(int instance) {
        instance_ = instance;
        ofInstance_.clear();
        for (std::size_t row = 0; !kept_.empty() && row < program_.inputs.size(); ++row) {
            const VertexInput& input = program_.inputs[row];
            if (const VertexAttribute* attribute = instanceAttributeNamed(input.name, draw_);
                attribute != nullptr || input.standardRow == VertexInput::instanceId) {
                ofInstance_.emplace_back(row, fetchForInstance(attribute, input, instance));
            }
        }
    }

    // `lane` points into the first row of a packet.
    void fetch(std::size_t vertex, float* lane) const {
        if (kept_.empty()) {
            return fetchVertex(draw_, program_, vertex, instance_, lane, lanes);
        }
        for (std::ptrdiff_t row = 0; row < program_.inputCount; ++row) {
            lane[row * lanes] = kept_[vertex * program_.inputCount + row];
        }
        for (const auto& [row, value] : ofInstance_) {
            lane[row * lanes] = value;
        }
    }

private:
    const DrawCall& draw_;
    const Program& program_;
    int instance_ = 0;
    std::vector<float> kept_;
    std::vector<std::pair<std::size_t, float>> ofInstance_;  // by row
};

// Runs the vertex shader on every vertex of one instance, in parallel.
void shadeAllVertices(const DrawCall& draw, const Stages& stages, const VertexInputs& source,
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
            source.fetch(std::min(first + lane, vertices.size() - 1), &inputs[0][lane]);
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
    VertexInputs inputs(call);
    PrimitiveId id{draw, 0};
    for (int instance = 0; pass.layer.value_or(0) == 0 && instance < call.instances.count;
         ++instance) {
        inputs.startInstance(instance);
        shadeAllVertices(call, stages, inputs, vertices);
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
    const std::array<float, vertexOutputCount> zeros{};
    const ShadedVertex zero = loadVertex(*shader.program, zeros.data(), 1);
    return id.emitted < primitives.size() ? primitives[id.emitted]
                                          : ShadedTriangle{zero, zero, zero};
}

}  // namespace raster::trace
