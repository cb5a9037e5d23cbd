// Shows what a render pass has drawn into one of its buffers, whatever their format.
#pragma once

#include <functional>

#include "raster/fast/renderer.h"
#include "raster/render_pass.h"

namespace raster::trace {

// Makes the picture of a pass's buffer, which is numbered as in RenderPass::forEachBuffer(). A
// picture whose longer side would be over `longestSide` is shrunk.
//
// Colours are clamped to [0, 1], and alpha is left out. Depths and integers have no natural range,
// so those that occur are spread from black to white.
using MakePicture = std::function<Image(int buffer, int longestSide)>;

// Draws each pass before the image, and calls `visit` after it, for as long as that returns true.
// Only a buffer that has a texture can be pictured. Throws Error.
void forEachDrawnPass(const Frame& frame, FastRenderer& renderer,
                      const std::function<bool(const RenderPass&, const MakePicture&)>& visit);

// Returns a smaller copy, made from one pixel of each square of the image.
Image shrunk(const Image& image, int longestSide);

}  // namespace raster::trace
