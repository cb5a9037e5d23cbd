// The stencil operations and blending in double precision, straight from OpenGL 3.3 core, sections
// 4.1.4 and 4.1.7.
#pragma once

#include <optional>

#include "raster/render_pass.h"

namespace glcheck::exact {

bool passesStencilTest(const raster::StencilFace& face, int stored);
int stencilAfter(raster::StencilOp op, const raster::StencilFace& face, int stored);

// Returns how a draw blends into a colour target, or nothing if it does not.
std::optional<raster::BlendState> blendingOf(const raster::DrawCall& draw,
                                             const raster::RenderPass& pass, int target);

// Returns whether a draw changes each channel of a colour target.
glm::bvec4 channelsWrittenBy(const raster::DrawCall& draw, const raster::RenderPass& pass,
                             int target);

// The colours must already be clamped, if the target's format calls for that.
struct BlendColors {
    glm::dvec4 source, source1, destination, constant;
};
glm::dvec4 blended(const raster::BlendState& state, const BlendColors& colors);

}  // namespace glcheck::exact
