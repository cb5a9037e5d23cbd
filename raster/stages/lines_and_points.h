// Lines and points. In: their shaded vertices. Out: four corners around the pixels that they cover,
// to be drawn as two triangles. Many GPUs do the same, and so need no second rasterizer.
#pragma once

#include <array>
#include <optional>

#include "raster/stages/clip.h"

namespace raster {

// The corners are in counter-clockwise order.
using Quadrilateral = std::array<ShadedVertex, 4>;

// Each function returns nothing if clipping removes the whole primitive. The line runs from vertex
// 0 to vertex 1.
std::optional<Quadrilateral> aroundLine(const ShadedTriangle& line, const DrawCall& draw,
                                        const RenderPass& pass);
std::optional<Quadrilateral> aroundPoint(const ShadedTriangle& point, const DrawCall& draw,
                                         const RenderPass& pass);

// Returns a line's width in pixels, which is rounded unless the pass is multisampled.
double lineWidthOf(const DrawCall& draw, const RenderPass& pass);

// These are the parts of aroundPoint(). The first returns the point's side in pixels, and the
// second widens it even if its centre is out of view.
float pointSizeOf(float givenByShader, const DrawCall& draw);
Quadrilateral widenedPoint(const ShadedTriangle& point, const DrawCall& draw,
                           const RenderPass& pass);

}  // namespace raster
