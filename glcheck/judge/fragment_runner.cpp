#include "glcheck/judge/fragment_runner.h"

#include "raster/glsl/link.h"
#include "raster/reference/interpolate.h"

namespace glcheck {
namespace {

using namespace raster;

// The vertex shader is run for only this many different trials. Later trials reuse those results.
constexpr int vertexTrials = 8;

// Shifts 0 to 3 move the whole triangle diagonally. The rest move each vertex in its own direction.
VertexShifts shiftsNumbered(int number) {
    if (number < 4) {
        const glm::dvec2 diagonal(number % 2 == 0 ? 1 : -1, number % 3 == 0 ? 1 : -1);
        return {diagonal, diagonal, diagonal};
    }
    const auto sign = [&](int index) {
        return (hashedNumber(number / 2, index) < 0) == (number % 2 == 0) ? -1 : 1;
    };
    // A threshold may lie between the extremes, so some shifts are smaller.
    const double size = number < 16 || number % 4 < 2 ? 1 : hashedNumber(number, 6);
    return {size * glm::dvec2(sign(0), sign(1)), size * glm::dvec2(sign(2), sign(3)),
            size * glm::dvec2(sign(4), sign(5))};
}

// Counts the inputs that are interpolated: the smooth varyings, and then gl_FragCoord's z and w.
int interpolatedCountOf(const FragmentInputs& inputs) {
    return std::min(inputs.varyings.count, inputs.varyings.firstFlat) + 2;
}

template <class Inputs>
auto& interpolatedAt(Inputs& inputs, int index) {
    const int smooth = interpolatedCountOf(inputs) - 2;
    return index < smooth ? inputs.varyings.values[index] : inputs.fragCoord[2 + index - smooth];
}

}  // namespace

bool readsTextures(const detail::Program& program) {
    return program.linked &&
           (program.linked->fragment.code.has(glsl::Op::Sample) ||
            (program.linked->geometry && program.linked->geometry->code.has(glsl::Op::Sample)) ||
            program.linked->vertex.code.has(glsl::Op::Sample));
}

glm::ivec2 FragmentRunner::offsetOf(int lane, int count) const {
    return count == 1 ? glm::ivec2(0) : glm::ivec2(lane % 2, lane / 2) - (pixel_ & 1);
}

FragmentRunner::Quad FragmentRunner::quadOf(const Shader& shader, const VertexShifts& shifts,
                                            const ShadedTriangle& primitive,
                                            std::size_t centroid) const {
    Quad quad;
    quad.count = shader.program->takesDerivatives ? 4 : 1;
    quad.lane = (pixel_.y % 2 * 2 + pixel_.x % 2) % quad.count;
    for (int lane = 0; lane < quad.count; ++lane) {
        quad.inputs[lane] =
            candidate_.inputsAt(offsetOf(lane, quad.count), shifts, primitive, *shader.program,
                                centroids_[centroid % centroids_.size()]);
    }
    return quad;
}

FragmentRunner::Result FragmentRunner::shade(const Shader& shader, const Quad& quad) const {
    return shadeFragment(shader, std::span(quad.inputs).first(quad.count), quad.lane,
                         side_.renderPass.size);
}

FragmentRunner::Result FragmentRunner::shadeSampling(const Quad& quad,
                                                     const TextureHookOptions& options) const {
    if (!readsTextures(*draw().shader.program)) {
        return shade(draw().shader, quad);
    }
    TextureHook hook(options);
    return shade(
        glsl::hooked(draw().shader, side_.shaders->hookedProgramOf(draw(), /*withNotes=*/false),
                     nullptr, &hook),
        quad);
}

FragmentRunner::Result FragmentRunner::shadeExactly(std::size_t centroid) const {
    return shadeSampling(quadOf(draw().shader, {}, primitive_, centroid), {});
}

FragmentRunner::Result FragmentRunner::shadeAsOurs(const OwnPiece& piece) const {
    Quad quad = quadOf(draw().shader, {}, primitive_);
    for (int lane = 0; lane < quad.count; ++lane) {
        const glm::ivec2 offset = offsetOf(lane, quad.count);
        keepIfClose(reference::fragmentAt(draw(), side_.renderPass, piece.triangle, piece.setup,
                                          pixel_ + offset),
                    offset, quad.inputs[lane]);
    }
    return shadeSampling(quad, {.keepsCloseAnswers = true});
}

// Replaces each exact input with ours, if moving the vertices and rounding can account for the
// difference. The effects of moving each vertex along each axis, and of each choice of
// centroid, are added up.
void FragmentRunner::keepIfClose(const FragmentInputs& ours, glm::ivec2 offset,
                                 FragmentInputs& exact) const {
    const int count = interpolatedCountOf(exact);
    std::array<double, maxVaryings + 2> allowed{};
    const detail::Program& program = *draw().shader.program;
    for (std::size_t way = 0; way < 5 + centroids_.size(); ++way) {
        VertexShifts shifts{};
        if (way < 6) {
            shifts[way / 2][way % 2] = 1;
        }
        const FragmentInputs moved = candidate_.inputsAt(offset, shifts, primitive_, program,
                                                         centroids_[way < 6 ? 0 : way - 5]);
        for (int i = 0; i < count; ++i) {
            allowed[i] += 2 * std::abs(interpolatedAt(moved, i) - interpolatedAt(exact, i));
        }
    }
    for (int i = 0; i < count; ++i) {
        float& value = interpolatedAt(exact, i);
        double size = std::abs(value) + (i == count - 2 ? 1 : 0);
        for (int vertex = 0; i < count - 2 && vertex < 3; ++vertex) {
            size += std::abs(primitive_[vertex].varyings.values[i]);
        }
        // A helper lane's centroid is that of its own pixel.
        const bool isElsewhere =
            offset != glm::ivec2(0) && i >= program.firstCentroidVarying && i < count - 2;
        if (candidate_.isSliver() || isElsewhere ||
            !(std::abs(interpolatedAt(ours, i) - value) > allowed[i] + 0x1p-19 * size)) {
            value = interpolatedAt(ours, i);
        }
    }
}

FragmentRunner::Result FragmentRunner::shadeShifted(int number) const {
    return shade(draw().shader, quadOf(draw().shader, shiftsNumbered(number), primitive_));
}

// The perturbed program may order its varyings differently, so it has to shade the vertices itself.
const ShadedTriangle& FragmentRunner::verticesOfTrial(int number, std::uint32_t kinds) const {
    const Trial trial = kinds == 0 ? Trial() : Trial::numbered(number % vertexTrials, kinds);
    const auto [entry, isNew] = trialVertices_.try_emplace(trial.word());
    if (isNew) {
        entry->second = side_.shaders->primitiveOf(draw(), id_, trial);
    }
    return entry->second;
}

FragmentRunner::Quad FragmentRunner::quadOfTrial(const Shader& shader, int number,
                                                 std::uint32_t kinds) const {
    Quad quad = quadOf(shader, kinds == 0 ? VertexShifts() : shiftsNumbered(number),
                       verticesOfTrial(number, kinds), number);
    const int row = side_.shaders->programOf(draw())->trialRow;
    for (int lane = 0; row >= 0 && lane < quad.count; ++lane) {
        quad.inputs[lane].varyings.values[row] =
            std::bit_cast<float>(Trial::numbered(number, kinds).word());
    }
    return quad;
}

std::array<FragmentRunner::Result, FragmentRunner::trialsPerPacket> FragmentRunner::shadeTrials(
    int first, std::uint32_t kinds) const {
    using namespace raster::detail;
    constexpr int stride = 4 * trialsPerPacket;
    alignas(64) float inputs[fragmentInputCount][stride], outputs[fragmentOutputCount][stride]{};
    const Shader& shader = side_.shaders->keptShaderOf(draw(), {}, first / trialsPerPacket);
    int lanesEach = 1, ownLane = 0;
    for (int i = 0; i < trialsPerPacket; ++i) {
        const Quad quad = quadOfTrial(shader, first + i, kinds);
        lanesEach = quad.count;
        ownLane = quad.lane;
        for (int lane = 0; lane < quad.count; ++lane) {
            storeInputs(quad.inputs[lane], side_.renderPass.size, &inputs[0][i * quad.count + lane],
                        stride);
        }
    }
    side_.shaders->programOf(draw())->shadeFragments(
        {shader.uniforms.get(), inputs[0], outputs[0], lanesEach * trialsPerPacket, stride});

    std::array<Result, trialsPerPacket> results;
    for (int i = 0; i < trialsPerPacket; ++i) {
        const int lane = i * lanesEach + ownLane;
        results[i] = loadOutputs(*shader.program, inputs[fragCoordInput + 2][lane],
                                 &outputs[0][lane], stride);
    }
    return results;
}

// The first few trials run the unperturbed shader, which is much quicker under a hook.
FragmentRunner::Result FragmentRunner::shadeWithExtremeTexels(int number) const {
    const TextureHookOptions options{
        .texelBounds = &side_.texelBounds,
        .direction = number % 2 == 0 ? 1 : -1,
        .seed = static_cast<std::uint32_t>(number / 2 % 4 == 3 ? number / 2 : 0),
        .hasPercentageCloserFiltering = side_.profile.texturing.hasPercentageCloserFiltering};
    const TrialProgram* program = side_.shaders->programOf(draw());
    if (number < 8 || program == nullptr) {
        return shadeSampling(quadOf(draw().shader, shiftsNumbered(number / 2), primitive_),
                             options);
    }
    TextureHook hook(options);
    const Shader& shader = side_.shaders->keptShaderOf(draw(), {}, 0);
    return shade(glsl::hooked(shader, program->hooked, nullptr, &hook),
                 quadOfTrial(shader, number / 2, Trial::Texturing | Trial::Arithmetic));
}

FragmentRunner::Result FragmentRunner::shadeWithNotes(glsl::Hook& hook) const {
    const Shader shader = glsl::hooked(
        draw().shader, side_.shaders->hookedProgramOf(draw(), /*withNotes=*/true), &hook, &hook);
    return shade(shader, quadOf(shader, {}, trace::primitiveAt(id_, draw(), shader)));
}

std::optional<Blame> FragmentRunner::blameFor(int number, std::uint32_t kinds) const {
    const Shader& shader = side_.shaders->keptShaderOf(draw(), {}, 0);
    const Quad plain = quadOfTrial(shader, number, 0);
    BlameTracer tracer(draw().shader.program->linked->fragmentFile, plain.lane);
    const Shader traced =
        glsl::hooked(shader, side_.shaders->programOf(draw())->hooked, nullptr, &tracer);
    shade(traced, plain);
    shade(traced, quadOfTrial(shader, number, kinds));
    return tracer.blame();
}

}  // namespace glcheck
