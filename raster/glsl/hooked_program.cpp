// Carries the hooks to the interpreter inside a shader's uniforms.

#include "raster/glsl/hooked_program.h"

#include "raster/glsl/link.h"
#include "raster/glsl/program.h"
#include "raster/glsl/run/interpreter.h"

namespace raster::glsl {
namespace {

struct HookedBindings : Bindings {
    const Bindings* original;
    std::array<Hook*, 3> hooks;  // by Stage
};

template <Stage Stage>
void runHooked(const detail::Packet& packet) {
    const auto& bindings =
        static_cast<const HookedBindings&>(*static_cast<const Bindings*>(packet.uniforms));
    const Code& code = bindings.program->codeOf(Stage);
    detail::Packet inner = packet;
    inner.uniforms = bindings.original;
    if (Hook* hook = bindings.hooks[static_cast<int>(Stage)]) {
        hook->start(code, *bindings.original);
        interpret(code, inner, *hook);
    } else {
        interpret(code, inner);
    }
}

}  // namespace

std::shared_ptr<const detail::Program> hookedProgramOf(std::shared_ptr<const Linked> linked) {
    detail::Program program = programOf(std::move(linked));
    program.stagesFor = [](InstructionSet /*set*/) {
        return detail::Stages{runHooked<Stage::Vertex>, runHooked<Stage::Fragment>,
                              runHooked<Stage::Geometry>};
    };
    return std::make_shared<const detail::Program>(std::move(program));
}

Shader hooked(const Shader& shader, std::shared_ptr<const detail::Program> program, Hook* vertex,
              Hook* fragment, Hook* geometry) {
    const std::shared_ptr<const Bindings> bindings =
        std::make_shared<const HookedBindings>(HookedBindings{
            {.program = program->linked}, &bindingsOf(shader), {vertex, geometry, fragment}});
    return {std::move(program), bindings, shader.modelToClip};
}

}  // namespace raster::glsl
