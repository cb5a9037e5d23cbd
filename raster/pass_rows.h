// The memory into which a CPU renderer writes the result of a render pass.
#pragma once

#include <cstddef>
#include <cstdint>

#include "raster/render_pass.h"

namespace raster {

// One buffer's pixels, with y up. Each is one or more 32-bit words (texel_format.h).
struct PixelRows {
    void* bottomLeft = nullptr;  // If this is null, the buffer is thrown away after the pass.
    std::ptrdiff_t pixelsToRowAbove = 0;
    // If there is no distance to the next sample, each pixel's samples are averaged into one.
    std::ptrdiff_t pixelsToNextWord = 0, pixelsToNextSample = 0;

    static PixelRows of(Image& image) {
        return {&image.at(0, image.size.height - 1), -image.size.width};
    }
    static PixelRows of(Texture& texture, int level, int layer) {
        const int samples = texture.layout().samples();
        const auto [width, height] = texture.size(level);
        const std::ptrdiff_t pitch = width + Texture::padding;
        return {texture.rowToDraw(level, layer * samples, 0), pitch, texture.planeSize(),
                samples > 1 ? pitch * (height + Texture::padding) : 0};
    }

    void* addressOf(glm::ivec2 pixel) const {
        return static_cast<std::int32_t*>(bottomLeft) + pixel.y * pixelsToRowAbove + pixel.x;
    }

    // Returns the same rows, with `pixel` as their bottom left corner.
    PixelRows from(glm::ivec2 pixel) const { return {addressOf(pixel), pixelsToRowAbove}; }

    // Returns the rows of one word of one sample.
    PixelRows planeOf(int word, int sample) const {
        return {static_cast<std::int32_t*>(bottomLeft) + word * pixelsToNextWord +
                    sample * pixelsToNextSample,
                pixelsToRowAbove};
    }

    // Returns how many words and samples of a buffer the rows have room for.
    int wordCountOf(const PassBuffer& buffer) const {
        return bottomLeft == nullptr   ? 0
               : pixelsToNextWord == 0 ? 1
                                       : infoOf(buffer.format).wordCount();
    }
    int sampleCountOf(const RenderPass& pass) const {
        return pixelsToNextSample == 0 ? 1 : pass.samples;
    }
};

// These are indexed as in RenderPass::forEachBuffer().
struct PassRows {
    std::array<PixelRows, maxColorTargets + 1> buffers{};

    // The image takes the pass's first colour, which must have 8 bits, or else its depths' bits.
    static PassRows of(Image& image) { return {{PixelRows::of(image)}}; }
};

}  // namespace raster
