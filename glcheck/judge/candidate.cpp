#include "glcheck/judge/candidate.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "raster/glsl/link.h"
#include "raster/glsl/lower/module.h"
#include "raster/stages/draw_state.h"

namespace glcheck {
namespace {

using namespace raster;

constexpr double floatStep = 0x1p-23;

// From this stretch() on, moving the vertices by half the slack can flatten a triangle.
constexpr double collapsingStretch = 9;

double sumOfSizes(glm::dvec2 vector) {
    return std::abs(vector.x) + std::abs(vector.y);
}

NearEdge edgeBetween(const glm::vec4& from, const glm::vec4& to, bool isCounterClockwise) {
    const std::array forward{from.x, from.y, from.z, from.w, to.x, to.y, to.z, to.w};
    const std::array backward{to.x, to.y, to.z, to.w, from.x, from.y, from.z, from.w};
    return {std::min(forward, backward), (forward < backward) == isCounterClockwise};
}

double slackOf(const DrawCall& draw, const PixelSetting& setting) {
    const double snap = std::ldexp(1.0, -std::min(setting.side.profile.precision.subpixelBits, 12));
    const Viewport viewport = viewportOf(draw, setting.side.renderPass);
    const glm::ivec2 extent =
        glm::abs(viewport.origin) + glm::ivec2(viewport.size.width, viewport.size.height);
    // A line's or a point's corners come from our own snapped vertices, and are snapped again.
    const Primitive kind = rasterizedAs(draw);
    return (kind == Primitive::Triangle ? snap : 2 * snap + 1.0 / subpixelsPerPixel) +
           (kind == Primitive::Line && setting.movesLines ? 1 : 0) +
           floatStep * (extent.x + extent.y);
}

// Returns how far from a pixel's centre a line's values may be taken, in pixels. A pixel beside a
// line may take them from the nearest point on the line, or from the point in its own row or
// column. Also, a line that leaves the view may be clipped before it is widened, or after.
double lineReachOf(const DrawCall& draw) {
    return rasterizedAs(draw) == Primitive::Line ? draw.lineWidth / 2 + 1 : 0;
}

}  // namespace

double depthStepOf(const Side& side) {
    const int bits =
        std::min(side.profile.precision.depthBits, infoOf(side.renderPass.depth.format).bits[0]);
    return std::ldexp(1.0, -std::min(bits, 24));
}

Candidate::Candidate(const ShadedTriangle& triangle, Winding winding, const PositionErrors& errors,
                     const DrawCall& draw, const PixelSetting& setting)
    : draw_(&draw),
      side_(&setting.side),
      kind_(rasterizedAs(draw)),
      viewport_(viewportOf(draw, side_->renderPass)),
      pixel_(setting.pixel),
      turn_(winding == Winding::CounterClockwise ? 1 : -1),
      slack_(slackOf(draw, setting)),
      valueSlack_(slack_ + lineReachOf(draw)),
      depthStep_(depthStepOf(setting.side)),
      errors_(errors) {
    const glm::dvec2 half = glm::dvec2(viewport_.size.width, viewport_.size.height) / 2.0,
                     centre = glm::dvec2(pixel_ - viewport_.origin) + 0.5;
    // A line has been cut to its clip distances already.
    for (int plane = 0; kind_ != Primitive::Line && plane < draw.shader.program->clipDistanceCount;
         ++plane) {
        if ((draw.clipDistances >> plane & 1) != 0) {
            const glm::dvec3 distances = clipDistances_.emplace_back(
                triangle[0].clipDistances[plane], triangle[1].clipDistances[plane],
                triangle[2].clipDistances[plane]);
            needsClipping_ =
                needsClipping_ || std::min({distances.x, distances.y, distances.z}) < 0;
        }
    }
    glm::dvec4 largest(0);
    for (int i = 0; i < 3; ++i) {
        const glm::dvec4 clip = clipPositions_[i] = triangle[i].clipPosition;
        barycentrics_[i] = triangle[i].barycentric;
        vertices_[i] = {(glm::dvec2(clip) + clip.w) * half - centre * clip.w, clip.w};
        needsClipping_ = needsClipping_ ||
                         std::max({std::abs(clip.x), std::abs(clip.y), std::abs(clip.z)}) > clip.w;
        largest = glm::max(largest, glm::abs(clip));
    }
    for (int i = 0; i < 3; ++i) {
        // A clipper that works in floats gives each new vertex a rounding error that depends on the
        // largest of the old ones.
        errors_[i] += needsClipping_ ? 2 * floatStep * largest : glm::dvec4(0);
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

// Tests the sample against the bounding box. The edge tests alone are not enough, since a sliver's
// edges stay close together far beyond its ends.
bool Candidate::isNearBounds(glm::dvec2 sample) const {
    glm::dvec2 least(HUGE_VAL), greatest(-HUGE_VAL);
    for (int i = 0; i < 3; ++i) {
        const double w = vertices_[i].z, reach = slack_ + planeErrors_[i] / w;
        if (w <= 0) {
            return turn_ * determinant_ > 0;  // The other winding lies behind the eye.
        }
        least = glm::min(least, glm::dvec2(vertices_[i]) / w - reach);
        greatest = glm::max(greatest, glm::dvec2(vertices_[i]) / w + reach);
    }
    return glm::clamp(sample, least, greatest) == sample;
}

// Returns how much an edge function changes at the sample if the edge's ends each move by a pixel.
// Beside the edge that is just its length. But a sliver may cover a sample that lies far along the
// extension of its short edge, and there a small move of either end swings the line much further.
double Candidate::leverOf(int edge, const glm::dvec3& sample) const {
    if (kind_ != Primitive::Triangle || !isSliver()) {
        return sumOfSizes(edges_[edge]);
    }
    const glm::dvec3 &from = vertices_[(edge + 1) % 3], &to = vertices_[(edge + 2) % 3];
    return std::abs(from.z) * sumOfSizes(to - sample * to.z) +
           std::abs(to.z) * sumOfSizes(from - sample * from.z);
}

glm::dvec3 Candidate::positionOf(int sample) const {
    return {side_->renderPass.samples == 1
                ? glm::dvec2(0)
                : side_->profile.rasterization.samplePositions[sample] - 0.5,
            1};
}

// Returns whether the viewport, the scissor or a clip distance cuts the sample off, or nothing if
// that could go either way. OpenGL lets a wide line or point reach beyond the viewport, but many
// GPUs do not.
std::optional<bool> Candidate::isClippedAt(const glm::dvec3& sample) const {
    const auto toBorderOf = [&](const PixelRect& rect) {
        return std::min({pixel_.x - rect.x, pixel_.y - rect.y, rect.x + rect.width - 1 - pixel_.x,
                         rect.y + rect.height - 1 - pixel_.y});
    };
    const int toViewport = toBorderOf(
        {viewport_.origin.x, viewport_.origin.y, viewport_.size.width, viewport_.size.height});
    if ((draw_->scissor && toBorderOf(*draw_->scissor) < 0) ||
        (toViewport < 0 && (kind_ == Primitive::Triangle || side_->isOurs))) {
        return true;
    }
    bool isUncertain = toViewport < 2 * lineReachOf(*draw_);
    for (const glm::dvec3& distances : clipDistances_) {
        // The distance divided by w is linear on the screen.
        const glm::dvec3 plane = edges_ * distances / determinant_;
        const double margin =
            3 * slack_ * sumOfSizes(plane) +
            0x1p-18 * glm::dot(glm::abs(sample * edges_ / determinant_), glm::abs(distances));
        if (glm::dot(plane, sample) < -margin && !isSliver()) {
            return true;
        }
        const bool crosses = std::min({distances.x, distances.y, distances.z}) < 0;
        isUncertain =
            isUncertain || (crosses && (isSliver() || !(glm::dot(plane, sample) > margin)));
    }
    return isUncertain ? std::nullopt : std::optional(false);
}

// Maps depths from 0 at the near plane and 1 at the far plane to the draw's depth range.
Range<double> Candidate::inDepthRange(Range<double> depth) const {
    const auto [low, high] =
        std::minmax({std::lerp(viewport_.atNear, viewport_.atFar, depth.low),
                     std::lerp(viewport_.atNear, viewport_.atFar, depth.high)});
    return {low, high};
}

// Every depth is rounded when it is stored. A clamped one is exact only where that is 0 or 1.
Range<double> Candidate::storedDepthOf(Range<double> written) const {
    const Range<double> limits = draw_->depth.clamps ? inDepthRange({0, 1}) : Range<double>{0, 1};
    const double error =
        draw_->shader.program->writesDepth ? std::max(0x1p-22, depthStep_) : depthStep_;
    const auto limited = [&](double depth) {
        return std::clamp(depth, limits.low > 0 ? limits.low - depthStep_ : 0,
                          limits.high < 1 ? limits.high + depthStep_ : 1);
    };
    return {limited(std::min(written.low, limits.high < 1 ? limits.high : 2) - error),
            limited(std::max(written.high, limits.low > 0 ? limits.low : -1) + error)};
}

std::optional<SampleCoverage> Candidate::coverageAt(int sample) const {
    const glm::dvec3 position = positionOf(sample);
    const bool isMasked = side_->renderPass.samples > 1 && (draw_->sampleMask >> sample & 1) == 0;
    if (isMasked || !std::isfinite(determinant_) || !isNearBounds(position)) {
        return std::nullopt;
    }
    SampleCoverage coverage{};
    for (int i = 0; i < 3; ++i) {
        const int from = (i + 1) % 3, to = (i + 2) % 3;
        const double inside = turn_ * glm::dot(edges_[i], position);
        const double margin = slack_ * leverOf(i, position) +
                              planeErrors_[from] * sumOfSizes(vertices_[to]) +
                              planeErrors_[to] * sumOfSizes(vertices_[from]);
        if (inside < -margin || edges_[i] == glm::dvec3(0)) {
            return std::nullopt;
        }
        if (inside <= margin) {
            coverage.edges.push_back(
                edgeBetween(clipPositions_[from], clipPositions_[to], turn_ > 0));
        }
    }
    coverage.depth = depthAt(position);
    const std::optional<bool> isClipped = isClippedAt(position);
    const bool clipsDepth = !draw_->depth.clamps;
    if (isClipped == true || (clipsDepth && (coverage.depth.high < 0 || coverage.depth.low > 1))) {
        return std::nullopt;
    }
    coverage.mayBeClipped = !isClipped.has_value() ||
                            (clipsDepth && (coverage.depth.low < 0 || coverage.depth.high > 1));
    coverage.depth = inDepthRange(coverage.depth);

    // The pieces of a clipped sliver are snapped one by one, and may then overlap or leave a gap.
    if (needsClipping_ && isSliver() && !coverage.edges.empty() && kind_ == Primitive::Triangle) {
        coverage.edges.clear();
        coverage.mayBeClipped = true;
    }

    const Range<double> offset = coverage.polygonOffset = polygonOffset();
    coverage.depth =
        storedDepthOf({coverage.depth.low + offset.low, coverage.depth.high + offset.high});
    return coverage;
}

// OpenGL allows either of two formulas for the depth slope, and leaves the size of a depth step to
// the driver (3.3 core, 3.6.4).
Range<double> Candidate::polygonOffset() const {
    DepthState state = draw_->depth;
    state.slopeOffset *= std::abs(state.atFar - state.atNear);
    if (kind_ != Primitive::Triangle || determinant_ == 0 ||
        (state.slopeOffset == 0 && state.stepOffset == 0)) {
        return {0, 0};
    }
    const glm::dvec2 slope = glm::abs(glm::dvec2(edges_ * clipZ()) / determinant_ / 2.0);
    double slopeError = 0;  // from the rounding of the vertices' depths
    for (int i = 0; i < 3; ++i) {
        slopeError += sumOfSizes(edges_[i]) *
                      (errors_[i].z + errors_[i].w + floatStep * std::abs(vertices_[i].z)) /
                      std::abs(determinant_) / 2;
    }
    const auto bySlope = std::minmax(
        {state.slopeOffset * std::max(std::max(slope.x, slope.y) - slopeError, 0.0) / stretch(),
         state.slopeOffset * (glm::length(slope) + slopeError) * stretch()});
    // In a depth buffer of floats, a step is the spacing of floats at the triangle's largest depth.
    double largestDepth = 0x1p-24;
    for (const glm::dvec4 clip : clipPositions_) {
        largestDepth = std::max(largestDepth, std::min(clip.z / clip.w / 2 + 0.5, 1.0));
    }
    largestDepth = std::max(0x1p-24, std::min(largestDepth, inDepthRange({largestDepth, 1}).low));
    const double leastStep = std::min(depthStep_, std::ldexp(floatStep, std::ilogb(largestDepth)));
    const auto bySteps =
        std::minmax({state.stepOffset * leastStep, state.stepOffset * depthStep_ * 4});
    // A driver may clamp each vertex's offset depth to [0, 1], which takes some of the offset back.
    Range<double> offset{bySlope.first + bySteps.first, bySlope.second + bySteps.second};
    for (const glm::dvec4 clip : clipPositions_) {
        const double along = clip.w > 0 ? std::clamp(clip.z / clip.w / 2 + 0.5, 0.0, 1.0) : 0,
                     depth = inDepthRange({along, along}).low;
        offset = {std::min(offset.low, 1 - depth), std::max(offset.high, -depth)};
    }
    return offset;
}

// Returns the factor by which snapping may change the triangle's width, and so its slopes.
double Candidate::stretch() const {
    double factor = 1;
    for (int i = 0; i < 3; ++i) {
        factor += 4 * slack_ * sumOfSizes(edges_[i]) * std::abs(vertices_[i].z / determinant_);
    }
    return factor;
}

glm::dvec3 Candidate::clipZ() const {
    return {clipPositions_[0].z, clipPositions_[1].z, clipPositions_[2].z};
}

// A renderer computes the depth's slopes in floats, as sums over the slopes of the barycentric
// weights. In a long, thin triangle those are large and nearly cancel, which magnifies their
// rounding errors.
double Candidate::setupError() const {
    Range<double> depths{1, -1};
    double perimeter = 0, reach = side_->renderPass.size.width + side_->renderPass.size.height;
    for (int i = 0; i < 3; ++i) {
        const double w = vertices_[i].z;
        if (std::abs(clipPositions_[i].z) > w) {
            // The renderer sets up clipped pieces, whose shapes we do not know.
            return stretch() > collapsingStretch ? 2 : 0;
        }
        depths.include(clipPositions_[i].z / w);
        perimeter += sumOfSizes(edges_[i]) / (vertices_[(i + 1) % 3].z * vertices_[(i + 2) % 3].z);
        reach = std::max(reach, sumOfSizes(vertices_[i]) / w);
    }
    // Snapping may shrink the triangle to as little as one square of the subpixel grid.
    const double doubleArea =
        std::abs(determinant_) / (vertices_[0].z * vertices_[1].z * vertices_[2].z);
    const double leastDoubleArea = std::max(doubleArea - slack_ * perimeter / 2, slack_ * slack_);
    return floatStep / 2 * (depths.high - depths.low) * perimeter / leastDoubleArea * reach;
}

Range<double> Candidate::depthAt(const glm::dvec3& sample) const {
    const glm::dvec3 plane = edges_ * clipZ() / determinant_;
    const double normalized = glm::dot(plane, sample);
    // Moving a vertex on the screen tilts the depth plane, which changes the depth at the sample.
    double error = floatStep * std::abs(normalized) + sumOfSizes(plane) * (valueSlack_ - slack_);
    for (int i = 0; i < 3; ++i) {
        const double weightOverW = std::abs(glm::dot(edges_[i], sample) / determinant_);
        error += weightOverW *
                 (sumOfSizes(plane) * (slack_ * std::abs(vertices_[i].z) + planeErrors_[i]) +
                  errors_[i].z + errors_[i].w * std::abs(normalized));
    }
    error += setupError();
    return std::isfinite(error)
               ? Range<double>{(normalized - error + 1) / 2, (normalized + error + 1) / 2}
               : Range<double>{-1, 2};
}

// A centroid lies in both the pixel and the primitive (OpenGL 3.3 core, 3.9.2). Drivers take a
// covered sample, the centre if that is covered, or a point between those.
std::vector<Centroid> Candidate::centroids() const {
    std::vector<Centroid> places;
    const int samples = side_->renderPass.samples;
    if (samples > 1 && draw_->shader.program->hasCentroidVaryings()) {
        for (int sample = 0; sample < samples; ++sample) {
            if (coverageAt(sample)) {
                places.push_back({positionOf(sample)});
            }
        }
    }
    const glm::dvec3 sides = turn_ * glm::dvec3(edges_[0].z, edges_[1].z, edges_[2].z);
    if (places.empty() || std::ssize(places) == samples ||
        std::min({sides.x, sides.y, sides.z}) >= 0) {
        places.insert(places.begin(), Centroid());
    }
    for (std::size_t i = 0, count = places.size(); !side_->isOurs && i < count; ++i) {
        if (places[i].place != glm::dvec2(0)) {
            places.push_back({places[i].place, true});
        }
    }
    return places;
}

bool Candidate::isFrontFacing() const {
    return primitiveOf(*draw_) != Primitive::Triangle ||
           (turn_ > 0) == (draw_->frontFace == Winding::CounterClockwise);
}

bool Candidate::isEndOfLine() const {
    const auto isNear = [&](int i) {
        return glm::length(glm::dvec2(vertices_[i])) < (draw_->lineWidth / 2 + 1) * vertices_[i].z;
    };
    return kind_ == Primitive::Line && (isNear(0) || isNear(1) || isNear(2));
}

FragmentInputs Candidate::inputsAt(glm::ivec2 offset, const VertexShifts& shifts,
                                   const ShadedTriangle& primitive, const detail::Program& program,
                                   const Centroid& centroid) const {
    glm::dmat3 moved = vertices_;
    for (int i = 0; i < 3; ++i) {
        moved[i] += glm::dvec3(shifts[valueSlack_ > slack_ ? 0 : i] *
                                   (valueSlack_ * std::abs(moved[i].z) + planeErrors_[i]),
                               0);
    }
    const glm::dmat3 edges = edgesOf(moved);
    const auto weightsOverWAt = [&](glm::dvec2 at) {
        return glm::dvec3(at, 1) * edges / glm::dot(moved[0], edges[0]);
    };
    const auto weightsOf = [&](glm::dvec3 overW) {
        const double inverseW = overW.x + overW.y + overW.z;
        return barycentrics_ * (!std::isfinite(1 / inverseW + inverseW) ? glm::dvec3(1.0 / 3)
                                : side_->renderPass.mistakes.affineInterpolation
                                    ? overW * glm::transpose(moved)[2]
                                    : overW / inverseW);
    };
    // Beside a line, a value may stay the same along a row or a column, or at right angles to the
    // line. On a diagonal, those two ways give derivatives that differ by a factor of 2.
    const glm::dvec2 place =
        glm::dvec2(offset) * (kind_ == Primitive::Line ? std::exp2(shifts[1].x) : 1);
    const glm::dvec3 overW = weightsOverWAt(place), atCentre = weightsOf(overW),
                     overWAtCentroid = weightsOverWAt(place + centroid.place),
                     atCentroid = weightsOf(overWAtCentroid);
    const glm::dvec3 ones(1);
    const double centroidScale =
        centroid.takesWAtCentre ? glm::dot(overWAtCentroid, ones) / glm::dot(overW, ones) : 1;
    Varyings varyings = primitive[provokingVertex].varyings;
    for (int i = 0; i < std::min(varyings.count, varyings.firstFlat); ++i) {
        const bool isCentroid = i >= program.firstCentroidVarying;
        const glm::dvec3& weights = isCentroid ? atCentroid : atCentre;
        const auto at = [&](int vertex) { return double{primitive[vertex].varyings.values[i]}; };
        const double value = at(0) + weights[1] * (at(1) - at(0)) + weights[2] * (at(2) - at(0));
        varyings.values[i] = static_cast<float>(isCentroid ? value * centroidScale : value);
    }
    const double depth = (glm::dot(overW, clipZ()) + 1) / 2;
    return {.varyings = varyings,
            .fragCoord = {glm::vec2(pixel_ + offset) + 0.5f,
                          inDepthRange({depth, depth}).low + polygonOffset().low,
                          overW.x + overW.y + overW.z},
            .isFrontFacing = isFrontFacing()};
}

bool Candidate::isSliver() const {
    return !(stretch() < 2);
}

bool Candidate::hasSameDepthPlaneAs(const Candidate& other) const {
    const detail::Program &ours = *draw_->shader.program, &theirs = *other.draw_->shader.program;
    const auto isInvariant = [](const detail::Program& program) {
        return program.linked && program.linked->lastModule().hasInvariantPosition;
    };
    const auto stateOf = [](const DrawCall& draw) {
        return std::tuple(draw.viewport, draw.depth.atNear, draw.depth.atFar, draw.depth.clamps,
                          draw.clipDistances);
    };
    return clipPositions_ == other.clipPositions_ && stateOf(*draw_) == stateOf(*other.draw_) &&
           !ours.writesDepth && !theirs.writesDepth &&
           (&ours == &theirs || (isInvariant(ours) && isInvariant(theirs)) ||
            (ours.glsl && theirs.glsl && ours.glsl->vertex == theirs.glsl->vertex &&
             ours.glsl->geometry == theirs.glsl->geometry));
}

}  // namespace glcheck
