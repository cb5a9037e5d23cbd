#include "glcheck/trial/trial_shaders.h"

#include <chrono>

#include "glcheck/trial/driver_mips.h"
#include "glcheck/trial/perturber.h"
#include "raster/glsl/hooked_program.h"
#include "raster/glsl/lower/listener.h"
#include "raster/glsl/program.h"
#include "raster/glsl/run/bindings.h"
#include "raster/trace/recorder.h"

namespace glcheck {

using namespace raster;

TrialProgram::TrialProgram(const glsl::Linked& original, const Profile& profile,
                           InstructionSet instructionSet)
    : instructionSet_(instructionSet) {
    const auto linked = std::make_shared<const glsl::Linked>(perturbed(original, profile));
    // If a trial's errors make a loop endless, that says nothing about the shader and is not
    // reported.
    const auto forgiving = [](detail::Program made) {
        made.vertexMayNotEnd = made.geometryMayNotEnd = made.fragmentMayNotEnd = false;
        return std::make_shared<const detail::Program>(std::move(made));
    };
    // The shader is compiled however large it is, since dozens of trials repay the time.
    program = forgiving(glsl::programOf(linked, SIZE_MAX));
    hooked = forgiving(*glsl::hookedProgramOf(linked));

    const std::vector<glsl::Varying>& varyings = linked->fragment.varyings;
    const auto found =
        std::ranges::find(varyings, glsl::Listener::sharedVarying, &glsl::Varying::variable);
    trialRow = found != varyings.end() ? static_cast<int>(found - varyings.begin()) : -1;

    constexpr double secondsToCompileAnInstruction = 30e-6;
    secondsLeftToInterpret_ = secondsToCompileAnInstruction *
                              static_cast<double>(linked->vertex.code.instructions.size() +
                                                  linked->fragment.code.instructions.size());
}

void TrialProgram::shadeFragments(const detail::Packet& packet) const {
    if (secondsLeftToInterpret_ <= 0) {
        return program->stagesFor(instructionSet_).fragment(packet);
    }
    const auto start = std::chrono::steady_clock::now();
    program->stagesFor(InstructionSet::Portable).fragment(packet);
    secondsLeftToInterpret_ -=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

const TrialProgram* TrialShaders::programOf(const DrawCall& draw) {
    const glsl::Linked* linked = draw.shader.program->linked.get();
    const std::scoped_lock lock(mutex_);
    const auto [entry, isNew] = programs_.try_emplace(linked);
    if (isNew && linked != nullptr) {
        try {
            entry->second = std::make_unique<TrialProgram>(*linked, profile_, instructionSet_);
        } catch (const Error&) {
            return nullptr;
        }
    }
    return entry->second.get();
}

int TrialShaders::mipChoices() const {
    return profile_.texturing.hasDriverMadeMipLevels ? 1 + waysToMakeMipLevels : 1;
}

Shader TrialShaders::shaderOf(const DrawCall& draw, Trial trial, int mipChoice,
                              glm::vec2 vertexShift) {
    const std::scoped_lock lock(mutex_);
    const TrialProgram& made = *programOf(draw);
    glsl::Bindings bindings = glsl::bindingsOf(draw.shader);
    bindings.program = made.program->linked;
    const std::vector<std::uint32_t> added =
        trialWordsOf(trial, vertexShift, bindings.samplers, profile_);
    bindings.words.insert(bindings.words.end(), added.begin(), added.end());

    const int way = mipChoice % mipChoices() - 1;
    for (Sampler& sampler : bindings.samplers) {
        // Only 8-bit images are remade. Other textures' sides are nearly always powers of two, for
        // which all the ways agree apart from rounding.
        if (way >= 0 && sampler.texture->levelCount() > 1 &&
            sampler.texture->kind() == TextureKind::Texture2D &&
            infoOf(sampler.texture->format()).isPacked()) {
            std::shared_ptr<const Texture>& remade = textures_[{sampler.texture.get(), way}];
            remade = remade ? remade : withDriverMadeMipLevels(*sampler.texture, way);
            sampler.texture = remade;
        }
    }
    return {made.program, glsl::shared(std::move(bindings))};
}

const Shader& TrialShaders::keptShaderOf(const DrawCall& draw, Trial trial, int mipChoice) {
    const std::scoped_lock lock(mutex_);
    Shader& shader = shaders_[{draw.shader.uniforms.get(), trial.word(), mipChoice % mipChoices()}];
    if (!shader.program) {
        shader = shaderOf(draw, trial, mipChoice, glm::vec2(0));
    }
    return shader;
}

ShadedTriangle TrialShaders::primitiveOf(const DrawCall& draw, trace::PrimitiveId id,
                                         std::optional<Trial> trial) {
    constexpr std::size_t mostCached = 10'000;
    const std::tuple key(&draw, id, trial ? std::int64_t{trial->word()} : -1);
    std::unique_lock lock(mutex_);
    if (const auto found = primitives_.find(key); found != primitives_.end()) {
        return found->second;
    }
    lock.unlock();
    const ShadedTriangle primitive =
        trace::primitiveAt(id, draw, trial ? keptShaderOf(draw, *trial, 0) : draw.shader);
    lock.lock();
    if (primitives_.size() >= mostCached) {
        primitives_.clear();
    }
    return primitives_[key] = primitive;
}

std::shared_ptr<const detail::Program> TrialShaders::hookedProgramOf(const DrawCall& draw,
                                                                     bool withNotes) {
    const std::shared_ptr<const glsl::Linked>& linked = draw.shader.program->linked;
    const std::scoped_lock lock(mutex_);
    const auto [entry, isNew] = hookedPrograms_.try_emplace({linked.get(), withNotes});
    if (isNew && linked) {
        try {
            entry->second = glsl::hookedProgramOf(
                withNotes ? std::make_shared<const glsl::Linked>(trace::withNotes(*linked))
                          : linked);
        } catch (const Error&) {
            return nullptr;
        }
    }
    return entry->second;
}

}  // namespace glcheck
