// Runs a shader with the judge's own exact sampler in place of the renderers' texture unit.
#pragma once

#include <functional>
#include <optional>

#include "glcheck/exact/sampler.h"
#include "glcheck/judge/range.h"
#include "raster/glsl/hooked_program.h"

namespace glcheck {

// Returns what a correct renderer may have drawn into a texel of a render pass: a linear colour, or
// a depth or a stencil value in the first component. It returns nothing if no pass drew the texel.
using TexelBounds = std::function<std::optional<ColorRange>(
    const raster::Texture&, const exact::TexelAddress&, bool isStencil)>;

struct TextureHookOptions {
    // Keeps the texture unit's own answer wherever that is close enough to the exact one. A shader
    // then gives exactly our renderers' result, unless their texture unit is wrong.
    bool keepsCloseAnswers = false;

    // If bounds are given, each texel of a render pass is moved to the end of its bounds that
    // raises the answer, or that lowers it if `direction` is negative. A seed other than 0 reverses
    // the direction for half of the shader's reads.
    const TexelBounds* texelBounds = nullptr;
    int direction = 1;
    std::uint32_t seed = 0;
    bool hasPercentageCloserFiltering = false;
};

class TextureHook : public raster::glsl::Hook {
public:
    explicit TextureHook(const TextureHookOptions& options) : options_(options) {}

    void start(const raster::glsl::Code& code, const raster::glsl::Bindings& bindings) override;
    void after(raster::glsl::Id id, const raster::glsl::Instruction& instruction,
               raster::glsl::Registers registers) override;

private:
    std::optional<glm::dvec4> sampleTexture(const raster::TextureQuery& asked,
                                            raster::glsl::Id read) const;
    glm::dvec4 extremeAnswerTo(const exact::TextureQuery& query, const raster::Sampler& sampler,
                               bool wantsHigh) const;

    TextureHookOptions options_;
    const raster::glsl::Bindings* bindings_ = nullptr;
    std::array<std::optional<glm::dvec4>, 4> answers_;  // each lane's answer to the last read
    bool areIntegers_ = false;
};

}  // namespace glcheck
