// Blits, resolves, mip levels and partial clears. Each is a draw of one triangle that covers its
// target, with a small shader of its own, which is also how drivers make them. So they are
// threaded, explained and judged like any other draw.
#pragma once

#include <optional>
#include <vector>

#include "raster/frame.h"

namespace raster {

// Returns a triangle that covers the viewport if its positions are used as they are. Its texture
// coordinates run from 0 to 1 across the viewport.
std::shared_ptr<const Mesh> coveringTriangle();

// Returns the pass that makes a blit. Throws Error for one that OpenGL does not allow: between
// colours and depths, between floats and integers, with a linear filter on anything but colours of
// floats, or with scaling where there are several samples.
Pass blitPass(const Blit& blit);

// Returns the passes that fill each of a texture's mip levels from the one before, as
// glGenerateMipmap does. Throws Error for a texture of depths or of integers.
std::vector<Pass> mipmapPasses(const std::shared_ptr<const Texture>& texture);

// What a clear in the middle of a pass writes. Whatever is left out keeps its value.
struct ClearValues {
    std::optional<glm::vec4> color{};  // for every colour target, none of which may hold integers
    std::optional<float> depth{};
    std::optional<std::uint8_t> stencil{};
};

// Returns a draw that clears. Give it a scissor or masks to clear only a part.
DrawCall clearDraw(const ClearValues& values);

}  // namespace raster
