#include "glcheck/judge/frame_sides.h"

#include <algorithm>

#include "raster/stages/draw_state.h"

namespace glcheck {

using namespace raster;

RendererTraits RendererTraits::ours() {
    return {.profile = {.rasterization = {.hasExactLines = true, .clipsPointsByCentre = true}},
            .isOurs = true,
            .zeroesVariables = true};
}

FrameSide::FrameSide(const Frame& frame, std::shared_ptr<const TexelHistory> history,
                     const RendererTraits& traits, InstructionSet instructionSet)
    : history_(std::move(history)), shaders_(traits.profile, instructionSet) {
    const TexelBounds texelBounds = [this](const Texture& texels,
                                           const exact::TexelAddress& address,
                                           bool isStencil) -> std::optional<ColorRange> {
        const std::optional<TexelHistory::Writer> writer = history_->writerOf(texels, address);
        return writer ? std::optional(
                            checkerOf(writer->pass, {writer->buffer, isStencil, address.sample})
                                .boundsOfTexel(address.position))
                      : std::nullopt;
    };
    for (RenderPass pass : renderPassesOf(frame)) {
        const std::size_t number = checkers_.size();
        std::vector<DrawCall> draws(pass.draws.begin(), pass.draws.end());
        for (DrawCall& draw : draws) {
            narrowLines(draw, traits.profile.rasterization.maxLineWidth);
        }
        pass.draws = draws;
        pass = binders_.emplace_back().bind(
            pass, [&](const Texture* texture) { return history_->texelsBefore(number, texture); });
        std::deque<PixelChecker>& checkers = checkers_.emplace_back();
        const auto index = std::make_shared<PixelChecker::SharedIndex>();
        for (const View& view : viewsOf(pass)) {
            checkers.emplace_back(
                Side{pass, traits.profile, &shaders_, traits.isOurs, traits.zeroesVariables,
                     traits.hasOtherTexels ? texelBounds : nullptr, view},
                index);
        }
    }
}

const PixelChecker& FrameSide::checkerOf(std::size_t pass, const View& view) const {
    return *std::ranges::find_if(
        checkers_[pass], [&](const PixelChecker& each) { return each.side().view == view; });
}

void FrameSide::narrowLines(DrawCall& draw, double maxLineWidth) {
    if (rasterizedAs(draw) == Primitive::Line && draw.lineWidth > maxLineWidth) {
        draw.lineWidth = static_cast<float>(maxLineWidth);
        narrowsLines_ = true;
    }
}

}  // namespace glcheck
