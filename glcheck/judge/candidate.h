// A triangle that some right renderer may put at a pixel. Its edges are taken from the exact
// positions in clip space, before any snapping or clipping, since renderers do those differently.
#pragma once

#include <array>
#include <glm/mat3x3.hpp>
#include <vector>

#include "glcheck/precision.h"
#include "raster/reference/shade.h"
#include "raster/trace/primitive_index.h"

namespace glcheck {

template <class Value>
struct Range {
    Value low, high;
};

// How far a right vertex shader's positions may be from ours, in clip space.
using PositionErrors = std::array<glm::dvec4, 3>;

// An edge that passes so near a sample that the sample may fall on either side.
struct DoubtfulEdge {
    std::array<float, 8> ends;  // The triangle across the edge has the same.
    bool isInsideOnLeft;
};

struct SampleDoubt {
    std::vector<DoubtfulEdge> edges;
    bool mayBeClipped;
    Range<double> depth;
};

// What is the same for all of a pixel's candidates.
struct Setting {
    const raster::Drawing& drawing;
    glm::ivec2 pixel;
    Precision precision;
    // A line's pixels may each lie one away from those that its rule gives (OpenGL 3.3
    // core, 3.5.1).
    bool movesLines = false;
};

class Candidate {
public:
    // A sliver can be turned over by snapping, so it may be a candidate in both windings.
    Candidate(const raster::reference::ShadedTriangle& triangle, raster::Winding winding,
              const PositionErrors& errors, const raster::DrawCall& draw, const Setting& setting);

    // Nothing if it surely misses the sample.
    std::optional<SampleDoubt> doubtAt(int sample) const;

    // For the pixel so far from this one, with each vertex moved by a share of what it may be.
    raster::reference::FragmentInputs inputsAt(
        glm::ivec2 offset, const std::array<glm::dvec2, 3>& shifts,
        const raster::reference::ShadedTriangle& shaded) const;

    raster::reference::ShadedTriangle triangle;

private:
    // Column i is the edge opposite vertex i, as a function of (x, y, 1).
    static glm::dmat3 edgesOf(const glm::dmat3& vertices);
    bool isNearBounds(glm::dvec2 sample) const;
    Range<double> depthAt(const glm::dvec3& sample) const;
    Range<double> polygonOffset() const;
    glm::dvec3 clipZ() const;

    const raster::DrawCall* draw_;
    const raster::Drawing* drawing_;
    glm::ivec2 pixel_;
    double side_;        // 1 if it is counter-clockwise, or -1
    double slack_;       // in pixels: how far from its true place an edge may lie
    double valueSlack_;  // and a value may be taken from
    double depthStep_;
    PositionErrors errors_;
    glm::dvec3 planeErrors_;  // of each vertex below

    // (x w, y w, w), in pixels from this one's centre. These need no division, so a vertex may lie
    // behind the eye (Olano and Greer, 1997).
    glm::dmat3 vertices_;
    glm::dmat3 edges_;
    double determinant_;
};

}  // namespace glcheck
