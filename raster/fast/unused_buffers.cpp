#include "raster/fast/unused_buffers.h"

#include <algorithm>
#include <ranges>

#include "raster/shader_samplers.h"

namespace raster::fast {
namespace {

bool isSampledIn(const RenderPass& pass, const Texture* texture) {
    return std::ranges::any_of(pass.draws, [&](const DrawCall& draw) {
        return std::ranges::any_of(samplersOf(draw.shader), [&](const Sampler& sampler) {
            return sampler.texture.get() == texture;
        });
    });
}

// Returns the buffer through which a later pass is the next to draw into the same image. Returns
// null if there is none, or if something else may see the image first.
PassBuffer* nextUseOf(const PassBuffer& buffer, std::span<RenderPass> later) {
    for (RenderPass& pass : later) {
        if (isSampledIn(pass, buffer.texture.get())) {
            return nullptr;
        }
        for (int i = 0; i <= pass.colorCount; ++i) {
            PassBuffer& other = i < pass.colorCount ? pass.colorBuffers[i] : pass.depth;
            if (other.texture == buffer.texture && other.level == buffer.level &&
                other.layer == buffer.layer) {
                return &other;
            }
        }
    }
    return nullptr;
}

// A pass with no draws only clears. This hands its clears to the passes that next draw into its
// buffers, and returns whether it could do so for all of them.
bool handOverClears(const RenderPass& pass, std::span<RenderPass> later) {
    bool isDone = true;
    pass.forEachBuffer([&](const PassBuffer& buffer, int /*index*/) {
        if (PassBuffer* next = buffer.texture ? nextUseOf(buffer, later) : nullptr) {
            next->clear = next->clear ? next->clear : buffer.clear;
            next->clearStencil = next->clearStencil ? next->clearStencil : buffer.clearStencil;
        } else if (buffer.texture) {
            isDone = false;
        }
    });
    return isDone;
}

// Lets a depth buffer that no later pass needs live in the tiles alone, unless it must be loaded.
void makeTransient(PassBuffer& depth, std::span<const DrawCall> draws) {
    const bool hasStencilTest =
        std::ranges::any_of(draws, [](const DrawCall& draw) { return draw.stencil.has_value(); });
    const bool hasDepthTest = std::ranges::any_of(
        draws, [](const DrawCall& draw) { return draw.depth.test != Compare::Always; });
    depth.clear = hasDepthTest ? depth.clear : glm::dvec4(farthestDepth);
    depth.clearStencil = hasStencilTest ? depth.clearStencil : 0;
    if (depth.isKept()) {
        return;
    }
    depth.texture.reset();
    if (!hasStencilTest && infoOf(depth.format).hasStencil()) {
        depth.format = depth.format == TexelFormat::Depth24Stencil8 ? TexelFormat::Depth24
                                                                    : TexelFormat::Depth;
    }
}

}  // namespace

void UnusedBuffers::dropFrom(std::vector<RenderPass>& passes) {
    for (auto pass = passes.begin(); pass + 1 < passes.end();) {
        const bool isDropped =
            pass->draws.empty() && handOverClears(*pass, {pass + 1, passes.end()});
        pass = isDropped ? passes.erase(pass) : pass + 1;
    }
    // The last pass writes its colours to the image, so it needs a texture only to load them from.
    if (PassBuffer& image = passes.back().colorBuffers[0]; !image.isKept()) {
        image.texture.reset();
    }
    neededDepths_.clear();
    for (RenderPass& pass : passes | std::views::reverse) {
        dropDepths(pass);
        // Nothing comes before the first pass, so what it needs does not matter.
        if (&pass != passes.data()) {
            noteNeededDepths(pass);
        }
    }
}

void UnusedBuffers::dropDepths(RenderPass& pass) const {
    if (pass.depth.texture && !pass.keepsDepthsOnly() && !isNeeded(pass.depth.texture.get())) {
        makeTransient(pass.depth, pass.draws);
    }
}

void UnusedBuffers::noteNeededDepths(const RenderPass& pass) {
    const auto note = [&](const Texture* texture) {
        if (texture != nullptr && infoOf(texture->format()).isDepth && !isNeeded(texture)) {
            neededDepths_.push_back(texture);
        }
    };
    note(pass.depth.isKept() ? pass.depth.texture.get() : nullptr);
    for (const DrawCall& draw : pass.draws) {
        for (const Sampler& sampler : samplersOf(draw.shader)) {
            note(sampler.texture.get());
        }
    }
}

bool UnusedBuffers::isNeeded(const Texture* texture) const {
    return std::ranges::count(neededDepths_, texture) > 0;
}

}  // namespace raster::fast
