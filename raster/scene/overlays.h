// Lines that show how a mesh is made: its edges, and its normals as short green strokes.
#pragma once

#include <span>

#include "raster/scene/geometry.h"

namespace raster {

// `parts` are those of one object.
void addOverlays(const Overlays& wanted, std::span<const Part> parts, std::vector<Part>& overlays);

}  // namespace raster
