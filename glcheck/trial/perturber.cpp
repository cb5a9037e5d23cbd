#include "glcheck/trial/perturber.h"

#include <bit>

#include "glcheck/trial/arithmetic_errors.h"
#include "glcheck/trial/dropped_rounding.h"
#include "glcheck/trial/texture_errors.h"
#include "glcheck/trial/undefined_results.h"
#include "raster/glsl/ir/operators.h"

namespace glcheck {
namespace {

using namespace raster::glsl;

enum AddedWord { TrialWord, ShiftXWord, ShiftYWord, FirstSamplerWord };

class Perturber : public Listener {
public:
    Perturber(const UniformLayout& uniforms, const Profile& profile)
        : uniforms_(uniforms), profile_(profile) {}

    bool takesNotes() const override { return false; }

    // The vertex shader reads the trial from its uniform. The fragment shader is later given its
    // own lane's trial, through receive().
    void start(Builder& builder) override {
        builder_ = &builder;
        receive(send(builder));
    }
    Value send(Builder& /*builder*/) override { return addedWord(TrialWord, Type::Int); }
    void receive(Value trialWord) override {
        noise_.emplace(trialWord);
        arithmetic_.emplace(*noise_, profile_.arithmetic);
        droppedRounding_.emplace(*noise_);
        undefined_.emplace(*noise_, profile_);
        textures_.emplace(*noise_, profile_.texturing, uniforms_,
                          firstAddedWord() + FirstSamplerWord);
    }

    Values compute(const Computation& computation) override {
        if (computation.op >= spv::OpDPdx && computation.op <= spv::OpFwidth) {
            return derivativesOf(computation);
        }
        const auto withErrors = [&](const std::vector<Values>& operands) {
            return arithmetic_->compute(
                {computation.op, computation.function, operands, computation.lower});
        };
        return droppedRounding_->resultOf(computation,
                                          undefined_->compute({computation.op, computation.function,
                                                               computation.operands, withErrors}));
    }

    Values read(const TextureRead& read) override { return textures_->read(read); }
    Value interpolated(Value input) override { return arithmetic_->rounded(input); }
    Value derivative(Value value, int axis, Value difference) override {
        return textures_->derivative(value, axis, difference);
    }

    // Moves each vertex a little, since drivers snap vertices to their subpixel grid in different
    // ways, or interpolate from unsnapped positions.
    void finishVertex(Values& clipPosition) override {
        const Value bits = reinterpret(clipPosition[0], Type::Int) * 0x632be5ab +
                           reinterpret(clipPosition[1], Type::Int);
        for (int axis = 0; axis < 2; ++axis) {
            const Value limit =
                addedWord(ShiftXWord + axis, Type::Float) * noise_->amplitude(Trial::Arithmetic, 1);
            clipPosition[axis] =
                fma(noise_->of(bits, limit, 1 + axis), clipPosition[3], clipPosition[axis]);
        }
    }

private:
    int firstAddedWord() const { return static_cast<int>(uniforms_.initialWords.size()); }

    Value addedWord(int word, Type type) const {
        return builder_->emit(Op::Uniform, type, {builder_->integer(firstAddedWord() + word)});
    }

    Values derivativesOf(const Computation& computation) const {
        const Values& operand = computation.operands[0];
        Values result = computation.lower(computation.operands);
        for (std::size_t i = 0; i < result.size(); ++i) {
            const auto along = [&](int axis) {
                return textures_->derivative(operand[i], axis, result[i]);
            };
            result[i] = computation.op == spv::OpFwidth
                            ? select(noise_->has(Trial::Texturing), abs(along(0)) + abs(along(1)),
                                     result[i])
                            : along(computation.op == spv::OpDPdx ? 0 : 1);
        }
        return result;
    }

    const UniformLayout& uniforms_;
    const Profile& profile_;
    Builder* builder_ = nullptr;
    std::optional<Noise> noise_;
    std::optional<ArithmeticErrors> arithmetic_;
    std::optional<DroppedRounding> droppedRounding_;
    std::optional<UndefinedResults> undefined_;
    std::optional<TextureErrors> textures_;
};

}  // namespace

Linked perturbed(const Linked& original, const Profile& profile) {
    Perturber vertex(original.uniforms, profile), geometry(original.uniforms, profile),
        fragment(original.uniforms, profile);
    return lowered(original, &vertex, &fragment, &geometry);
}

std::vector<std::uint32_t> trialWordsOf(Trial trial, glm::vec2 vertexShift,
                                        std::span<const raster::Sampler> samplers,
                                        const Profile& profile) {
    std::vector words{trial.word(), std::bit_cast<std::uint32_t>(vertexShift.x),
                      std::bit_cast<std::uint32_t>(vertexShift.y)};
    for (const raster::Sampler& sampler : samplers) {
        for (const float word : TextureErrors::wordsOf(sampler, profile.texturing)) {
            words.push_back(std::bit_cast<std::uint32_t>(word));
        }
    }
    return words;
}

}  // namespace glcheck
