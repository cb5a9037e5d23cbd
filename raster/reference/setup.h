// Triangle setup. In: a clipped triangle. Out: all that is the same for each of its pixels, or
// nothing if it is culled. A GPU has a unit for this between the clipper and the rasterizer.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <optional>

#include "raster/frame.h"
#include "raster/math/scalar.h"
#include "raster/reference/shade.h"

namespace raster::reference {

struct TriangleSetup {
    std::array<Edge, 3> edges;  // counter-clockwise, whichever way the triangle faces
    std::array<bool, 3>
        ownsTies;  // for each edge: whether a sample that is exactly on it is inside
    glm::ivec2 firstPixel, lastPixel;  // its bounding box, within the image
    glm::ivec2 anchor;                 // vertex 0, in subpixels
    math::TrianglePlanes planes;
    Winding winding;
    bool isFrontFacing;
};

std::optional<TriangleSetup> setUp(const ShadedTriangle& triangle, const DrawCall& draw,
                                   Size imageSize);

// Whether the draw drops triangles that have this winding on the screen.
bool culls(const DrawCall& draw, Winding winding);

// Polygon offset, like culling, leaves lines and points alone.
DepthState depthStateOf(const DrawCall& draw);

}  // namespace raster::reference
