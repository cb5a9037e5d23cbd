// Interpolation. It takes a triangle and a pixel, and gives the depth and the varyings there as
// weighted sums of their values at the three vertices.
#pragma once

#include <array>
#include <span>

#include "raster/reference/setup.h"
#include "raster/stages/shader_calls.h"

namespace raster::reference {

// What the fragment shader needs in order to shade one pixel. That is the pixel's own inputs or,
// for a shader that takes derivatives, those of its whole 2×2 quad.
struct InterpolatedInputs {
    std::array<FragmentInputs, 4> quad;
    std::size_t laneCount;
    int ownLane;

    std::span<const FragmentInputs> lanes() const { return {quad.data(), laneCount}; }
};

InterpolatedInputs interpolate(const DrawCall& draw, const RenderPass& pass,
                               const ShadedTriangle& triangle, const TriangleSetup& setup,
                               glm::ivec2 pixel);

// The pixel may lie outside the triangle, and its values are then extrapolated.
FragmentInputs fragmentAt(const DrawCall& draw, const RenderPass& pass,
                          const ShadedTriangle& triangle, const TriangleSetup& setup,
                          glm::ivec2 pixel);

// Returns the barycentric weights of the point on the triangle that is seen at the pixel's centre.
math::Weights weightsAt(const TriangleSetup& triangle, glm::ivec2 pixel);

float depthAt(const TriangleSetup& triangle, glm::ivec2 subpixelPosition);

// Converts weights within a clipped piece into weights within the mesh's own triangle.
glm::vec3 barycentricAt(const ShadedTriangle& piece, math::Weights weights);

}  // namespace raster::reference
