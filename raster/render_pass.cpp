// Turns a Frame into its list of render passes, and checks that each pass's attachments fit
// together.

#include "raster/render_pass.h"

#include <fmt/core.h>

#include <algorithm>

#include "raster/draw_checks.h"
#include "raster/error.h"

namespace raster {
namespace {

Error errorInPass(std::size_t number, const std::string& problem) {
    return Error{fmt::format("pass {} {}", number, problem)};
}

// Only a pass that uses the stencil test pays for a stencil buffer.
void addStencilIfUsed(RenderPass& pass) {
    if (!pass.depth.texture && std::ranges::any_of(pass.draws, [](const DrawCall& draw) {
            return draw.stencil.has_value();
        })) {
        pass.depth.format = TexelFormat::Depth24Stencil8;
    }
}

void attach(const Attachment& attachment, bool asDepth, RenderPass& pass) {
    const Texture* texture = attachment.texture.get();
    if (texture == nullptr || texture->kind() == TextureKind::Buffer ||
        infoOf(texture->format()).isDepth != asDepth) {
        throw errorInPass(pass.number,
                          asDepth ? "needs a texture of depths as its depth attachment"
                                  : "needs a texture of colours in each colour attachment");
    }
    if (attachment.level < 0 || attachment.level >= texture->levelCount() ||
        attachment.layer < allLayers || attachment.layer >= texture->layerCount(attachment.level)) {
        throw errorInPass(pass.number,
                          fmt::format("draws into layer {} of level {}, which its texture lacks",
                                      attachment.layer, attachment.level));
    }
    const bool isFirst = pass.size == Size();
    const auto layer = attachment.layer == allLayers ? std::optional(0) : std::nullopt;
    if (!isFirst && (pass.size != texture->size(attachment.level) || pass.layer != layer ||
                     pass.samples != texture->layout().samples())) {
        throw errorInPass(pass.number,
                          "needs attachments of one size and one number of samples, and either all "
                          "or none of them layered");
    }
    for (const PassBuffer& other : pass.colors()) {
        if (other.texture.get() == texture && other.level == attachment.level &&
            other.layer == attachment.layer) {
            throw errorInPass(pass.number, "has the same image in two attachments");
        }
    }
    pass.size = texture->size(attachment.level);
    pass.samples = texture->layout().samples();
    pass.layer = layer;
    (asDepth ? pass.depth : pass.colorBuffers[pass.colorCount++]) = {attachment, texture->format()};
}

RenderPass renderPassOf(const Frame& frame, std::size_t number) {
    const Pass& source = frame.passes[number];
    RenderPass pass{.size = {}, .draws = source.draws, .source = &source, .number = number};
    if (source.colors.empty() && !source.depth.texture) {
        if (!source.target || !source.target->isOfPass() ||
            std::ranges::count(frame.passes, source.target, &Pass::target) > 1) {
            throw errorInPass(number, "needs a target of its own, from Texture::ofPass()");
        }
        const bool isDepth = infoOf(source.target->format()).isDepth;
        attach({source.target, isDepth ? glm::vec4(farthestDepth) : source.background, 0}, isDepth,
               pass);
    } else if (source.target) {
        throw errorInPass(number, "has both a target and attachments; give one or the other");
    }
    if (source.colors.size() > maxColorTargets) {
        throw errorInPass(number, fmt::format("has {} colour attachments; the most is {}",
                                              source.colors.size(), maxColorTargets));
    }
    for (const Attachment& color : source.colors) {
        attach(color, /*asDepth=*/false, pass);
    }
    if (source.depth.texture) {
        attach(source.depth, /*asDepth=*/true, pass);
    }
    addStencilIfUsed(pass);
    return pass;
}

RenderPass imagePassOf(const Frame& frame) {
    if (!frame.size.isDrawable()) {
        throw Error(fmt::format("the frame is {}x{}; each side must be from 1 to {} pixels",
                                frame.size.width, frame.size.height, maxImageSide));
    }
    if (frame.samples != 1 && frame.samples != 4) {
        throw Error(fmt::format("the frame has {} samples in a pixel; use 1 or 4", frame.samples));
    }
    RenderPass pass = RenderPass{.size = frame.size,
                                 .samples = frame.samples,
                                 .draws = frame.draws,
                                 .mistakes = frame.mistakes,
                                 .number = frame.passes.size()}
                          .withPlainColor(frame.background, frame.srgb);
    if (frame.keptColors) {
        if (frame.keptColors->format() != pass.colorBuffers[0].format) {
            throw Error("the frame's kept colours must be Srgb8 if it is sRGB, or else Rgba8");
        }
        pass.colorCount = 0;
        attach({frame.keptColors}, /*asDepth=*/false, pass);
    }
    if (frame.keptDepths) {
        attach({frame.keptDepths}, /*asDepth=*/true, pass);
    }
    addStencilIfUsed(pass);
    return pass;
}

void addEachLayerOf(RenderPass pass, std::vector<RenderPass>& passes) {
    int layerCount = maxTextureLayers;
    pass.forEachBuffer([&](const PassBuffer& buffer, int /*index*/) {
        layerCount = buffer.texture ? std::min(layerCount, buffer.texture->layerCount(buffer.level))
                                    : layerCount;
    });
    for (int layer = 0; layer < layerCount; ++layer) {
        pass.layer = pass.depth.layer = layer;
        for (PassBuffer& color : pass.colorBuffers) {
            color.layer = layer;
        }
        passes.push_back(pass);
    }
}

}  // namespace

TexelWords PassBuffer::firstWordsAt(glm::ivec2 pixel, int sample) const {
    const FormatInfo& info = infoOf(format);
    glm::dvec4 cleared = clear.value_or(glm::dvec4(0));
    cleared.y = info.isDepth ? clearStencil.value_or(0) : cleared.y;
    TexelWords words = wordsOf(cleared, format);
    for (int word = 0; word < info.wordCount(); ++word) {
        words[word] = keepsWord(word) ? rowBefore(word, sample, pixel.y)[pixel.x] : words[word];
    }
    return words;
}

RenderPass RenderPass::withoutColors() const {
    RenderPass pass = *this;
    pass.colorCount = 0;
    return pass;
}

RenderPass RenderPass::withPlainColor(glm::vec4 background, bool isSrgb) const {
    RenderPass pass = *this;
    pass.colorCount = 1;
    pass.colorBuffers[0] = {{.clear = background},
                            isSrgb ? TexelFormat::Srgb8 : TexelFormat::Rgba8};
    return pass;
}

std::vector<RenderPass> renderPassesOf(const Frame& frame, std::vector<RenderPass> storage) {
    const RenderPass image = imagePassOf(frame);
    if (frame.passes.size() > maxPasses) {
        throw Error(
            fmt::format("the frame has {} passes; the most is {}", frame.passes.size(), maxPasses));
    }
    storage.clear();
    for (std::size_t number = 0; number <= frame.passes.size(); ++number) {
        const RenderPass pass = number < frame.passes.size() ? renderPassOf(frame, number) : image;
        checkDraws(pass, storage);
        if (pass.layer) {
            addEachLayerOf(pass, storage);
        } else {
            storage.push_back(pass);
        }
    }
    return storage;
}

void Frame::validate() const {
    renderPassesOf(*this);
}

}  // namespace raster
