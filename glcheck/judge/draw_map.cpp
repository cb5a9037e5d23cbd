#include "glcheck/judge/draw_map.h"

#include <algorithm>
#include <bit>
#include <map>

#include "raster/stages/draw_state.h"

namespace glcheck {
namespace {

using namespace raster;

// The uniforms of a shader that runs a draw's own vertex and geometry stages, and outputs the
// draw's number as the colour.
struct NumberedDraw {
    detail::Stages stages;
    const void* uniforms;
    std::uint32_t number;
};

template <auto Stage>
void runOwnStage(const detail::Packet& packet) {
    const auto& draw = *static_cast<const NumberedDraw*>(packet.uniforms);
    (draw.stages.*
     Stage)({draw.uniforms, packet.inputs, packet.outputs, packet.count, packet.stride});
}

void writeDrawNumber(const detail::Packet& packet) {
    const std::uint32_t number = static_cast<const NumberedDraw*>(packet.uniforms)->number;
    for (int channel = 0; channel < 4; ++channel) {
        std::fill_n(&packet.outputs[channel * packet.stride], packet.count,
                    static_cast<float>(number >> 8 * channel & 255) / 255);
    }
}

std::shared_ptr<const detail::Program> numberingProgramOf(detail::Program program) {
    program.discards = program.writesDepth = program.takesDerivatives = program.fragmentMayNotEnd =
        false;
    program.hasSecondColor = false;
    program.colorsWritten = 1;
    program.samplersIn = nullptr;
    program.stagesFor = [](InstructionSet /*set*/) {
        return detail::Stages{runOwnStage<&detail::Stages::vertex>, writeDrawNumber,
                              runOwnStage<&detail::Stages::geometry>};
    };
    return std::make_shared<const detail::Program>(std::move(program));
}

}  // namespace

DrawMap::DrawMap(const RenderPass& renderPass, FastRenderer& renderer)
    : pixelCounts_(renderPass.draws.size() + 1) {
    std::map<const detail::Program*, std::shared_ptr<const detail::Program>> programs;
    std::vector<DrawCall> draws(renderPass.draws.begin(), renderPass.draws.end());
    for (std::uint32_t number = 0; number < draws.size(); ++number) {
        const Shader& own = renderPass.draws[number].shader;
        std::shared_ptr<const detail::Program>& program = programs[own.program.get()];
        program = program ? program : numberingProgramOf(*own.program);
        // A draw that only marks the depths or the stencil values has no pixels of its own.
        const bool isMasked = renderPass.colorCount == 1 && draws[number].colorMasks[0].bits() == 0;
        replaceFirstColor(draws[number]);
        draws[number].colorMasks[0] = isMasked ? noChannels : ColorMask();
        draws[number].shader = {program, std::make_shared<const NumberedDraw>(NumberedDraw{
                                             own.program->stagesFor(renderer.instructionSet()),
                                             own.uniforms.get(), number})};
    }
    RenderPass numbered = renderPass.withPlainColor(glm::vec4(1));
    numbered.samples = 1;
    numbered.mistakes = {};
    numbered.draws = draws;
    const Image image = imageOf(numbered, renderer);
    for (const Rgba8 pixel : image.pixels) {
        draws_.push_back(
            std::min<std::uint32_t>(std::bit_cast<std::uint32_t>(pixel), draws.size()));
        ++pixelCounts_[draws_.back()];
    }
}

}  // namespace glcheck
