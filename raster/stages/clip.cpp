// Clips a triangle against planes in clip space, with the Sutherland-Hodgman algorithm.

#include "raster/stages/clip.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "raster/math/screen.h"

namespace raster {

// Depth clamping turns the near and the far plane off. The sides then still keep w from being
// negative.
ClipVolume::ClipVolume(const DrawCall& draw, const RenderPass& pass)
    : planesInUse((draw.depth.clamps ? 0b111100 : 0b111111) | clipDistancesOf(draw)
                                                                  << fixedPlaneCount) {
    const glm::dvec2 guardBand = guardBandNdc(viewportOf(draw, pass).size);
    fixedPlanes = {{
        {0, 0, 1, 1},   // near: z ≥ −w
        {0, 0, -1, 1},  // far:  z ≤ w
        {1, 0, 0, guardBand.x},
        {-1, 0, 0, guardBand.x},
        {0, 1, 0, guardBand.y},
        {0, -1, 0, guardBand.y},
    }};
}

std::optional<glm::dvec3> ClipVolume::distancesOf(const ShadedTriangle& primitive,
                                                  int plane) const {
    if ((planesInUse >> plane & 1) == 0) {
        return std::nullopt;
    }
    glm::dvec3 distances;
    for (int i = 0; i < 3; ++i) {
        distances[i] = plane < fixedPlaneCount
                           ? glm::dot(fixedPlanes[plane], glm::dvec4(primitive[i].clipPosition))
                           : primitive[i].clipDistances[plane - fixedPlaneCount];
    }
    return distances;
}

ClippedPolygon::ClippedPolygon(const ShadedTriangle& source, const ClipVolume& volume)
    : source_(source) {
    for (int i = 0; i < 3; ++i) {
        corners_[i] = {source[i].clipPosition, glm::dvec3(i == 0, i == 1, i == 2)};
        if (!std::isfinite(glm::dot(corners_[i].clipPosition, corners_[i].clipPosition))) {
            return;
        }
    }
    cornerCount_ = 3;

    for (int plane = 0; plane < ClipVolume::planeCount; ++plane) {
        const std::optional<glm::dvec3> distances = volume.distancesOf(source, plane);
        if (distances && plane < ClipVolume::fixedPlaneCount) {
            cut([&](const Corner& corner) {
                return glm::dot(volume.fixedPlanes[plane], corner.clipPosition);
            });
        } else if (distances) {
            cornerCount_ = std::isfinite(glm::dot(*distances, *distances)) ? cornerCount_ : 0;
            cut([&](const Corner& corner) { return glm::dot(*distances, corner.weights); });
        }
    }

    // The only point with w = 0 that is inside all the planes is the eye itself. A triangle that
    // passes through the eye is seen edge-on, so it is dropped.
    const auto atTheEye = [](const Corner& corner) {
        return static_cast<float>(corner.clipPosition.w) <= 0;
    };
    if (std::any_of(corners_.begin(), corners_.begin() + cornerCount_, atTheEye)) {
        cornerCount_ = 0;
    }

    // Each piece is interpolated from its first corner, in floats. Clipping can leave a corner
    // thousands of pixels away, and interpolating from there would lose many bits. So the fan
    // starts at the corner nearest the image's centre.
    const auto distanceFromCentre = [](const Corner& corner) {
        return glm::length(glm::dvec2(corner.clipPosition)) / corner.clipPosition.w;
    };
    const std::span polygon(corners_.data(), wasCut_ ? cornerCount_ : 0);
    std::ranges::rotate(polygon, std::ranges::min_element(polygon, {}, distanceFromCentre));
}

// One step of Sutherland-Hodgman clipping. It walks around the polygon, keeps the corners that are
// inside the plane, and adds a corner wherever an edge crosses the plane.
template <class Distance>
void ClippedPolygon::cut(Distance distance) {
    const auto isInside = [&](const Corner& corner) { return distance(corner) >= 0; };
    if (std::all_of(corners_.begin(), corners_.begin() + cornerCount_, isInside)) {
        return;
    }

    // The crossing is always computed from the inside corner towards the outside one, so that two
    // triangles that share the edge get exactly the same point.
    const auto crossing = [&](const Corner& in, const Corner& out) -> Corner {
        const double t = distance(in) / (distance(in) - distance(out));
        return {in.clipPosition + t * (out.clipPosition - in.clipPosition),
                in.weights + t * (out.weights - in.weights)};
    };

    const Corners before = corners_;
    const int countBefore = cornerCount_;
    cornerCount_ = 0;
    wasCut_ = true;
    const auto keep = [&](const Corner& corner) {
        if (cornerCount_ < maxCorners) {  // Rounding can make a sliver cross a plane four times.
            corners_[cornerCount_++] = corner;
        }
    };
    for (int i = 0; i < countBefore; ++i) {
        const Corner& current = before[i];
        const Corner& next = before[(i + 1) % countBefore];
        if (isInside(current)) {
            keep(current);
        }
        if (isInside(current) != isInside(next)) {
            keep(isInside(current) ? crossing(current, next) : crossing(next, current));
        }
    }
}

ShadedTriangle ClippedPolygon::piece(int index) const {
    if (!wasCut_) {
        return source_;
    }
    return {vertexAt(corners_[0]), vertexAt(corners_[index + 1]), vertexAt(corners_[index + 2])};
}

std::vector<ShadedVertex> ClippedPolygon::cornersIfCut() const {
    std::vector<ShadedVertex> vertices;
    for (int i = 0; wasCut_ && i < cornerCount_; ++i) {
        vertices.push_back(vertexAt(corners_[i]));
    }
    return vertices;
}

// Before the perspective divide, the varyings are linear in the clip position, so the barycentric
// weights need no perspective correction.
ShadedVertex ClippedPolygon::vertexAt(const Corner& corner) const {
    const glm::vec3 weights = corner.weights;
    return {corner.clipPosition, interpolateVaryings(source_, {weights[1], weights[2]}), weights};
}

}  // namespace raster
