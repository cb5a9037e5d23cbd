#include "glcheck/judge/picture.h"

#include <bit>

#include "glcheck/exact/color.h"
#include "raster/pass_rows.h"

namespace glcheck {

using namespace raster;

PassImages imagesOf(const RenderPass& renderPass, FastRenderer& renderer) {
    std::vector<std::shared_ptr<Texture>> images(renderPass.colorCount + 1);
    PassRows rows;
    renderPass.forEachBuffer([&](const PassBuffer& buffer, int index) {
        if (buffer.texture) {
            images[index] = Texture::blank(
                {renderPass.size, buffer.format,
                 renderPass.samples > 1 ? TextureKind::Multisample : TextureKind::Texture2D});
            rows.buffers[index] = PixelRows::of(*images[index], 0, 0);
        }
    });
    renderer.draw(renderPass, rows);
    for (const std::shared_ptr<Texture>& image : images) {
        if (image) {
            image->repeatEdges(0, 0);
        }
    }
    return {images.begin(), images.end()};
}

Image imageOf(const RenderPass& renderPass, FastRenderer& renderer) {
    Image image;
    image.resize(renderPass.size);
    renderer.draw(renderPass, PassRows::of(image));
    return image;
}

std::vector<View> viewsOf(const RenderPass& renderPass) {
    if (renderPass.source == nullptr) {
        return {View()};
    }
    std::vector<View> views;
    renderPass.forEachBuffer([&](const PassBuffer& buffer, int index) {
        for (int sample = 0; buffer.texture && sample < renderPass.samples; ++sample) {
            views.push_back({index, false, sample});
            if (infoOf(buffer.format).hasStencil()) {
                views.push_back({index, true, sample});
            }
        }
    });
    return views;
}

Picture::Picture(Image finalImage, bool isSrgb)
    : image(std::move(finalImage)),
      scale(isSrgb ? TexelFormat::Srgb8 : TexelFormat::Rgba8),
      isFinal_(true) {}

Picture::Picture(const PassImages& images, const View& view, const StepScale& stepScale)
    : scale(stepScale), view_(view), texels_(images[view.buffer]) {
    const bool isPacked = infoOf(texels_->format()).isPacked();
    image.resize(texels_->size());
    for (std::size_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
        const TexelWords words = wordsAt(pixel);
        const glm::u8vec4 bytes =
            isPacked ? glm::dvec4(0) : scale.shown(scale.valueOfWords(words)) * 255.0 + 0.5;
        image.pixels[pixel] =
            isPacked ? std::bit_cast<Rgba8>(words[0]) : Rgba8{bytes.r, bytes.g, bytes.b, bytes.a};
    }
    if (isPacked) {
        texels_.reset();
    }
}

Picture Picture::redrawn(const RenderPass& renderPass, FastRenderer& renderer) const {
    return isFinal_ ? Picture(imageOf(renderPass, renderer), scale.isSrgb())
                    : Picture(imagesOf(renderPass, renderer), view_, scale);
}

TexelWords Picture::wordsAt(std::size_t pixel) const {
    const auto [width, height] = image.size;
    const std::int32_t* first =
        texels_->rowOf(0, view_.sample.value_or(0), height - 1 - static_cast<int>(pixel / width)) +
        pixel % width;
    const FormatInfo& format = infoOf(texels_->format());
    TexelWords words{};
    for (int word = 0; word < format.wordCount(); ++word) {
        // A view of a depth buffer has either its depths or its stencil values.
        words[word] = !format.isDepth || view_.isStencil == (word == 1)
                          ? first[word * texels_->planeSize()]
                          : 0;
    }
    return words;
}

glm::dvec4 Picture::stepsAt(std::size_t pixel) const {
    if (!texels_) {
        return exact::stepsOf(image.pixels[pixel]);
    }
    const glm::dvec4 steps = scale.stepsOf(scale.valueOfWords(wordsAt(pixel)));
    return scale.hasWholeSteps() ? glm::round(steps) : steps;
}

bool Picture::isSameAt(std::size_t pixel, const Picture& other) const {
    return texels_ ? wordsAt(pixel) == other.wordsAt(pixel)
                   : image.pixels[pixel] == other.image.pixels[pixel];
}

}  // namespace glcheck
