// The one form in which renderers see a frame: a list of render passes. A pass clears or keeps its
// buffers and then makes its draws in order. Every pass but the last draws into textures, such as a
// shadow map, and the last one draws the image.
#pragma once

#include <span>
#include <vector>

#include "raster/frame.h"

namespace raster {

// The depth buffer is cleared to this value.
inline constexpr float farthestDepth = 1;

// One of a pass's colour buffers, or its buffer of depths and stencil values.
struct PassBuffer : Attachment {
    // `texture` is null in a buffer that no later pass can read. Otherwise it only names a texture,
    // for each renderer keeps its own texels. If the buffer is not cleared, `before` has those.
    TexelFormat format = TexelFormat::Rgba8;
    const Texture* before = nullptr;

    bool isKept() const { return !clear || (infoOf(format).hasStencil() && !clearStencil); }
    bool keepsWord(int word) const {
        return before != nullptr && (infoOf(format).isDepth && word == 1 ? !clearStencil : !clear);
    }
    const std::int32_t* rowBefore(int word, int sample, int y) const {
        return before->rowOf(level, layer * before->layout().samples() + sample, y) +
               word * before->planeSize();
    }
    // Returns the words of a texel as the pass finds it.
    TexelWords firstWordsAt(glm::ivec2 pixel, int sample) const;
};

struct RenderPass {
    Size size;
    int samples = 1;  // in each pixel
    std::span<const DrawCall> draws{};
    RasterMistakes mistakes{};

    int colorCount = 0;
    std::array<PassBuffer, maxColorTargets> colorBuffers{};
    PassBuffer depth{{.clear = glm::dvec4(farthestDepth), .clearStencil = 0}, TexelFormat::Depth24};

    // A layered Pass becomes one render pass for each layer, which draws only that layer's
    // primitives.
    std::optional<int> layer{};
    // This is the Pass that it comes from, and its index. The image comes after the last of them.
    const Pass* source = nullptr;
    std::size_t number = 0;

    std::span<const PassBuffer> colors() const { return std::span(colorBuffers).first(colorCount); }
    bool keepsDepthsOnly() const { return colorCount == 0; }

    // Calls `visit` with each colour buffer and then with the depth buffer, and with its index.
    template <class Visit>
    void forEachBuffer(Visit visit) const {
        for (int i = 0; i <= colorCount; ++i) {
            visit(i < colorCount ? colorBuffers[i] : depth, i);
        }
    }

    // Returns the same pass with no colour buffers, or with one of 8 bits that is cleared to
    // `background`.
    RenderPass withoutColors() const;
    RenderPass withPlainColor(glm::vec4 background, bool isSrgb = false) const;
};

// Returns the frame's passes in order. They point into the frame, which must outlive them. A caller
// that must not allocate can hand back the last result as `storage`. Throws Error if the frame is
// invalid.
std::vector<RenderPass> renderPassesOf(const Frame& frame, std::vector<RenderPass> storage = {});

}  // namespace raster
