#include "raster/reference/framebuffer.h"

#include <algorithm>
#include <cstring>

namespace raster::reference {

Framebuffer::Framebuffer(const Drawing& drawing, Scissor scissor)
    : drawing_(drawing),
      scissor_(scissor),
      colors_(indexOf({scissor.last, drawing.samples}),
              std::bit_cast<std::int32_t>(toRgba8(drawing.background))),
      depths_(colors_.size(), farthestDepth) {}

bool Framebuffer::passesDepthTest(const DrawCall& draw, Sample sample, float depth) const {
    return math::passes(draw.depth.test, depth, depths_[indexOf(sample)]);
}

void Framebuffer::write(const DrawCall& draw, Sample sample, glm::vec4 color, float depth) {
    std::int32_t& stored = colors_[indexOf(sample)];
    stored = draw.blend == Blend::None
                 ? math::packColor(math::fromGlm(color), drawing_.isSrgb())
                 : math::blended(draw.blend, math::fromGlm(color), stored, drawing_.isSrgb());
    if (draw.depth.write) {
        depths_[indexOf(sample)] = depth;
    }
}

Rgba8 Framebuffer::resolvedColorOf(glm::ivec2 pixel) const {
    std::int32_t samples[maxSamples];
    std::copy_n(&colors_[indexOf({pixel, 0})], drawing_.samples, samples);
    return std::bit_cast<Rgba8>(drawing_.samples == 1 ? samples[0]
                                                      : math::resolved(samples, drawing_.isSrgb()));
}

void Framebuffer::copyTo(PixelRows rows) const {
    for (int y = scissor_.first.y; y <= scissor_.last.y; ++y) {
        for (int x = scissor_.first.x; x <= scissor_.last.x; ++x) {
            const auto bits = drawing_.keepsDepthsOnly()
                                  ? math::bitsOf(depths_[indexOf({{x, y}, 0})])
                                  : std::bit_cast<std::uint32_t>(resolvedColorOf({x, y}));
            std::memcpy(rows.addressOf({x, y}), &bits, sizeof bits);
        }
    }
}

std::size_t Framebuffer::indexOf(Sample sample) const {
    const glm::ivec2 within = sample.pixel - scissor_.first;
    const std::size_t width = scissor_.last.x - scissor_.first.x + 1;
    return (within.y * width + within.x) * drawing_.samples + sample.number;
}

}  // namespace raster::reference
