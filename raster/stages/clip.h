// Clipping. In: a triangle in clip space. Out: the part of it that is safe to divide by w, as a
// fan of triangles. Both CPU renderers use this clipper.
//
// The near and far planes cut exactly. The sides need not, because the rasterizer visits only
// pixels of the image anyway. So, as on a GPU, they lie far out, at the "guard band", and nearly
// every triangle passes untouched.
#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <vector>

#include "raster/stages/draw_state.h"
#include "raster/stages/shaded_vertex.h"

namespace raster {

// The planes that a draw's primitives are clipped against.
struct ClipVolume {
    static constexpr int fixedPlaneCount = 6, planeCount = fixedPlaneCount + maxClipDistances;

    ClipVolume(const DrawCall& draw, const RenderPass& pass);

    // Returns how far inside a plane each vertex lies, in any unit, or nothing if the plane is not
    // in use. The first planes are the near, the far and the four sides. The others are the
    // shader's own: it gives each vertex's distance in gl_ClipDistance (OpenGL 3.3 core, 2.19).
    std::optional<glm::dvec3> distancesOf(const ShadedTriangle& primitive, int plane) const;

    // Each fixed plane is four coefficients. A clip position is inside the plane if its dot product
    // with them is not negative.
    std::array<glm::dvec4, fixedPlaneCount> fixedPlanes;
    unsigned planesInUse;  // a bit for each plane
};

class ClippedPolygon {
public:
    // Clips `source`, and keeps a reference to it. A triangle with a coordinate that is not finite
    // is dropped.
    ClippedPolygon(const ShadedTriangle& source, const ClipVolume& volume);

    int pieceCount() const { return cornerCount_ < 3 ? 0 : cornerCount_ - 2; }
    ShadedTriangle piece(int index) const;

    // Returns the polygon's corners in order, or none if the triangle is whole or wholly gone.
    std::vector<ShadedVertex> cornersIfCut() const;

private:
    // A corner uses doubles, because a cut near the eye takes a small difference of large
    // coordinates.
    struct Corner {
        glm::dvec4 clipPosition;
        glm::dvec3 weights;  // barycentric weights within the source triangle
    };
    static constexpr int maxCorners =
        3 + ClipVolume::planeCount;  // Each plane adds at most one corner.
    using Corners = std::array<Corner, maxCorners>;

    template <class Distance>
    void cut(Distance distance);
    ShadedVertex vertexAt(const Corner& corner) const;

    const ShadedTriangle& source_;
    Corners corners_;
    int cornerCount_ = 0;
    bool wasCut_ = false;
};

}  // namespace raster
