// The depth test, blending and the write to memory: a GPU's "render output" units. In: fragments.
// Out: a colour and a depth for each sample. The formulas are in math/color-inl.h.
#pragma once

#include <bit>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "raster/drawing.h"
#include "raster/math/scalar.h"

namespace raster::reference {

inline constexpr float farthestDepth = 1;

inline Rgba8 toRgba8(glm::vec4 color) {
    static_assert(std::endian::native == std::endian::little);
    return std::bit_cast<Rgba8>(math::packColor(math::fromGlm(color), /*isSrgb=*/false));
}

// The pixels that are to be drawn, corners included.
struct Scissor {
    glm::ivec2 first, last;

    Size size() const { return {last.x - first.x + 1, last.y - first.y + 1}; }
    static Scissor allOf(Size size) { return {{0, 0}, {size.width - 1, size.height - 1}}; }
};

struct Sample {
    glm::ivec2 pixel;
    int number;  // within the pixel
};

// It holds the pixels of the scissor alone.
class Framebuffer {
public:
    Framebuffer(const Drawing& drawing, Scissor scissor);

    Scissor scissor() const { return scissor_; }
    std::span<float> depths() { return depths_; }

    bool passesDepthTest(const DrawCall& draw, Sample sample, float depth) const;
    void write(const DrawCall& draw, Sample sample, glm::vec4 color, float depth);

    float depthOf(Sample sample) const { return depths_[indexOf(sample)]; }
    Rgba8 colorOf(Sample sample) const { return std::bit_cast<Rgba8>(colors_[indexOf(sample)]); }
    Rgba8 resolvedColorOf(glm::ivec2 pixel) const;
    void copyTo(PixelRows rows) const;

private:
    std::size_t indexOf(Sample sample) const;

    const Drawing& drawing_;
    Scissor scissor_;
    std::vector<std::int32_t> colors_;
    std::vector<float> depths_;
};

}  // namespace raster::reference
