// The usual kinds of blending, whose factors are 0, 1, the fragment's alpha or one minus that. The
// output stage computes those with no branch, and gets the same bits as math/blend-inl.h. A colour
// mask that keeps the stored alpha, as in a target that has none, is such a blend too.
#pragma once

#include "raster/stages/draw_state.h"

namespace raster::fast {

struct PlainBlend {
    struct Factor {
        float constant, perAlpha;
    };
    Factor ofNewColor, ofOldColor, ofNewAlpha, ofOldAlpha;

    // Returns nothing if the draw's first target is written in some other way.
    static std::optional<PlainBlend> of(const DrawCall& draw, const RenderPass& pass) {
        const ColorWrite write = colorWriteOf(draw, pass, 0);
        BlendState state = write.blend.value_or(BlendState());
        if (write.channels == 0b0111) {
            state.alpha = {BlendFactor::Zero, BlendFactor::One};
        }
        bool isPlain = (write.channels & 0b0111) == 0b0111 &&
                       state.color.equation == BlendEquation::Add &&
                       state.alpha.equation == BlendEquation::Add;
        const auto factorOf = [&](BlendFactor factor) -> Factor {
            using enum BlendFactor;
            isPlain = isPlain &&
                      (factor <= One || factor == SourceAlpha || factor == OneMinusSourceAlpha);
            return {factor == One || factor == OneMinusSourceAlpha ? 1.0f : 0.0f,
                    factor == SourceAlpha           ? 1.0f
                    : factor == OneMinusSourceAlpha ? -1.0f
                                                    : 0.0f};
        };
        const PlainBlend blend{factorOf(state.color.source), factorOf(state.color.destination),
                               factorOf(state.alpha.source), factorOf(state.alpha.destination)};
        return isPlain ? std::optional(blend) : std::nullopt;
    }
};

}  // namespace raster::fast
