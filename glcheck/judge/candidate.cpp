#include "glcheck/judge/candidate.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "raster/reference/interpolate.h"
#include "raster/reference/setup.h"

namespace glcheck {
namespace {

using namespace raster;

constexpr double floatStep = 0x1p-23;

double sumOfSizes(glm::dvec2 vector) {
    return std::abs(vector.x) + std::abs(vector.y);
}

DoubtfulEdge edgeBetween(const glm::vec4& from, const glm::vec4& to, bool isCounterClockwise) {
    const std::array forward{from.x, from.y, from.z, from.w, to.x, to.y, to.z, to.w};
    const std::array backward{to.x, to.y, to.z, to.w, from.x, from.y, from.z, from.w};
    return {std::min(forward, backward), (forward < backward) == isCounterClockwise};
}

double slackOf(const DrawCall& draw, const Setting& setting) {
    const double snap = std::ldexp(1.0, -std::min(setting.precision.subpixelBits, 12));
    // A line's or a point's corners come from our own snapped vertices, and are snapped again.
    const Primitive kind = draw.mesh->primitive();
    return (kind == Primitive::Triangle ? snap : 2 * snap + 1.0 / subpixelsPerPixel) +
           (kind == Primitive::Line && setting.movesLines ? 1 : 0) +
           floatStep * (setting.drawing.size.width + setting.drawing.size.height);
}

// A pixel beside a line takes its values from the nearest point on it, or from the point in its own
// row or column. A line that leaves the view may be cut there before it is widened, or after.
double lineReachOf(const DrawCall& draw) {
    return draw.mesh->primitive() == Primitive::Line ? draw.lineWidth / 2 + 1 : 0;
}

}  // namespace

Candidate::Candidate(const reference::ShadedTriangle& triangle, Winding winding,
                     const PositionErrors& errors, const DrawCall& draw, const Setting& setting)
    : triangle(triangle),
      draw_(&draw),
      drawing_(&setting.drawing),
      pixel_(setting.pixel),
      side_(winding == Winding::CounterClockwise ? 1 : -1),
      slack_(slackOf(draw, setting)),
      valueSlack_(slack_ + lineReachOf(draw)),
      depthStep_(std::ldexp(1.0, -std::min(setting.precision.depthBits, 24))),
      errors_(errors) {
    const glm::dvec2 half = glm::dvec2(drawing_->size.width, drawing_->size.height) / 2.0,
                     centre = glm::dvec2(pixel_) + 0.5;
    bool needsClipping = false;
    glm::dvec4 largest(0);
    for (int i = 0; i < 3; ++i) {
        const glm::dvec4 clip = triangle[i].clipPosition;
        vertices_[i] = {(glm::dvec2(clip) + clip.w) * half - centre * clip.w, clip.w};
        needsClipping = needsClipping ||
                        std::max({std::abs(clip.x), std::abs(clip.y), std::abs(clip.z)}) > clip.w;
        largest = glm::max(largest, glm::abs(clip));
    }
    for (int i = 0; i < 3; ++i) {
        // A clipper in floats leaves each new vertex with the rounding of the largest old one.
        errors_[i] += needsClipping ? 2 * floatStep * largest : glm::dvec4(0);
        planeErrors_[i] = std::max((errors_[i].x + errors_[i].w) * half.x,
                                   (errors_[i].y + errors_[i].w) * half.y);
    }
    edges_ = edgesOf(vertices_);
    determinant_ = glm::dot(vertices_[0], edges_[0]);
}

glm::dmat3 Candidate::edgesOf(const glm::dmat3& vertices) {
    return {glm::cross(vertices[1], vertices[2]), glm::cross(vertices[2], vertices[0]),
            glm::cross(vertices[0], vertices[1])};
}

// The edges of a sliver stay near each other far beyond its ends.
bool Candidate::isNearBounds(glm::dvec2 sample) const {
    glm::dvec2 least(HUGE_VAL), greatest(-HUGE_VAL);
    for (int i = 0; i < 3; ++i) {
        const double w = vertices_[i].z, reach = slack_ + planeErrors_[i] / w;
        if (w <= 0) {
            return side_ * determinant_ > 0;  // The other winding lies behind the eye.
        }
        least = glm::min(least, glm::dvec2(vertices_[i]) / w - reach);
        greatest = glm::max(greatest, glm::dvec2(vertices_[i]) / w + reach);
    }
    return glm::clamp(sample, least, greatest) == sample;
}

std::optional<SampleDoubt> Candidate::doubtAt(int sample) const {
    const glm::dvec3 place(
        glm::dvec2(sampleOffset(sample, drawing_->samples)) / double{subpixelsPerPixel}, 1);
    if (!std::isfinite(determinant_) || !isNearBounds(place)) {
        return std::nullopt;
    }
    SampleDoubt doubt{};
    for (int i = 0; i < 3; ++i) {
        const int from = (i + 1) % 3, to = (i + 2) % 3;
        const double inside = side_ * glm::dot(edges_[i], place);
        const double margin = slack_ * sumOfSizes(edges_[i]) +
                              planeErrors_[from] * sumOfSizes(vertices_[to]) +
                              planeErrors_[to] * sumOfSizes(vertices_[from]);
        if (inside < -margin || edges_[i] == glm::dvec3(0)) {
            return std::nullopt;
        }
        if (inside <= margin) {
            doubt.edges.push_back(
                edgeBetween(triangle[from].clipPosition, triangle[to].clipPosition, side_ > 0));
        }
    }
    doubt.depth = depthAt(place);
    if (doubt.depth.high < 0 || doubt.depth.low > 1) {
        return std::nullopt;
    }
    const int toBorder = std::min({pixel_.x, pixel_.y, drawing_->size.width - 1 - pixel_.x,
                                   drawing_->size.height - 1 - pixel_.y});
    doubt.mayBeClipped =
        doubt.depth.low < 0 || doubt.depth.high > 1 || toBorder < 2 * lineReachOf(*draw_);

    const Range<double> offset = polygonOffset();
    doubt.depth = {std::clamp(doubt.depth.low + offset.low - depthStep_, 0.0, 1.0),
                   std::clamp(doubt.depth.high + offset.high + depthStep_, 0.0, 1.0)};
    return doubt;
}

// The slope may be either of two formulas, and a step is the driver's own (OpenGL 3.3 core, 3.6.4).
Range<double> Candidate::polygonOffset() const {
    const DepthState state = reference::depthStateOf(*draw_);
    if (determinant_ == 0 || (state.slopeOffset == 0 && state.stepOffset == 0)) {
        return {0, 0};
    }
    const glm::dvec2 slope = glm::abs(glm::dvec2(edges_ * clipZ()) / determinant_ / 2.0);
    double stretch = 1;  // by which snapping may change the triangle's width, and so its slope
    for (int i = 0; i < 3; ++i) {
        stretch += 4 * slack_ * sumOfSizes(edges_[i]) * std::abs(vertices_[i].z / determinant_);
    }
    const auto bySlope = std::minmax({state.slopeOffset * std::max(slope.x, slope.y) / stretch,
                                      state.slopeOffset * glm::length(slope) * stretch});
    const auto bySteps =
        std::minmax({state.stepOffset * depthStep_ / 2, state.stepOffset * depthStep_ * 4});
    // The sum may be clamped to 0 and 1 at the vertices, which takes some of the offset back.
    Range<double> offset{bySlope.first + bySteps.first, bySlope.second + bySteps.second};
    for (const reference::ShadedVertex& vertex : triangle) {
        const glm::dvec4 clip = vertex.clipPosition;
        const double depth = clip.w > 0 ? std::clamp(clip.z / clip.w / 2 + 0.5, 0.0, 1.0) : 0;
        offset = {std::min(offset.low, 1 - depth), std::max(offset.high, -depth)};
    }
    return offset;
}

glm::dvec3 Candidate::clipZ() const {
    return {triangle[0].clipPosition.z, triangle[1].clipPosition.z, triangle[2].clipPosition.z};
}

Range<double> Candidate::depthAt(const glm::dvec3& sample) const {
    const glm::dvec3 plane = edges_ * clipZ() / determinant_;
    const double normalized = glm::dot(plane, sample);
    // A vertex that moves takes its depth along.
    double error = floatStep * std::abs(normalized) + sumOfSizes(plane) * (valueSlack_ - slack_);
    for (int i = 0; i < 3; ++i) {
        const double weightOverW = std::abs(glm::dot(edges_[i], sample) / determinant_);
        error += weightOverW *
                 (sumOfSizes(plane) * (slack_ * std::abs(vertices_[i].z) + planeErrors_[i]) +
                  errors_[i].z + errors_[i].w * std::abs(normalized));
    }
    return std::isfinite(error)
               ? Range<double>{(normalized - error + 1) / 2, (normalized + error + 1) / 2}
               : Range<double>{-1, 2};
}

reference::FragmentInputs Candidate::inputsAt(glm::ivec2 offset,
                                              const std::array<glm::dvec2, 3>& shifts,
                                              const reference::ShadedTriangle& shaded) const {
    glm::dmat3 moved = vertices_;
    for (int i = 0; i < 3; ++i) {
        moved[i] += glm::dvec3(shifts[valueSlack_ > slack_ ? 0 : i] *
                                   (valueSlack_ * std::abs(moved[i].z) + planeErrors_[i]),
                               0);
    }
    const glm::dmat3 edges = edgesOf(moved);
    const glm::dvec3 overW = glm::dvec3(offset, 1) * edges / glm::dot(moved[0], edges[0]);

    const double inverseW = overW.x + overW.y + overW.z;
    const glm::dvec3 weights = !std::isfinite(1 / inverseW + inverseW) ? glm::dvec3(1.0 / 3)
                               : drawing_->mistakes.affineInterpolation
                                   ? overW * glm::transpose(moved)[2]
                                   : overW / inverseW;
    return {.varyings = reference::interpolate(
                shaded, {static_cast<float>(weights[1]), static_cast<float>(weights[2])}),
            .fragCoord = {glm::vec2(pixel_ + offset) + 0.5f, (glm::dot(overW, clipZ()) + 1) / 2,
                          inverseW},
            .isFrontFacing = draw_->mesh->primitive() != Primitive::Triangle ||
                             (side_ > 0) == (draw_->frontFace == Winding::CounterClockwise)};
}

}  // namespace glcheck
