#include "raster/scene/not_drawn.h"

#include <algorithm>

#include "raster/draw_inputs.h"
#include "raster/glsl/link.h"

namespace raster {

std::vector<std::string> notDrawnIn(const Frame& frame, int imageOutputs) {
    std::vector<std::string> messages = frame.notDrawn;
    const auto addShadersOf = [&](const std::vector<DrawCall>& draws, int colorTargets) {
        for (const DrawCall& draw : draws) {
            if (!draw.shader.program || !draw.shader.program->linked) {
                continue;
            }
            const bool writesColors = std::ranges::any_of(
                std::span(draw.colorMasks).first(std::min(colorTargets, maxColorTargets)),
                &ColorMask::bits);
            for (const std::string& message : draw.shader.program->linked->notDrawnWith(
                     writesColors ? colorTargets : 0, [&](const std::string& name) {
                         return draw.mesh && attributeNamed(name, draw) != nullptr;
                     })) {
                if (std::ranges::find(messages, message) == messages.end()) {
                    messages.push_back(message);
                }
            }
        }
    };
    for (const Pass& pass : frame.passes) {
        const bool hasDepthsOnly =
            pass.colors.empty() &&
            (pass.target ? infoOf(pass.target->format()).isDepth : pass.depth.texture != nullptr);
        addShadersOf(pass.draws,
                     hasDepthsOnly ? 0 : std::max(1, static_cast<int>(pass.colors.size())));
    }
    addShadersOf(frame.draws, imageOutputs);
    return messages;
}

}  // namespace raster
