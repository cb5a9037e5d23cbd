#include "glcheck/judge/step_scale.h"

#include <bit>

#include "glcheck/exact/color.h"

namespace glcheck {

using raster::FormatInfo;

StepScale::Kind StepScale::kindOf(const FormatInfo& format) {
    return format.isInteger()                           ? Kind::Integer
           : format.isDepth                             ? Kind::Depth
           : format.number == FormatInfo::Number::Float ? Kind::Float
           : format.bits[0] > 10                        ? Kind::Fine
                                                        : Kind::Whole;
}

// A step of depth is 2⁻²², which is a few ULPs of a depth near 1. Integers have no rounding to
// excuse, so their least difference counts as many steps.
StepScale::StepScale(raster::TexelFormat format, bool isStencil, glm::dvec4 typical)
    : format_(&raster::infoOf(format)),
      kind_(isStencil ? Kind::Integer : kindOf(*format_)),
      isStencil_(isStencil),
      typical_(typical) {
    constexpr int finestBits = 10;
    for (int i = 0; i < (format_->isDepth ? 1 : format_->channelCount()); ++i) {
        const int channel = isStencil ? 1 : i, bits = format_->bits[channel];
        least_[i] = format_->leastOf(channel);
        greatest_[i] = format_->greatestOf(channel);
        stepsPerUnit_[i] = kind_ == Kind::Integer ? 16
                           : kind_ == Kind::Depth ? (bits == 16 ? 65535 : 0x1p22)
                           : kind_ == Kind::Float
                               ? 1 << std::min(format_->fractionBitsOf(channel), finestBits)
                               : (1 << std::min(bits, finestBits)) - 1;
    }
}

// The typical value is the one that nine in ten of a channel's nonzero values stay below.
StepScale StepScale::of(const raster::Texture& image, const View& view) {
    const FormatInfo& format = raster::infoOf(image.format());
    glm::dvec4 typical(1);
    for (int channel = 0; format.number == FormatInfo::Number::Float && !format.isDepth &&
                          channel < format.channelCount();
         ++channel) {
        std::vector<float> sizes;
        for (int y = 0; y < image.size().height; ++y) {
            for (const std::int32_t word : std::span(
                     image.rowOf(0, 0, y) + channel * image.planeSize(), image.size().width)) {
                if (const auto value = std::bit_cast<float>(word); std::isnormal(value)) {
                    sizes.push_back(std::abs(value));
                }
            }
        }
        if (!sizes.empty()) {
            const auto chosen = sizes.begin() + std::ssize(sizes) * 9 / 10;
            std::ranges::nth_element(sizes, chosen);
            // A half float has fewer bits below 2⁻¹⁴, and a driver may flush those to zero.
            typical[channel] =
                std::max<double>(*chosen, format.bits[channel] < 32 ? 0x1p-2 : 0x1p-10);
        }
    }
    return StepScale(format.format, view.isStencil, typical);
}

glm::dvec4 StepScale::valueOfWords(const raster::TexelWords& words) const {
    const glm::dvec4 value = raster::valueOf(words, format_->format);
    return isSrgb() ? exact::lightOf(value * 255.0, true)
                    : clamped(isStencil_ ? glm::dvec4(value.y) : value);
}

glm::dvec4 StepScale::valueOfOutput(glm::vec4 output) const {
    return clamped(!isInteger() ? glm::dvec4(output)
                   : format_->number == FormatInfo::Number::Int
                       ? glm::dvec4(glm::floatBitsToInt(output))
                       : glm::dvec4(glm::floatBitsToUint(output)));
}

// A channel that the format lacks is 0, or 1 if it is alpha.
glm::dvec4 StepScale::clamped(glm::dvec4 value) const {
    for (int i = 0; i < 4; ++i) {
        value[i] = stepsPerUnit_[i] == 0  ? (i == 3 ? 1 : 0)
                   : std::isnan(value[i]) ? (kind_ == Kind::Float ? greatest_[i] : 0)
                                          : std::clamp(value[i], least_[i], greatest_[i]);
    }
    return value;
}

// A float's steps are even up to its floor, and grow with its size from there on.
glm::dvec4 StepScale::stepsOf(glm::dvec4 value) const {
    if (isSrgb()) {
        return exact::stepsOf(value, true);
    }
    value = clamped(value);
    for (int i = 0; kind_ == Kind::Float && i < 4; ++i) {
        const double size = std::abs(value[i]) / (typical_[i] / 4);
        value[i] = std::copysign(size < 1 ? size : 1 + std::log(size), value[i]);
    }
    return value * stepsPerUnit_;
}

glm::dvec4 StepScale::valueOf(glm::dvec4 steps) const {
    if (isSrgb()) {
        return exact::lightOf(steps, true);
    }
    glm::dvec4 value = steps / glm::max(stepsPerUnit_, 1.0);
    for (int i = 0; kind_ == Kind::Float && i < 4; ++i) {
        const double size = std::abs(value[i]);
        value[i] = std::copysign(size < 1 ? size : std::exp(size - 1), value[i]) * typical_[i] / 4;
    }
    return clamped(value);
}

ColorRange StepScale::stored(const ColorRange& values, double slack) const {
    // The sRGB curve is itself approximated: llvmpipe's is up to a step off.
    const glm::dvec4 reach =
        isInteger() ? glm::dvec4(0)
                    : 0.5 + glm::dvec4(glm::dvec3(isSrgb() ? std::max(slack, 1.0) : slack), slack);
    const ColorRange steps{stepsOf(values.low) - reach, stepsOf(values.high) + reach};
    return hasWholeSteps() ? ColorRange{glm::max(glm::ceil(steps.low), 0.0),
                                        glm::min(glm::floor(steps.high), stepsPerUnit_)}
                           : steps;
}

glm::dvec4 StepScale::shown(glm::dvec4 value) const {
    value = clamped(value);
    if (kind_ == Kind::Float) {
        value /= typical_;
        return 0.5 + 0.5 * value / glm::sqrt(1.0 + value * value);
    }
    return isInteger() ? glm::fract(value / 256.0) : value;
}

}  // namespace glcheck
