// The judge measures every difference in steps. In an 8-bit image a step is 1/255. This file says
// what a step is in each of the other formats.
#pragma once

#include "glcheck/judge/range.h"
#include "raster/texture.h"

namespace glcheck {

// How many steps a conversion may be off, beyond the half step of rounding to nearest. The loose
// value follows OpenGL, which lets a colour go to either step beside it (4.6 core, 2.3.5.2). The
// strict one follows Direct3D, which allows an error of a tenth of a step.
inline constexpr double looseRounding = 1, strictRounding = 0.1;

// The part of a render pass's result that is judged at one time.
struct View {
    int buffer = 0;  // as in RenderPass::forEachBuffer()
    bool isStencil = false;
    std::optional<int> sample{};  // Without this, the pixel's samples are averaged.

    bool operator==(const View&) const = default;
};

class StepScale {
public:
    // A float's step is 2⁻¹⁰ of its size, as in a half float, or more in a format with fewer bits.
    // Small values often come from subtracting large ones, and carry their errors. So below a
    // quarter of `typical`, the size of a channel's large values, the steps stop shrinking.
    explicit StepScale(raster::TexelFormat format = raster::TexelFormat::Rgba8,
                       bool isStencil = false, glm::dvec4 typical = glm::dvec4(1));

    // Returns the scale for one view of an image, with the typical values that the image has.
    static StepScale of(const raster::Texture& image, const View& view);

    // Returns the value that a texel's words stand for: a linear colour, or a depth or a stencil
    // value in the first component.
    glm::dvec4 valueOfWords(const raster::TexelWords& words) const;
    // Returns the value that a shader's output stands for.
    glm::dvec4 valueOfOutput(glm::vec4 output) const;

    // Limits a value to the format's range. NaN counts as 0 in a format from 0 to 1, and as the
    // greatest value in a format of floats.
    glm::dvec4 clamped(glm::dvec4 value) const;

    glm::dvec4 stepsOf(glm::dvec4 value) const;
    glm::dvec4 valueOf(glm::dvec4 steps) const;

    // Returns the steps that storing values in this range may give. `slack` is one of the two
    // constants above.
    ColorRange stored(const ColorRange& values, double slack) const;

    // Maps a value to 0 to 1 in a way that shows its variation, for the checks that work on 8 bits.
    glm::dvec4 shown(glm::dvec4 value) const;

    // In a scale with whole steps, a step is the format's own, and blending may round to it.
    bool hasWholeSteps() const { return kind_ == Kind::Whole; }
    bool isSrgb() const { return format_->format == raster::TexelFormat::Srgb8; }
    bool isNormalized() const { return kind_ == Kind::Whole || kind_ == Kind::Fine; }
    bool isDepth() const { return kind_ == Kind::Depth; }
    bool isInteger() const { return kind_ == Kind::Integer; }

private:
    enum class Kind { Whole, Fine, Float, Integer, Depth };
    static Kind kindOf(const raster::FormatInfo& format);

    const raster::FormatInfo* format_;
    Kind kind_;
    bool isStencil_;
    glm::dvec4 typical_, least_{0}, greatest_{0}, stepsPerUnit_{0};
};

}  // namespace glcheck
