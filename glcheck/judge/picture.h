// One view of what a renderer has drawn in a render pass, in the judge's terms.
#pragma once

#include "glcheck/judge/step_scale.h"
#include "raster/fast/renderer.h"
#include "raster/render_pass.h"

namespace glcheck {

// What a render pass has left in each of its buffers, in the order of RenderPass::forEachBuffer().
// Each is a texture of one level and one layer, or null if the pass throws that buffer away.
using PassImages = std::vector<std::shared_ptr<const raster::Texture>>;

// Draws a pass that draws into textures.
PassImages imagesOf(const raster::RenderPass& renderPass, raster::FastRenderer& renderer);

// Draws a pass that has one 8-bit colour.
raster::Image imageOf(const raster::RenderPass& renderPass, raster::FastRenderer& renderer);

// Returns the views that together cover everything that a pass stores.
std::vector<View> viewsOf(const raster::RenderPass& renderPass);

// Pixels are numbered as in an Image, with the top row first.
class Picture {
public:
    Picture(raster::Image finalImage, bool isSrgb);
    Picture(const PassImages& images, const View& view, const StepScale& stepScale);

    // Draws a pass, and returns the same view of it as this picture's.
    Picture redrawn(const raster::RenderPass& renderPass, raster::FastRenderer& renderer) const;

    glm::dvec4 stepsAt(std::size_t pixel) const;
    bool isSameAt(std::size_t pixel, const Picture& other) const;

    // These are the pixels themselves if they have 8 bits, and otherwise as StepScale::shown()
    // gives them.
    raster::Image image;
    StepScale scale;

private:
    raster::TexelWords wordsAt(std::size_t pixel) const;

    View view_;
    bool isFinal_ = false;
    std::shared_ptr<const raster::Texture> texels_;  // This is null if `image` has the pixels.
};

}  // namespace glcheck
