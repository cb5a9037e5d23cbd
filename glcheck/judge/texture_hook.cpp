#include "glcheck/judge/texture_hook.h"

#include <cmath>
#include <glm/geometric.hpp>

#include "glcheck/trial/trial.h"

namespace glcheck {
namespace {

using namespace raster;

// Our texture unit rounds its weights and each of its three blends of 8-bit colours to 8 bits, as
// GPUs do. Its other filters have the rounding errors of floats, and drop a weight that is tiny.
glm::dvec4 filterErrorOf(const exact::TextureQuery& query, const Sampler& sampler) {
    const FormatInfo& format = infoOf(sampler.texture->format());
    if (format.isPacked() || query.call.compares) {
        return glm::dvec4(format.format == Texture::Format::Rgba8 ? 3.0 / 255 : 0.1 / 255);
    }
    glm::dvec4 largest(0);
    double tinyWeights = 0;
    for (const exact::WeightedTexel& texel : exact::footprintOf(query, sampler)) {
        largest = glm::max(largest, glm::abs(exact::resultOf(texel.value, query, sampler)));
        tinyWeights += texel.weight < 1.0 / 256 ? texel.weight : 0;
    }
    return query.call.readsIntegers ? glm::dvec4(0) : largest * (0x1p-18 + 2 * tinyWeights);
}

// The unit works in floats, which are coarse for coordinates far from 0.
bool isCloseToExact(glm::dvec4 answer, const exact::TextureQuery& query, const Sampler& sampler) {
    ColorRange range{glm::dvec4(HUGE_VAL), glm::dvec4(-HUGE_VAL)};
    const auto isCloseWith = [&](const exact::TextureQuery& asked) {
        const glm::dvec4 exactAnswer = exact::sampleTexture(asked, sampler),
                         error = filterErrorOf(asked, sampler);
        range.include({exactAnswer - error, exactAnswer + error});
        // Filtering an infinite texel may give NaN.
        return holds(range, answer) || !std::isfinite(glm::dot(exactAnswer, glm::dvec4(1)));
    };
    if (const bool isClose = isCloseWith(query); isClose || query.call.isFetch()) {
        return isClose;
    }
    const Texture& texture = *sampler.texture;
    const double adjusted = std::max<double>(query.levelOfDetail + sampler.lodBias, sampler.minLod);
    const auto level = static_cast<int>(std::clamp<double>(
        sampler.baseLevel + (sampler.mip == MipFilter::None ? 0 : std::ceil(adjusted)),
        sampler.baseLevel, sampler.lastLevel()));
    const glm::dvec3 sides = texture.kind() == TextureKind::Rectangle
                                 ? glm::dvec3(1)
                                 : glm::dvec3(texture.size(level).width, texture.size(level).height,
                                              texture.layerCount(level));
    const glm::dvec3 shift = 1.0 / 256 / sides + 0x1p-22 * (glm::abs(query.coordinates) + 1.0);
    const bool is3D = texture.kind() == TextureKind::Texture3D;
    for (int corner = 0; corner < (is3D || sampler.maxAnisotropy > 1 ? 16 : 8); ++corner) {
        const auto sign = [&](int bit) { return (corner >> bit & 1) != 0 ? 1.0 : -1.0; };
        exact::TextureQuery moved = query;
        moved.coordinates += shift * glm::dvec3(sign(0), sign(1), is3D ? sign(3) : 0);
        moved.levelOfDetail += sign(2) / 256;
        moved.span *= 1 + sign(3) / 1024;
        if (isCloseWith(moved)) {
            return true;
        }
    }
    return false;
}

}  // namespace

void TextureHook::start(const glsl::Code& /*code*/, const glsl::Bindings& bindings) {
    bindings_ = &bindings;
}

void TextureHook::after(glsl::Id id, const glsl::Instruction& instruction,
                        glsl::Registers registers) {
    if (instruction.op != glsl::Op::Sample && instruction.op != glsl::Op::Channel) {
        return;
    }
    for (int lane = 0; lane < registers.laneCount; ++lane) {
        const auto row = [&](int i) { return registers.floatAt(instruction.operands[i], lane); };
        if (instruction.op == glsl::Op::Sample) {
            areIntegers_ = std::bit_cast<TextureCall>(instruction.literal).readsIntegers;
            answers_[lane] = sampleTexture({std::bit_cast<TextureCall>(instruction.literal), row(0),
                                            row(1), row(2), row(3), row(4)},
                                           id);
        } else if (answers_[lane]) {
            const double answer = (*answers_[lane])[static_cast<int>(instruction.literal)];
            registers.at(id, lane) = areIntegers_
                                         ? static_cast<std::uint32_t>(std::llrint(answer))
                                         : std::bit_cast<std::uint32_t>(static_cast<float>(answer));
        }
    }
}

// Returns nothing if the texture unit's own answer should be kept.
std::optional<glm::dvec4> TextureHook::sampleTexture(const TextureQuery& asked,
                                                     glsl::Id read) const {
    if (!std::isfinite(asked.u + asked.v + asked.layer + asked.depth) ||
        std::isnan(asked.levelOfDetail)) {
        return std::nullopt;  // OpenGL defines no answer.
    }
    const Sampler& sampler = bindings_->samplers[asked.call.sampler];
    const bool hasSpan = asked.call.kind == TextureCall::Anisotropic;
    const exact::TextureQuery query{asked.call,
                                    {asked.u, asked.v, hasSpan ? 0 : asked.layer},
                                    asked.levelOfDetail,
                                    asked.depth,
                                    hasSpan ? glm::dvec2(asked.layer, asked.depth) : glm::dvec2(0)};
    if (options_.texelBounds != nullptr) {
        const bool isReversed = options_.seed != 0 && hashedNumber(options_.seed, read) < 0;
        return extremeAnswerTo(query, sampler, (options_.direction > 0) != isReversed);
    }
    if (options_.keepsCloseAnswers) {
        const glm::vec4 ours = raster::sampleTexture(asked, bindings_->samplers.data());
        const bool isSigned = infoOf(sampler.texture->format()).number == FormatInfo::Number::Int;
        if (isCloseToExact(!asked.call.readsIntegers ? glm::dvec4(ours)
                           : isSigned                ? glm::dvec4(glm::floatBitsToInt(ours))
                                                     : glm::dvec4(glm::floatBitsToUint(ours)),
                           query, sampler)) {
            return std::nullopt;
        }
    }
    return exact::sampleTexture(query, sampler);
}

glm::dvec4 TextureHook::extremeAnswerTo(const exact::TextureQuery& query, const Sampler& sampler,
                                        bool wantsHigh) const {
    const auto extremeOf = [&](glm::dvec4 a, glm::dvec4 b) {
        return wantsHigh ? glm::max(a, b) : glm::min(a, b);
    };
    glm::dvec4 blend(0), extreme(wantsHigh ? 0 : 1);
    for (const exact::WeightedTexel& texel : exact::footprintOf(query, sampler)) {
        const ColorRange bounds =
            (texel.isBorder
                 ? std::nullopt
                 : (*options_.texelBounds)(
                       *sampler.texture, texel.address,
                       query.call.readsIntegers && infoOf(sampler.texture->format()).isDepth))
                .value_or(ColorRange{texel.value, texel.value});
        const glm::dvec4 result = extremeOf(exact::resultOf(bounds.low, query, sampler),
                                            exact::resultOf(bounds.high, query, sampler));
        blend += texel.weight * result;
        extreme = extremeOf(extreme, result);
    }
    const bool blendsAnyhow = query.call.compares && !options_.hasPercentageCloserFiltering;
    return blendsAnyhow ? extreme : blend;
}

}  // namespace glcheck
