// Clips a line or a point, and widens it on the screen into a quadrilateral.

#include "raster/stages/lines_and_points.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "raster/stages/outlines.h"

namespace raster {
namespace {

// A point on a line is given by a parameter t, which is 0 at the first vertex and 1 at the second.
struct Line {
    glm::dvec4 from, to;
    double start = 0, end = 1;

    glm::dvec4 at(double t) const { return glm::mix(from, to, t); }

    bool clip(const ShadedTriangle& source, const ClipVolume& volume) {
        for (int plane = 0; plane < ClipVolume::planeCount; ++plane) {
            const glm::dvec3 distances = volume.distancesOf(source, plane).value_or(glm::dvec3(0));
            const double first = distances[0], second = distances[1];
            if (!std::isfinite(first + second) || (first < 0 && second < 0)) {
                return false;
            }
            start = first < 0 ? std::max(start, first / (first - second)) : start;
            end = second < 0 ? std::min(end, first / (first - second)) : end;
        }
        return start < end && static_cast<float>(std::min(at(start).w, at(end).w)) > 0;
    }
};

}  // namespace

std::optional<Quadrilateral> aroundLine(const ShadedTriangle& line, const DrawCall& draw,
                                        const RenderPass& pass) {
    Line clipped{line[0].clipPosition, line[1].clipPosition};
    if (!clipped.clip(line, ClipVolume(draw, pass))) {
        return std::nullopt;
    }
    const glm::dvec4 from = clipped.at(clipped.start), to = clipped.at(clipped.end);
    const PixelScale scale{viewportOf(draw, pass).size};
    const LineOutline outline =
        pass.samples > 1 ? outlineOfLine<true>(from, to, lineWidthOf(draw, pass), scale)
                         : outlineOfLine<false>(from, to, lineWidthOf(draw, pass), scale);
    if (!outline.isDrawn) {
        return std::nullopt;
    }
    Quadrilateral around;
    for (int corner = 0; corner < 4; ++corner) {
        const double t = glm::mix(clipped.start, clipped.end,
                                  (endOfLineAt(corner) == 0 ? outline.first : outline.last).place);
        ShadedVertex& vertex = around[(corner + (outline.isEndNearerCentre ? 2 : 0)) % 4];
        vertex.clipPosition = outline.corner(corner);
        vertex.varyings = interpolateVaryings(line, {static_cast<float>(t), 0});
        vertex.barycentric =
            glm::mix(glm::dvec3(line[0].barycentric), glm::dvec3(line[1].barycentric), t);
    }
    return around;
}

double lineWidthOf(const DrawCall& draw, const RenderPass& pass) {
    return pass.samples > 1 ? draw.lineWidth : std::round(draw.lineWidth);
}

// Drivers clamp gl_PointSize to a range of their own. This is llvmpipe's.
float pointSizeOf(float givenByShader, const DrawCall& draw) {
    constexpr float greatest = 255;
    return draw.shaderSetsPointSize && draw.shader.program->writesPointSize
               ? math::min(math::max(givenByShader, 1), greatest)
               : draw.pointSize;
}

// Only gl_PointCoord changes across a point. completePrimitive() has put its values at three of the
// corners into the point's three vertices, so that it can be interpolated like any varying.
Quadrilateral widenedPoint(const ShadedTriangle& point, const DrawCall& draw,
                           const RenderPass& pass) {
    const bool hasPointCoord = std::ranges::max(draw.shader.program->pointCoordVaryings) >= 0;
    const double side = pointSizeOf(point[provokingVertex].pointSize, draw);
    const PixelScale scale{viewportOf(draw, pass).size};
    Quadrilateral around;
    for (int corner = 0; corner < 4; ++corner) {
        ShadedVertex& vertex = around[corner] = point[provokingVertex];
        vertex.clipPosition = cornerOfPoint(vertex.clipPosition, side, corner, scale);
        if (hasPointCoord) {
            const glm::vec2 place = placeInPoint(corner);
            const Varyings mixed = interpolateVaryings(point, {place.x, place.y});
            for (const int varying : draw.shader.program->pointCoordVaryings) {
                if (varying >= 0) {
                    vertex.varyings.values[varying] = mixed.values[varying];
                }
            }
            vertex.barycentric = (1 - place.x - place.y) * point[0].barycentric +
                                 place.x * point[1].barycentric + place.y * point[2].barycentric;
        }
    }
    return around;
}

std::optional<Quadrilateral> aroundPoint(const ShadedTriangle& point, const DrawCall& draw,
                                         const RenderPass& pass) {
    const glm::vec4 position = point[provokingVertex].clipPosition;
    bool isInView =
        std::isnormal(position.w) && std::isfinite(position.z) && isBetweenSides(position);
    const ClipVolume volume(draw, pass);
    for (int plane = 0; plane < ClipVolume::planeCount; ++plane) {
        isInView = isInView && volume.distancesOf(point, plane).value_or(glm::dvec3(0)).z >= 0;
    }
    return isInView ? std::optional(widenedPoint(point, draw, pass)) : std::nullopt;
}

}  // namespace raster
