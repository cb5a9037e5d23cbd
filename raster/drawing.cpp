#include "raster/drawing.h"

#include <algorithm>

namespace raster {

Drawing PassRunner::drawPasses(const Frame& frame, const Draw& draw) {
    frame.validate();
    draws_.clear();
    drawn_.resize(frame.passes.size());
    for (std::size_t i = 0; i < drawn_.size(); ++i) {
        const Pass& pass = frame.passes[i];
        const Size size = pass.target->size();
        const Texture::Format format = pass.target->format();
        if (!drawn_[i] || drawn_[i]->size() != size || drawn_[i]->format() != format) {
            drawn_[i] = Texture::blankLike(*pass.target);
        }
        draw({size, pass.background, 1, format,
              withDrawnTextures(pass.draws, std::span(frame.passes).first(i))},
             {drawn_[i]->rowToDraw(0), size.width + Texture::padding});
        drawn_[i]->repeatEdges();
    }
    return {frame.size,
            frame.background,
            frame.samples,
            frame.srgb ? Texture::Format::Srgb8 : Texture::Format::Rgba8,
            withDrawnTextures(frame.draws, frame.passes),
            frame.mistakes};
}

// The frame is shared with other renderers, so its draws are changed in a copy.
std::span<const DrawCall> PassRunner::withDrawnTextures(const std::vector<DrawCall>& draws,
                                                        std::span<const Pass> earlier) {
    if (earlier.empty()) {
        return draws;
    }
    draws_ = draws;
    bindings_.resize(std::max(bindings_.size(), draws.size()));
    for (std::size_t i = 0; i < draws.size(); ++i) {
        if (glsl::samplersOf(draws[i].shader).empty()) {
            continue;
        }
        const glsl::Bindings& given = glsl::bindingsOf(draws[i].shader);
        bindings_[i] = bindings_[i] ? bindings_[i] : std::make_shared<glsl::Bindings>();
        glsl::Bindings& ours = *bindings_[i];
        ours.samplers = given.samplers;
        for (Sampler& sampler : ours.samplers) {
            if (sampler.texture->isOfPass()) {
                const auto pass = std::ranges::find(earlier, sampler.texture, &Pass::target);
                sampler.texture = drawn_[pass - earlier.begin()];
            }
        }
        ours.firstWord = given.firstWord;
        ours.firstSampler = ours.samplers.data();
        ours.program = given.program;
        draws_[i].shader.uniforms = bindings_[i];
    }
    return draws_;
}

}  // namespace raster
