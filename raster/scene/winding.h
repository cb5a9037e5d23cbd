// The order of a triangle's corners decides which way its normal points. Two neighbours agree
// when they run along their shared edge in opposite directions. Where they do not, one is lit and
// the other dark.
#pragma once

#include <cstddef>

#include "raster/mesh.h"

namespace raster {

// The fewest triangles that must be turned over for all neighbours to agree.
std::size_t countFlippedTriangles(const Mesh& mesh);

// Whether a consistent mesh encloses something, and faces into it.
bool isInsideOut(const Mesh& mesh);

// Each connected piece consistent, and facing outward if it encloses something. An open sheet
// follows its majority. A normal that then points into its face is zeroed, to be computed anew.
Mesh withFixedWinding(const Mesh& mesh);

}  // namespace raster
