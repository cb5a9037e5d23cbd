// The polygon mode (OpenGL 3.3 core, 3.6.3). In: a triangle that is not to be filled. Out: its
// three edges as lines, or its three corners as points. They are culled as the triangle would be,
// and face the way that it does.
#pragma once

#include <glm/matrix.hpp>

#include "raster/stages/shaded_vertex.h"

namespace raster {

// The determinant of the vertices' x, y and w has the sign of the triangle's area on the screen. It
// needs no division, so it is right even if a vertex lies behind the eye.
inline Winding windingOf(const ShadedTriangle& triangle) {
    glm::dmat3 vertices;
    for (int i = 0; i < 3; ++i) {
        const glm::vec4 position = triangle[i].clipPosition;
        vertices[i] = {position.x, position.y, position.w};
    }
    return glm::determinant(vertices) > 0 ? Winding::CounterClockwise : Winding::Clockwise;
}

// Returns the edge that starts at a corner, or the corner itself.
inline ShadedTriangle outlinePartOf(const ShadedTriangle& triangle, int corner, PolygonMode mode) {
    const ShadedVertex& last = triangle[mode == PolygonMode::Line ? (corner + 1) % 3 : corner];
    ShadedTriangle part{triangle[corner], last, last};
    part[provokingVertex].varyings.takeFlatFrom(triangle[provokingVertex].varyings);
    return part;
}

}  // namespace raster
