// The depth test and the write to memory: a GPU's "render output" units. In: a fragment. Out: the
// image, in which each pixel holds the nearest fragment so far.
#pragma once

#include <algorithm>
#include <bit>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "raster/image.h"
#include "raster/math/scalar.h"

namespace raster::reference {

inline constexpr float farthestDepth = 1;

inline Rgba8 toRgba8(glm::vec4 color) {
    static_assert(std::endian::native == std::endian::little);
    return std::bit_cast<Rgba8>(math::packRgba8(math::fromGlm(color)));
}

class Framebuffer {
public:
    Framebuffer(Image& image, Size size, glm::vec4 background)
        : image_(image), depths_(size.pixelCount(), farthestDepth) {
        image_.resize(size);
        std::ranges::fill(image_.pixels, toRgba8(background));
    }

    Size size() const { return image_.size; }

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
        return static_cast<std::size_t>(size().height - 1 - pixel.y) * size().width + pixel.x;
    }

    Image& image_;
    std::vector<float> depths_;
};

}  // namespace raster::reference
