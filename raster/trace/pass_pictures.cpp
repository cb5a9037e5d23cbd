#include "raster/trace/pass_pictures.h"

#include <glm/common.hpp>

#include "raster/math/rgba8.h"
#include "raster/pass_runner.h"

namespace raster::trace {
namespace {

// `pixelAt` takes a position in the full-size picture, counted from the top left.
template <class PixelAt>
Image sampled(Size size, int longestSide, PixelAt pixelAt) {
    const int step = (std::max(size.width, size.height) - 1) / longestSide + 1;
    Image image;
    image.resize({(size.width - 1) / step + 1, (size.height - 1) / step + 1});
    for (int row = 0; row < image.size.height; ++row) {
        for (int x = 0; x < image.size.width; ++x) {
            image.at(x, row) = pixelAt(x * step, row * step);
        }
    }
    return image;
}

Image pictureOf(const Texture& texels, const PassBuffer& buffer, int longestSide) {
    const FormatInfo& format = infoOf(buffer.format);
    const Size size = texels.size(buffer.level);
    const auto colorAt = [&](int x, int row) {
        glm::dvec4 sum(0);
        for (int sample = 0; sample < texels.layout().samples(); ++sample) {
            sum += texels.valueAt(x, size.height - 1 - row, buffer.layer, buffer.level, sample);
        }
        return (format.isDepth ? glm::dvec3(sum.x) : glm::dvec3(sum)) /
               static_cast<double>(texels.layout().samples());
    };
    double black = 0, white = 1;
    if (format.isDepth || format.isInteger()) {
        std::swap(black, white);
        sampled(size, longestSide, [&](int x, int row) {
            const glm::dvec3 color = colorAt(x, row);
            black = std::min({black, color.r, color.g, color.b});
            white = std::max({white, color.r, color.g, color.b});
            return Rgba8();
        });
        black = white > black ? black : white - 1;
    }
    return sampled(size, longestSide, [&](int x, int row) {
        return toRgba8(glm::vec4((colorAt(x, row) - black) / (white - black), 1));
    });
}

}  // namespace

void forEachDrawnPass(const Frame& frame, FastRenderer& renderer,
                      const std::function<bool(const RenderPass&, const MakePicture&)>& visit) {
    PassRunner runner;
    const std::span<const RenderPass> passes = runner.start(frame);
    for (const RenderPass& pass : passes.first(passes.size() - 1)) {
        runner.draw(pass, [&](const RenderPass& bound, const PassRows& rows) {
            renderer.draw(bound, rows);
        });
        const auto makePicture = [&](int index, int longestSide) {
            const PassBuffer& buffer =
                index < pass.colorCount ? pass.colorBuffers[index] : pass.depth;
            return pictureOf(*runner.texelsOf(buffer.texture.get()), buffer, longestSide);
        };
        if (!visit(pass, makePicture)) {
            return;
        }
    }
}

Image shrunk(const Image& image, int longestSide) {
    return sampled(image.size, longestSide, [&](int x, int row) { return image.at(x, row); });
}

}  // namespace raster::trace
