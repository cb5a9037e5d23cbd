// Follows a pixel back into earlier passes. Its colour may come from a texture that one of them has
// drawn, or may simply be what one of them left in the same image.
#pragma once

#include <map>

#include "raster/trace/story.h"

namespace raster::trace {

struct PixelOrigin {
    std::string how;  // such as "texture(shadowMap)"
    std::size_t pass;
    int layer;         // It is 0 unless the pass draws several layers.
    glm::ivec2 pixel;  // counted from the top left
};

// For each texture read, it gives the texel with the greatest weight. Only the first read of each
// texture is followed.
inline std::vector<PixelOrigin> originsOf(const FrameInspector& inspector,
                                          const PixelStory& story) {
    std::vector<PixelOrigin> origins;
    const auto add = [&](const std::string& how, const Texture* texels,
                         const WeightedTexel& texel) {
        const std::optional<RenderPass> pass =
            inspector.passThatDrew(texels, texel.level, texel.layer);
        if (pass && std::ranges::count(origins, how, &PixelOrigin::how) == 0) {
            const glm::ivec2 inside =
                glm::clamp({texel.x, texel.y}, glm::ivec2(0),
                           glm::ivec2(pass->size.width, pass->size.height) - 1);
            origins.push_back(
                {how, pass->number, pass->layer.value_or(0), flipped(inside, pass->size)});
        }
    };
    const FragmentStory* shown = story.mainFragment();
    if (const PassBuffer& buffer = inspector.renderPass().colorBuffers[0];
        shown == nullptr || shown->outcome != Outcome::Visible) {
        add("the colour under the draws", buffer.before,
            {buffer.level, story.pixel.x, story.pixel.y, buffer.layer});
    }
    for (const Step& step : shown != nullptr && shown->shows() ? std::span(shown->run.steps)
                                                               : std::span<const Step>()) {
        if (step.texture && !step.texture->texels.empty()) {
            add(step.name, step.texture->source,
                std::ranges::max(step.texture->texels, {}, &WeightedTexel::weight));
        }
    }
    return origins;
}

}  // namespace raster::trace
