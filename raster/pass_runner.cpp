// Draws a frame's render passes in order, and connects each one's textures to the draws that read
// them.

#include "raster/pass_runner.h"

#include <algorithm>
#include <utility>

#include "raster/shader_samplers.h"

namespace raster {

RenderPass TexelBinder::bind(RenderPass pass, const TexelsOf& texelsOf) {
    draws_.assign(pass.draws.begin(), pass.draws.end());
    uniforms_.resize(std::max(uniforms_.size(), draws_.size()));
    for (std::size_t i = 0; i < draws_.size(); ++i) {
        for (Sampler& sampler : editSamplers(draws_[i].shader, uniforms_[i])) {
            if (const Texture* texels = texelsOf(sampler.texture.get())) {
                // This pointer owns nothing, so that the texels can be used again for a later
                // frame.
                sampler.texture = {std::shared_ptr<void>(), texels};
            }
        }
    }
    pass.draws = draws_;
    for (int i = 0; i <= pass.colorCount; ++i) {
        PassBuffer& buffer = i < pass.colorCount ? pass.colorBuffers[i] : pass.depth;
        buffer.before = buffer.isKept() ? texelsOf(buffer.texture.get()) : nullptr;
    }
    return pass;
}

void PassRunner::drawFrame(const Frame& frame, Image& image, const DrawPass& drawPass,
                           const EditPasses& edit) {
    start(frame);
    if (edit) {
        edit(passes_);
    }
    const std::span<const RenderPass> passes = passes_;
    for (const RenderPass& pass : passes.first(passes.size() - 1)) {
        draw(pass, drawPass);
    }
    image.resize(frame.size);
    drawPass(ready(passes.back()), PassRows::of(image));
}

std::span<const RenderPass> PassRunner::start(const Frame& frame) {
    passes_ = renderPassesOf(frame, std::move(passes_));
    // Memory is freed once three frames have gone by without it. A feedback scene draws into each
    // of its textures in every other frame.
    for (Storage& each : storage_) {
        each.framesUnused =
            std::exchange(each.standsFor, nullptr) != nullptr ? 0 : each.framesUnused + 1;
    }
    std::erase_if(storage_, [](const Storage& each) { return each.framesUnused > 2; });
    return passes_;
}

RenderPass PassRunner::ready(const RenderPass& pass) {
    pass.forEachBuffer([&](const PassBuffer& buffer, int /*index*/) {
        if (buffer.texture && find(buffer.texture.get()) == nullptr) {
            allocate(buffer);
        }
    });
    return passes_.size() == 1 && storage_.empty()
               ? pass
               : binder_.bind(pass, [this](const Texture* texture) { return find(texture); });
}

void PassRunner::draw(const RenderPass& pass, const DrawPass& drawPass) {
    const RenderPass bound = ready(pass);
    PassRows rows;
    pass.forEachBuffer([&](const PassBuffer& buffer, int index) {
        if (buffer.texture) {
            rows.buffers[index] =
                PixelRows::of(*find(buffer.texture.get()), buffer.level, buffer.layer);
        }
    });
    drawPass(bound, rows);
    pass.forEachBuffer([&](const PassBuffer& buffer, int /*index*/) {
        if (buffer.texture) {
            find(buffer.texture.get())->repeatEdges(buffer.level, buffer.layer);
        }
    });
}

// The result has a reference count of its own. A renderer that has cached something for it thus
// sees it expire before the memory is drawn into again.
std::shared_ptr<const Texture> PassRunner::texelsOf(const Texture* texture) const {
    const auto found = std::ranges::find(storage_, texture, &Storage::standsFor);
    if (found == storage_.end()) {
        return nullptr;
    }
    return {found->texels.get(),
            [held = found->texels](const Texture* /*texels*/) mutable { held.reset(); }};
}

Texture* PassRunner::find(const Texture* texture) const {
    const auto found = std::ranges::find(storage_, texture, &Storage::standsFor);
    return found != storage_.end() ? found->texels.get() : nullptr;
}

void PassRunner::allocate(const PassBuffer& buffer) {
    const Texture& texture = *buffer.texture;
    auto free = std::ranges::find_if(storage_, [&](const Storage& each) {
        return each.standsFor == nullptr && each.texels.use_count() == 1 &&
               each.texels->layout() == texture.layout();
    });
    if (free == storage_.end()) {
        free = storage_.insert(free, {Texture::blank(texture.layout())});
    }
    free->standsFor = &texture;
    if (!texture.isOfPass()) {
        *free->texels = texture;
    } else if (buffer.isKept() || texture.levelCount() > 1 || texture.layerCount() > 1) {
        free->texels->clear();
    }
}

}  // namespace raster
