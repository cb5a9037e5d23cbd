#include "raster/glsl/run/probe.h"

#include "raster/glsl/link.h"
#include "raster/glsl/run/interpreter.h"
#include "raster/glsl/run/program.h"

namespace raster::glsl {
namespace {

struct ProbedBindings : Bindings {
    const Bindings* original;
    Probe *vertex, *fragment;
};

template <Stage Stage>
void runProbed(const detail::Packet& packet) {
    const auto& bindings =
        static_cast<const ProbedBindings&>(*static_cast<const Bindings*>(packet.uniforms));
    const Code& code =
        Stage == Stage::Vertex ? bindings.program->vertexCode : bindings.program->fragment.code;
    detail::Packet inner = packet;
    inner.uniforms = bindings.original;
    if (Probe* probe = Stage == Stage::Vertex ? bindings.vertex : bindings.fragment) {
        probe->start(code, *bindings.original);
        interpret(code, inner, *probe);
    } else {
        interpret(code, inner);
    }
}

}  // namespace

std::shared_ptr<const detail::Program> probedProgramOf(std::shared_ptr<const Linked> linked) {
    detail::Program program = programOf(std::move(linked));
    program.stagesFor = [](InstructionSet /*set*/) {
        return detail::Stages{runProbed<Stage::Vertex>, runProbed<Stage::Fragment>};
    };
    return std::make_shared<const detail::Program>(std::move(program));
}

Shader probed(const Shader& shader, std::shared_ptr<const detail::Program> program, Probe* vertex,
              Probe* fragment) {
    const std::shared_ptr<const Bindings> bindings = std::make_shared<const ProbedBindings>(
        ProbedBindings{{.program = program->linked}, &bindingsOf(shader), vertex, fragment});
    return {std::move(program), bindings, shader.modelToClip};
}

}  // namespace raster::glsl
