#include "glcheck/judge/nudger.h"
#include "raster/glsl/link.h"
#include "raster/math/scalar.h"

#include <cmath>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <utility>

namespace glcheck {
namespace {

using namespace raster;
using glsl::Op;

// Filter weights have 8 bits in GPUs, and their sums are rounded at each step.
constexpr float placeFreedomInTexels = 1.0f / 128, valueFreedom = 1.5f / 255;

// In radians, for asin(), acos() and atan(). Vulkan allows them 4,096 units in the last place, and
// Mesa takes much of that.
constexpr float angleFreedom = 0x1p-11f;

// The size of what a driver may round otherwise. Zero for a result that is exact on any.
double roundedSizeOf(Op op, double a, double b, double c, float result) {
    // Our own sin() and exp2() round to a whole number by a sum in this range, which is meant
    // exactly.
    if (result >= 0x1p23f && result < 0x1p24f) {
        return 0;
    }
    switch (op) {
        case Op::Add:
            return a + b == result ? 0 : result;
        case Op::Subtract:
            return a - b == result ? 0 : result;
        case Op::Multiply:
            return a * b == result ? 0 : result;
        // It need not be fused.
        case Op::Fma:
            return (a * b == static_cast<float>(a * b) ? 0 : std::abs(a * b) / 4) +
                   (a * b + c == result ? 0 : std::abs(result));
        // It may be a product with the reciprocal.
        case Op::Divide:
            return 1 / b == static_cast<float>(1 / b) ? 0 : result;
        case Op::Sqrt:
            return a == 0 || a == 1 ? 0 : result;
        case Op::Input:
            return result;
        default:
            return 0;
    }
}

}  // namespace

void Nudger::start(const glsl::Code& code, const glsl::Bindings& bindings) {
    code_ = &code;
    bindings_ = &bindings;
    // A fragment gets the same noise whether or not this nudger has met its vertices.
    roundings_ = &code == &bindings.program->fragment.code ? 1U << 31 : roundings_;
}

void Nudger::after(glsl::Id id, const glsl::Instruction& instruction, glsl::Registers registers) {
    if (instruction.op == Op::Sample) {
        sample(id, instruction, registers);
    } else if (instruction.op == Op::Channel) {
        for (int lane = 0; answers_ && lane < registers.laneCount; ++lane) {
            registers.setFloat(id, lane, (*answers_)[lane][static_cast<int>(instruction.literal)]);
        }
    } else if (instruction.op == Op::Neighbour) {
        flipQuad(id, instruction, registers);
    } else if (trial_.arithmeticError != 0 && instruction.type == glsl::Type::Float) {
        round(id, instruction, registers);
        scatter(id, instruction, registers);
    }
}

void Nudger::round(glsl::Id id, const glsl::Instruction& instruction, glsl::Registers registers) {
    // Attributes, flat varyings and the pixel's own place are given exactly.
    const glsl::Linked& linked = *bindings_->program;
    const bool isVertexStage = code_ == &linked.vertexCode;
    if (instruction.op == Op::Input &&
        (isVertexStage || (std::cmp_greater_equal(instruction.literal, linked.fragment.firstFlat) &&
                           instruction.literal != detail::fragCoordInput + 2 &&
                           instruction.literal != detail::fragCoordInput + 3))) {
        return;
    }
    for (int lane = 0; lane < registers.laneCount; ++lane) {
        const auto operand = [&](int i) {
            return registers.floatAt(instruction.operands[i], lane);
        };
        const float result = registers.floatAt(id, lane);
        const double size =
            roundedSizeOf(instruction.op, operand(0), operand(1), operand(2), result);
        const float noise = noiseOf(trial_.seed, ++roundings_);
        if (glsl::isArithmetic(instruction.op) && instruction.literal == glsl::coarseOnDrivers) {
            registers.setFloat(
                id, lane, result + std::copysign(angleFreedom, noise * trial_.arithmeticError));
        } else if (std::isfinite(size) && size != 0) {
            registers.setFloat(id, lane,
                               static_cast<float>(result + size * trial_.arithmeticError * noise));
        }
    }
}

void Nudger::scatter(glsl::Id id, const glsl::Instruction& instruction, glsl::Registers registers) {
    if (scatter_ == nullptr || instruction.op != Op::Subtract) {
        return;
    }
    const glsl::Instruction& whole = code_->instructions[instruction.operands[1]];
    if (whole.op != Op::Floor || whole.operands[0] != instruction.operands[0]) {
        return;
    }
    std::uint32_t& parts = (*scatter_)[&instruction];
    // In a loop only the first pass counts, since the others differ with no nudge at all.
    if (const float value = registers.floatAt(id, 0);
        trial_.valueShift == 0 && met_.insert(&instruction).second && value >= 0 && value < 1) {
        parts |= 1U << static_cast<int>(32 * value);
    }
    for (int lane = 0; trial_.hashValue && isScattered(parts) && lane < registers.laneCount;
         ++lane) {
        registers.setFloat(id, lane, *trial_.hashValue);
    }
}

// A difference along a row may be taken in either row, and one along a column in either column.
void Nudger::flipQuad(glsl::Id id, const glsl::Instruction& instruction,
                      glsl::Registers registers) const {
    const auto source = [&](int lane) { return glsl::neighbourOf(lane, instruction.literal); };
    const int flip = trial_.quadFlip & (source(0) != source(2)   ? 2
                                        : source(0) != source(1) ? 1
                                                                 : 3);
    for (int lane = 0; registers.laneCount == 4 && lane < 4; ++lane) {
        registers.at(id, lane) = registers.at(instruction.operands[0], source(lane) ^ flip);
    }
}

void Nudger::sample(glsl::Id id, const glsl::Instruction& instruction, glsl::Registers registers) {
    answers_.reset();
    if (trial_.valueShift == 0) {
        return;
    }
    answers_.emplace();
    for (int lane = 0; lane < registers.laneCount; ++lane) {
        const auto row = [&](int i) { return registers.floatAt(instruction.operands[i], lane); };
        (*answers_)[lane] = answerTo({std::bit_cast<TextureCall>(instruction.literal), row(0),
                                      row(1), row(2), row(3), row(4)},
                                     id);
    }
}

glm::vec4 Nudger::answerTo(TextureQuestion question, std::uint32_t read) const {
    const auto turn = [&](std::uint32_t which) {
        return trial_.seed != 0 && noiseOf(~trial_.seed, 8 * read + which) < 0 ? -1.0f : 1.0f;
    };
    const Sampler& sampler = bindings_->samplers[question.call.sampler];
    const Texture& texture = *sampler.texture;
    const bool isFetch = question.call.kind == TextureCall::Fetch,
               isShadow = texture.format() == Texture::Format::Depth;

    const float exactLevel = question.levelOfDetail;
    const float levelShift = turn(0) * trial_.levelShift *
                             (question.call.kind == TextureCall::ByDerivatives ? 1
                              : isFetch                                        ? 0
                                                                               : 1.0f / 64);
    question.levelOfDetail += levelShift;
    if (const float whole = levelShift > 0 ? std::ceil(exactLevel) : std::floor(exactLevel);
        trial_.takesWholeLevel) {
        question.levelOfDetail = std::abs(whole - exactLevel) < std::abs(levelShift)
                                     ? whole
                                     : exactLevel + levelShift / 2;
    }
    if (!isFetch) {
        const float level = sampler.mip == MipFilter::None
                                ? 0
                                : std::fmin(std::fmax(question.levelOfDetail, 0.0f),
                                            static_cast<float>(texture.levelCount() - 1));
        const Size size = texture.size(static_cast<int>(level));
        question.u +=
            turn(1) * trial_.placeShift.x * placeFreedomInTexels / static_cast<float>(size.width);
        question.v +=
            turn(2) * trial_.placeShift.y * placeFreedomInTexels / static_cast<float>(size.height);
    }
    const float sign = turn(3) * trial_.valueShift;
    if (isShadow) {
        return {compared(question, sign), 0, 0, 1};
    }
    const glm::vec4 answer =
        raster::answerTo(question, bindings_->samplers.data()) + changeInPass(question, sign);
    // An sRGB texel may be decoded to within a level.
    const glm::vec4 slope =
        texture.format() == Texture::Format::Srgb8
            ? glm::vec4(0.1f + 2.2f * glm::sqrt(glm::max(glm::vec3(answer), 0.0f)), 1)
            : glm::vec4(isFetch ? 0 : 1);
    return glm::clamp(
        answer + valueFreedom * slope * sign * glm::vec4(1, turn(4), turn(5), turn(6)), 0.0f, 1.0f);
}

// The other renderer drew the pass too, and had its freedom there as well.
std::optional<glm::vec4> Nudger::texelOfPass(const TextureQuestion& question,
                                             const TexelShare& texel, float sign) const {
    const Size size = bindings_->samplers[question.call.sampler].texture->size();
    const bool isInside =
        texel.x >= 0 && texel.y >= 0 && texel.x < size.width && texel.y < size.height;
    const auto range =
        isInside ? doubtOf_(question.call.sampler, {texel.x, texel.y}) : std::nullopt;
    return range ? std::optional(sign > 0 ? range->high : range->low) : std::nullopt;
}

glm::vec4 Nudger::changeInPass(const TextureQuestion& question, float sign) const {
    glm::vec4 change(0);
    if (texelOfPass(question, {}, sign)) {
        for (const TexelShare& texel : texelsOf(question, bindings_->samplers.data())) {
            change += texel.weight *
                      (texelOfPass(question, texel, sign).value_or(texel.value) - texel.value);
        }
    }
    return change;
}

// How several texels' comparisons are blended is the driver's choice (OpenGL 3.3 core, 3.8.16).
// softpipe blends the depths and compares once. So where the texels disagree, any answer is right.
float Nudger::compared(TextureQuestion question, float sign) const {
    const Sampler& sampler = bindings_->samplers[question.call.sampler];
    const float wanted = sign > 0 ? 1 : 0, depth = question.depth;
    for (const float way : {-1.0f, 1.0f}) {
        question.depth = depth - way * 0x1p-22f;
        const auto passes = [&](float stored) {
            return math::passes(sampler.compare, math::saturate(question.depth), stored) ? 1.0f
                                                                                         : 0.0f;
        };
        for (const TexelShare& texel : texelsOf(question, bindings_->samplers.data())) {
            const std::optional<glm::vec4> drawn = texelOfPass(question, texel, way);
            const bool isBorder = texel.value.a == 0;
            const float result = drawn      ? passes(drawn->x)
                                 : isBorder ? passes(static_cast<float>(sampler.border.r) / 255)
                                            : texel.value.r;
            if (result == wanted) {
                return wanted;
            }
        }
    }
    return 1 - wanted;
}

}  // namespace glcheck
