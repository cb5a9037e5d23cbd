// A frame as the CPU renderers go through it: a drawing for each pass, and then one for the image.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "raster/frame.h"
#include "raster/glsl/run/bindings.h"

namespace raster {

struct Drawing {
    Size size;
    glm::vec4 background;
    int samples;
    Texture::Format format;
    std::span<const DrawCall> draws;
    RasterMistakes mistakes{};

    bool isSrgb() const { return format == Texture::Format::Srgb8; }
    bool keepsDepthsOnly() const { return format == Texture::Format::Depth; }
};

// Where a drawing's pixels go, with y up. Each is an Rgba8, or a depth's bits.
struct PixelRows {
    void* bottomLeft;
    std::ptrdiff_t pixelsToRowAbove;

    void* addressOf(glm::ivec2 pixel) const {
        return static_cast<std::int32_t*>(bottomLeft) + pixel.y * pixelsToRowAbove + pixel.x;
    }
    PixelRows from(glm::ivec2 pixel) const { return {addressOf(pixel), pixelsToRowAbove}; }
};

// Keeps the texels that passes draw, from one frame to the next.
class PassRunner {
public:
    using Draw = std::function<void(const Drawing&, PixelRows)>;

    // Draws the frame's passes, and returns what is left: the image's drawing. That holds until
    // the next call, as long as the frame lives. Throws Error if the frame is invalid.
    Drawing drawPasses(const Frame& frame, const Draw& draw);

    static PixelRows rowsOf(Image& image) {
        return {&image.at(0, image.size.height - 1), -image.size.width};
    }

private:
    std::span<const DrawCall> withDrawnTextures(const std::vector<DrawCall>& draws,
                                                std::span<const Pass> earlier);

    std::vector<std::shared_ptr<Texture>> drawn_;  // for each pass
    std::vector<DrawCall> draws_;
    std::vector<std::shared_ptr<glsl::Bindings>> bindings_;  // for each of `draws_`
};

}  // namespace raster
