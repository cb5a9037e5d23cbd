// Clips a line or a point, and widens it on the screen into a quadrilateral.

#include "raster/stages/lines_and_points.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace raster {
namespace {

glm::dvec2 halfOf(Size size) {
    return glm::dvec2(size.width, size.height) / 2.0;
}

glm::dvec2 pixelsOf(const glm::dvec4& clipPosition, Size size) {
    return (glm::dvec2(clipPosition) / clipPosition.w + 1.0) * halfOf(size);
}

constexpr double subpixels = subpixelsPerPixel;

glm::dvec2 snappedPixelsOf(const glm::vec4& clipPosition, Size size) {
    const math::WindowVertex window = math::toWindow(math::fromGlm(clipPosition), {size});
    return glm::dvec2(window.x, window.y) / subpixels;
}

ShadedVertex movedBy(ShadedVertex vertex, glm::dvec2 pixels, Size size) {
    const glm::dvec4 position = vertex.clipPosition;
    vertex.clipPosition = position + glm::dvec4(pixels / halfOf(size) * position.w, 0, 0);
    return vertex;
}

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

    // Returns the vertex that is offset by `pixels` from the point at `t`, along the line on the
    // screen. Its depth and varyings are extrapolated, unless it is so near the line's vanishing
    // point that they would grow without bound.
    ShadedVertex vertexNear(const ShadedTriangle& source, double t, glm::dvec2 pixels,
                            Size size) const {
        const glm::dvec2 wanted = pixelsOf(at(t), size) + pixels;
        const glm::dvec2 first = pixelsOf(at(start), size), along = pixelsOf(at(end), size) - first;
        const double onScreen = glm::dot(wanted - first, along) / glm::dot(along, along);
        const double inverseW = glm::mix(1 / at(start).w, 1 / at(end).w, onScreen);
        if (inverseW * at(t).w > 0.5) {
            t = glm::mix(start, end, onScreen / at(end).w / inverseW);
        }
        return movedBy(
            {at(t), interpolateVaryings(source, {static_cast<float>(t), 0}),
             glm::mix(glm::dvec3(source[0].barycentric), glm::dvec3(source[1].barycentric), t)},
            wanted - pixelsOf(at(t), size), size);
    }
};

// The diamond-exit rule (OpenGL 3.3 core, 3.5.1) says that a line draws a pixel if it exits the
// diamond inscribed in that pixel. That is the same as drawing the pixels whose centres it passes,
// provided that an end inside a diamond is first moved back to before the centre. This returns that
// move. `step` advances one pixel along the line's major axis.
glm::dvec2 diamondShiftOf(glm::dvec2 end, glm::dvec2 step, int major) {
    const glm::dvec2 fromCentre = glm::fract(end) - 0.5;
    const bool isInDiamond = std::abs(fromCentre.x) + std::abs(fromCentre.y) < 0.5;
    const double pastCentre = fromCentre[major] * step[major];
    return isInDiamond && pastCentre >= 0 ? -step * (pastCentre + 0.5) : glm::dvec2(0);
}

}  // namespace

std::optional<Quadrilateral> aroundLine(const ShadedTriangle& line, const DrawCall& draw,
                                        const RenderPass& pass) {
    const Size size = viewportOf(draw, pass).size;
    const float width = draw.lineWidth;
    Line clipped{line[0].clipPosition, line[1].clipPosition};
    if (!clipped.clip(line, ClipVolume(draw, pass))) {
        return std::nullopt;
    }
    const glm::dvec2 start = pixelsOf(clipped.at(clipped.start), size);
    const glm::dvec2 end = pixelsOf(clipped.at(clipped.end), size), along = end - start;
    if (start == end) {
        return std::nullopt;
    }

    // With multisampling, a line is a true rectangle. Without it, a line is a parallelogram with
    // the same number of pixels in each column, or in each row if the line is steep.
    glm::dvec2 left = glm::normalize(glm::dvec2(-along.y, along.x)) * (width / 2.0);
    left = glm::round(left * subpixels) / subpixels;
    glm::dvec2 startShift = snappedPixelsOf(clipped.at(clipped.start), size) - start;
    glm::dvec2 endShift = snappedPixelsOf(clipped.at(clipped.end), size) - end;
    if (pass.samples == 1) {
        const int major = std::abs(along.x) >= std::abs(along.y) ? 0 : 1;
        const glm::dvec2 step = along / std::abs(along[major]);
        left = (major == 0 ? glm::dvec2(0, step.x) : glm::dvec2(-step.y, 0)) *
               (std::round(width) / 2.0);
        startShift = diamondShiftOf(start, step, major);
        endShift = diamondShiftOf(end, step, major);
    }
    if (glm::dot(along + endShift - startShift, along) <= 0) {
        return std::nullopt;
    }
    const ShadedVertex first = clipped.vertexNear(line, clipped.start, startShift, size);
    const ShadedVertex last = clipped.vertexNear(line, clipped.end, endShift, size);
    Quadrilateral around{movedBy(first, -left, size), movedBy(last, -left, size),
                         movedBy(last, left, size), movedBy(first, left, size)};
    // As in a clipped polygon, the first corner should be the one nearer the image's centre.
    if (glm::distance(end, halfOf(size)) < glm::distance(start, halfOf(size))) {
        std::ranges::rotate(around, around.begin() + 2);
    }
    return around;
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
    const auto corner = [&](float right, float up) {
        ShadedVertex vertex = point[provokingVertex];
        if (hasPointCoord) {
            vertex.varyings = interpolateVaryings(point, {right, up});
            vertex.barycentric = (1 - right - up) * point[0].barycentric +
                                 right * point[1].barycentric + up * point[2].barycentric;
        }
        return movedBy(vertex, (glm::dvec2(right, up) - 0.5) * side, viewportOf(draw, pass).size);
    };
    return {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
}

// A point is dropped whole once its centre leaves the view (OpenGL 3.3 core, 2.19).
std::optional<Quadrilateral> aroundPoint(const ShadedTriangle& point, const DrawCall& draw,
                                         const RenderPass& pass) {
    const glm::vec4 position = point[provokingVertex].clipPosition;
    bool isInView = std::isnormal(position.w) && std::isfinite(position.z) &&
                    std::abs(position.x) <= position.w && std::abs(position.y) <= position.w;
    const ClipVolume volume(draw, pass);
    for (int plane = 0; plane < ClipVolume::planeCount; ++plane) {
        isInView = isInView && volume.distancesOf(point, plane).value_or(glm::dvec3(0)).z >= 0;
    }
    return isInView ? std::optional(widenedPoint(point, draw, pass)) : std::nullopt;
}

}  // namespace raster
