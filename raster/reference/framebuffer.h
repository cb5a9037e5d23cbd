// The framebuffer holds a depth, a stencil value and up to eight colours for each sample. Blending
// into it, and averaging each pixel's samples at the end, is the job of a GPU's render output
// units.
#pragma once

#include <bit>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "raster/math/screen.h"
#include "raster/render_pass.h"
#include "raster/stages/shader_calls.h"

namespace raster::reference {

struct Sample {
    glm::ivec2 pixel;
    int number;  // within the pixel, from 0
};

class Framebuffer {
public:
    // It holds only the pixels within the scissor, which start out cleared or as they were kept.
    Framebuffer(const RenderPass& pass, Scissor scissor);

    // Blends the colours into the sample, and stores the depth if the draw writes depths.
    void write(const DrawCall& draw, Sample sample, const ShadedFragment& fragment, float depth);
    void setStencil(Sample sample, std::uint8_t value) { stencils_[indexOf(sample)] = value; }

    // Returns the average of the pixel's samples, which is called the multisample resolve. The
    // pass's first colour must have 8 bits.
    Rgba8 resolvedColorOf(glm::ivec2 pixel) const;

    // Returns a sample's words in one of the buffers, numbered as in RenderPass::forEachBuffer().
    TexelWords wordsOf(Sample sample, int buffer) const;
    float depthOf(Sample sample) const { return depths_[indexOf(sample)]; }
    std::uint8_t stencilOf(Sample sample) const { return stencils_[indexOf(sample)]; }
    std::span<float> depths() { return depths_; }
    Scissor scissor() const { return scissor_; }

private:
    std::size_t indexOf(Sample sample) const;
    void load(const PassBuffer& buffer, int index);

    const RenderPass& pass_;
    Scissor scissor_;
    std::vector<float> depths_;
    std::vector<std::uint8_t> stencils_;
    // For each colour target, the words of one sample after another.
    std::array<std::vector<std::int32_t>, maxColorTargets> colors_;
};

}  // namespace raster::reference
