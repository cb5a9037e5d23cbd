// Faults on the CPU's side, which the diff must catch and must lay at the CPU's door. The other
// image is a sound one.
#include "glcheck/diff/verdict.h"
#include "glcheck/trial/trial_shaders.h"
#include "raster/glsl/link.h"
#include "raster/glsl/run/bindings.h"
#include "raster/glsl/run/interpreter.h"
#include "tests/support/questions.h"

namespace raster::test {
namespace {

struct OwnFault {
    std::string name, scene;
    Strings settings{};                   // that make our image what the fault would make it
    std::function<void(Frame&)> plant{};  // or a change to the frame that does so
    bool staysInFrame = false;            // The judge is given the frame with the fault in it.
};

// The interpreter runs the sound code, and every other instruction set runs the changed code.
std::function<void(Frame&)> inMachineCode(glsl::Stage stage,
                                          const std::function<void(glsl::Code&)>& change) {
    return [=](Frame& frame) {
        // A stage is a plain function, so it finds the changed code here.
        static std::shared_ptr<const glsl::Linked> faulty;
        glsl::Linked linked = *frame.draws[0].shader.program->linked;
        change(stage == glsl::Stage::Vertex ? linked.vertex.code : linked.fragment.code);
        faulty = std::make_shared<const glsl::Linked>(std::move(linked));

        detail::Program program = *frame.draws[0].shader.program;
        program.stagesFor = [sound = program.stagesFor](InstructionSet set) {
            return set == InstructionSet::Portable
                       ? sound(set)
                       : detail::Stages{[](const detail::Packet& packet) {
                                            glsl::interpret(faulty->vertex.code, packet);
                                        },
                                        [](const detail::Packet& packet) {
                                            glsl::interpret(faulty->fragment.code, packet);
                                        }};
        };
        frame.draws[0].shader.program = std::make_shared<const detail::Program>(std::move(program));
    };
}

std::function<void(glsl::Code&)> replacingLast(glsl::Op from, glsl::Op to) {
    return [=](glsl::Code& code) {
        std::ranges::find(code.instructions.rbegin(), code.instructions.rend(), from,
                          &glsl::Instruction::op)
            ->op = to;
    };
}

// One lane of every vector gets no green.
void breakOneLane(Frame& frame) {
    static void (*soundStage)(const detail::Packet&) = nullptr;
    detail::Program program = *frame.draws[0].shader.program;
    program.stagesFor = [sound = program.stagesFor](InstructionSet set) {
        detail::Stages stages = sound(set);
        if (set != InstructionSet::Portable) {
            soundStage = stages.fragment;
            stages.fragment = [](const detail::Packet& packet) {
                soundStage(packet);
                for (int lane = 3; lane < packet.count; lane += 16) {
                    packet.outputs[packet.stride + lane] = 0;
                }
            };
        }
        return stages;
    };
    frame.draws[0].shader.program = std::make_shared<const detail::Program>(std::move(program));
}

std::function<void(Frame&)> inSampler(const std::function<void(Sampler&)>& change) {
    return [=](Frame& frame) {
        glsl::Bindings bindings = glsl::bindingsOf(frame.draws[0].shader);
        change(bindings.samplers.at(0));
        frame.draws[0].shader.uniforms = glsl::shared(std::move(bindings));
    };
}

std::vector<OwnFault> ownFaults() {
    using glsl::Op;
    using glsl::Stage;
    const std::string depth = "lessons/depth.toml", floor = "lessons/floor.toml",
                      shiny = "lessons/highlights.toml", seams = "lessons/coverage.toml",
                      shadow = "lessons/shadow.toml";
    const std::string noise = "../tests/opengl/mutation/scenes/clouds.frag";
    return {{"a_fragment_instruction",
             shiny,
             {},
             inMachineCode(Stage::Fragment, replacingLast(Op::Multiply, Op::Add)),
             true},
            {"a_vertex_instruction",
             shiny,
             {},
             inMachineCode(Stage::Vertex, replacingLast(Op::Fma, Op::Multiply)),
             true},
            {"an_instruction_inside_a_hash",
             noise,
             {},
             inMachineCode(Stage::Fragment, replacingLast(Op::Floor, Op::Round)),
             true},
            {"one_simd_lane", shiny, {}, breakOneLane, true},
            {"one_simd_lane_in_cpp", "lessons/spaces.toml", {}, breakOneLane, true},
            {"cluster_culling",
             shiny,
             {},
             [](Frame& frame) { (*frame.draws[0].shader.modelToClip)[3].x += 100; },
             true},
            {"near_clipping", depth, {"mistakes.no_near_clipping=true"}},
            {"far_clipping", depth, {"camera.far=11.9"}},
            {"fill_rule_takes_both", seams, {"mistakes.no_fill_rule=true"}},
            {"fill_rule_takes_neither", seams, {"mistakes.no_edge_pixels=true"}},
            {"affine_interpolation", floor, {"mistakes.affine_interpolation=true"}},
            {"viewport", depth, {"camera.fov_y=45.1"}},
            {"face_culling", "lessons/spaces.toml", {"object.cull=front"}},
            {"depth_test", depth, {"mistakes.no_depth_test=true"}},
            {"depth_write", depth, {"object.1.depth_write=false"}},
            {"texture_filter", floor, {}, inSampler([](Sampler& sampler) {
                 sampler.magnify = Filter::Nearest;
             })},
            {"mip_filter", floor, {}, inSampler([](Sampler& sampler) {
                 sampler.mip = MipFilter::Nearest;
             })},
            {"shadow_comparison", shadow, {}, inSampler([](Sampler& sampler) {
                 sampler.minify = sampler.magnify = Filter::Nearest;
             })},
            {"blending", seams, {"object.blend=add"}},
            {"srgb_encoding", depth, {"image.srgb=true"}},
            {"multisampling", depth, {"image.samples=4"}},
            {"line_width", "gallery/lines.toml", {}, [](Frame& frame) {
                 for (DrawCall& draw : frame.draws) {
                     draw.lineWidth += 1;
                 }
             }}};
}

class FaultOfOurOwn : public testing::TestWithParam<OwnFault> {};

INSTANTIATE_TEST_SUITE_P(, FaultOfOurOwn, testing::ValuesIn(ownFaults()),
                         [](const auto& test) { return test.param.name; });

TEST_P(FaultOfOurOwn, IsCaughtOnTheCpusSide) {
    const OwnFault& fault = GetParam();
    FastRenderer renderer;
    if (fault.staysInFrame && renderer.instructionSet() == InstructionSet::Portable) {
        GTEST_SKIP() << "this CPU has no SIMD code to plant the fault in";
    }
    const Strings small = fault.scene.ends_with(".frag") ? Strings{"image.size=96,54"} : Strings();
    Strings settings = fault.settings;
    settings.insert(settings.end(), small.begin(), small.end());
    const Frame sound = load(examplePath(fault.scene), small).frame();
    Frame faulty = load(examplePath(fault.scene), settings).frame();
    if (fault.plant) {
        fault.plant(faulty);
    }
    const glcheck::Diff diff =
        glcheck::verdictOn(fault.staysInFrame ? faulty : sound, renderer,
                           glcheck::renderingOf(faulty, renderer), {renderer.render(sound)});
    EXPECT_FALSE(diff.matches());
    EXPECT_EQ(diff.wrongSide, glcheck::WrongSide::Cpu);
}

}  // namespace
}  // namespace raster::test
