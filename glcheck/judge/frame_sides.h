// Sets up a frame's render passes for the judge, as each of the two renderers saw them.
#pragma once

#include <deque>

#include "glcheck/judge/pixel_checker.h"
#include "glcheck/judge/texel_history.h"
#include "raster/pass_runner.h"

namespace glcheck {

struct RendererTraits {
    Profile profile{};
    bool isOurs = false, zeroesVariables = false;  // as in Side

    // True if the judge is given our textures in place of those that this renderer drew in earlier
    // passes. Its own texels may then have been anything that a correct renderer could draw.
    bool hasOtherTexels = false;

    static RendererTraits ours();
};

// One renderer's side of a frame. It has a checker for each view of each render pass.
class FrameSide {
public:
    // The passes find the textures as `history` has them. The frame must outlive this.
    FrameSide(const raster::Frame& frame, std::shared_ptr<const TexelHistory> history,
              const RendererTraits& traits, raster::InstructionSet instructionSet);

    const raster::RenderPass& renderPass(std::size_t pass) const {
        return checkers_[pass].front().side().renderPass;
    }
    const PixelChecker& checkerOf(std::size_t pass, const View& view) const;
    const PixelChecker& imageChecker() const { return checkers_.back().front(); }

    // Returns whether any line was wider than the profile allows, and was narrowed.
    bool narrowsLines() const { return narrowsLines_; }

private:
    void narrowLines(raster::DrawCall& draw, double maxLineWidth);

    std::shared_ptr<const TexelHistory> history_;
    TrialShaders shaders_;
    std::deque<raster::TexelBinder> binders_;
    std::deque<std::deque<PixelChecker>> checkers_;
    bool narrowsLines_ = false;
};

}  // namespace glcheck
