// Blends fragments into the framebuffer, and resolves its samples into pixels.

#include "raster/reference/framebuffer.h"

#include <algorithm>

#include "raster/stages/draw_state.h"

namespace raster::reference {

Framebuffer::Framebuffer(const RenderPass& pass, Scissor scissor)
    : pass_(pass),
      scissor_(scissor),
      depths_(indexOf({scissor.last, pass.samples})),
      stencils_(depths_.size()) {
    pass.forEachBuffer([&](const PassBuffer& buffer, int index) { load(buffer, index); });
}

void Framebuffer::load(const PassBuffer& buffer, int index) {
    const int wordCount = infoOf(buffer.format).wordCount(), width = scissor_.size().width;
    if (index < pass_.colorCount) {
        colors_[index].resize(depths_.size() * wordCount);
    }
    TexelWords words = buffer.firstWordsAt(scissor_.first, 0);
    for (std::size_t i = 0; i < depths_.size(); ++i) {
        if (buffer.before != nullptr) {
            const std::size_t pixel = i / pass_.samples;
            words = buffer.firstWordsAt(scissor_.first + glm::ivec2(pixel % width, pixel / width),
                                        static_cast<int>(i % pass_.samples));
        }
        if (index < pass_.colorCount) {
            std::copy_n(words.begin(), wordCount, &colors_[index][i * wordCount]);
        } else {
            depths_[i] = std::bit_cast<float>(words[0]);
            stencils_[i] = words[1];
        }
    }
}

// Blending joins a new colour with the stored one (OpenGL 3.3 core, 4.1.7). The usual forms are
//
//   Blend::None    result = new
//   Blend::Alpha   result = new × alpha + stored × (1 - alpha)
//   Blend::Add     result = new × alpha + stored
//
// Each channel is then rounded to the target's format. With 8 bits, it is stored as
// round(255 × clamp(result, 0, 1)). An sRGB target is decoded before the blend and encoded after
// it. The arithmetic is in math/blend-inl.h.
void Framebuffer::write(const DrawCall& draw, Sample sample, const ShadedFragment& fragment,
                        float depth) {
    const auto channelsOf = [&](int target) {
        return std::bit_cast<math::Channels4>(fragment.colors[target]);
    };
    for (int target = 0; target < pass_.colorCount; ++target) {
        const ColorWrite write = colorWriteOf(draw, pass_, target);
        math::writeColor(write, channelsOf(target), channelsOf(1),
                         &colors_[target][indexOf(sample) * write.format->wordCount()]);
    }
    if (draw.depth.write) {
        depths_[indexOf(sample)] = depth;
    }
}

Rgba8 Framebuffer::resolvedColorOf(glm::ivec2 pixel) const {
    std::int32_t samples[maxSamples];
    std::copy_n(&colors_[0][indexOf({pixel, 0})], pass_.samples, samples);
    const bool isSrgb = pass_.colorBuffers[0].format == TexelFormat::Srgb8;
    return std::bit_cast<Rgba8>(pass_.samples == 1 ? samples[0] : math::resolved(samples, isSrgb));
}

TexelWords Framebuffer::wordsOf(Sample sample, int buffer) const {
    if (buffer == pass_.colorCount) {
        return {std::bit_cast<std::int32_t>(depthOf(sample)), stencilOf(sample)};
    }
    const int wordCount = infoOf(pass_.colorBuffers[buffer].format).wordCount();
    TexelWords words{};
    std::copy_n(&colors_[buffer][indexOf(sample) * wordCount], wordCount, words.begin());
    return words;
}

std::size_t Framebuffer::indexOf(Sample sample) const {
    const glm::ivec2 within = sample.pixel - scissor_.first;
    const std::size_t width = scissor_.last.x - scissor_.first.x + 1;
    return (within.y * width + within.x) * pass_.samples + sample.number;
}

}  // namespace raster::reference
