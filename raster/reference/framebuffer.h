// The depth test and the write to memory: a GPU's "render output" units. In: a fragment. Out: the
// image, in which each pixel holds the nearest fragment so far.
#pragma once

#include <algorithm>
#include <bit>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "raster/image.h"
#include "raster/math/scalar.h"

namespace raster::reference {

inline constexpr float farthestDepth = 1;

inline Rgba8 toRgba8(glm::vec4 color) {
    static_assert(std::endian::native == std::endian::little);
    return std::bit_cast<Rgba8>(math::packRgba8(math::fromGlm(color)));
}

// The pixels that are to be drawn, corners included.
struct Scissor {
    glm::ivec2 first, last;

    static Scissor allOf(Size size) { return {{0, 0}, {size.width - 1, size.height - 1}}; }
};

// Its image holds the pixels of the scissor alone.
class Framebuffer {
public:
    Framebuffer(Image& image, Scissor scissor, glm::vec4 background)
        : image_(image), scissor_(scissor) {
        image_.resize({scissor.last.x - scissor.first.x + 1, scissor.last.y - scissor.first.y + 1});
        std::ranges::fill(image_.pixels, toRgba8(background));
        depths_.assign(image_.pixels.size(), farthestDepth);
    }

    Scissor scissor() const { return scissor_; }
    std::span<float> depths() { return depths_; }

    bool passesDepthTest(glm::ivec2 pixel, float depth) const {
        return depth < depths_[indexOf(pixel)];
    }

    void write(glm::ivec2 pixel, glm::vec4 color, float depth) {
        image_.pixels[indexOf(pixel)] = toRgba8(color);
        depths_[indexOf(pixel)] = depth;
    }

private:
    // Window coordinates have y up, but an image starts with its top row.
    std::size_t indexOf(glm::ivec2 pixel) const {
        return static_cast<std::size_t>(scissor_.last.y - pixel.y) * image_.size.width + pixel.x -
               scissor_.first.x;
    }

    Image& image_;
    Scissor scissor_;
    std::vector<float> depths_;
};

}  // namespace raster::reference
