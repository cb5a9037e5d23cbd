// Triangle setup. It takes a triangle in window coordinates, and works out everything that is the
// same for all of its pixels. A GPU has a unit for this between the clipper and the rasterizer.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <optional>

#include "raster/reference/viewport.h"
#include "raster/render_pass.h"

namespace raster::reference {

struct TriangleSetup {
    // The edges run counter-clockwise, whichever way the triangle faces.
    std::array<Edge, 3> edges;

    // The fill rule says, for each edge, whether a sample that lies exactly on it is inside.
    std::array<bool, 3> ownsTies;

    Scissor pixels;  // the bounding box, within the image

    // Depth, 1/w and the barycentric weights are linear functions of the offset from `anchor`,
    // which is vertex 0 in subpixels.
    glm::ivec2 anchor;
    math::TrianglePlanes planes;

    Winding winding;
    bool isFrontFacing;
};

// Returns nothing if the triangle is culled or has no area.
std::optional<TriangleSetup> setUp(const WindowTriangle& window, const DrawCall& draw,
                                   const RenderPass& pass);

}  // namespace raster::reference
