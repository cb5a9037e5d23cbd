// A candidate is a triangle that some correct renderer may draw at a pixel. Its edges, depth and
// barycentric weights are computed in double precision from the exact clip positions, before any
// snapping or clipping, since renderers do those in different ways.
#pragma once

#include <array>
#include <glm/mat3x3.hpp>
#include <vector>

#include "glcheck/judge/range.h"
#include "glcheck/judge/side.h"
#include "raster/stages/shader_calls.h"

namespace glcheck {

// How far a correct vertex shader's positions may be from ours, in clip space.
using PositionErrors = std::array<glm::dvec4, 3>;

// How far each vertex is moved on the screen, as a fraction from -1 to 1 of the allowed distance.
using VertexShifts = std::array<glm::dvec2, 3>;

// An edge that passes so near a sample that the sample may fall on either side.
struct NearEdge {
    std::array<float, 8> ends;  // The triangle across the edge has the same ends.
    bool isInsideOnLeft;
};

// A triangle covers a sample unless the sample falls outside one of these edges, or is clipped.
struct SampleCoverage {
    std::vector<NearEdge> edges;
    bool mayBeClipped;
    Range<double> depth;  // with the polygon offset
    Range<double> polygonOffset;
};

// Where a renderer takes a centroid varying, relative to the pixel's centre. Perspective correction
// divides by an interpolated 1/w, which some drivers take at the centre all the same.
struct Centroid {
    glm::dvec2 place{0};
    bool takesWAtCentre = false;
};

// Which pixel is judged, and for which renderer.
struct PixelSetting {
    const Side& side;
    glm::ivec2 pixel;
    // Whether a line's pixels may each lie one pixel away from those that the diamond-exit rule
    // gives (OpenGL 3.3 core, 3.5.1).
    bool movesLines = false;
    // Whether to allow no error in texture filters. Such errors would excuse a small bias.
    bool filtersExactly = false;
    // As alpha rises, alpha to coverage adds each sample in this place, from 0 to 3.
    std::array<int, raster::maxSamples> coverageRanks{0, 1, 2, 3};
};

// Returns the resolution of the depth buffer, as far as the format and the profile promise it.
double depthStepOf(const Side& side);

class Candidate {
public:
    // `triangle` is one of the mesh's, or half of the quadrilateral that stands for a line or a
    // point. Snapping can flip a sliver, so a sliver may be a candidate in both windings.
    Candidate(const raster::ShadedTriangle& triangle, raster::Winding winding,
              const PositionErrors& errors, const raster::DrawCall& draw,
              const PixelSetting& setting);

    // Returns nothing if the triangle certainly misses the sample.
    std::optional<SampleCoverage> coverageAt(int sample) const;

    // Returns the depths that may be stored for those that a shader has written.
    Range<double> storedDepthOf(Range<double> written) const;

    // Returns the ways in which a centroid varying may be taken. There is always at least one.
    std::vector<Centroid> centroids() const;

    // Interpolates the varyings of the mesh's primitive at the pixel that is `offset` from this
    // one. `program` says which of them are taken at the centroid.
    raster::FragmentInputs inputsAt(glm::ivec2 offset, const VertexShifts& shifts,
                                    const raster::ShadedTriangle& primitive,
                                    const raster::detail::Program& program,
                                    const Centroid& centroid) const;

    bool isFrontFacing() const;

    // Returns whether this is half of a line that ends at the pixel, or next to it.
    bool isEndOfLine() const;

    // Returns whether the allowed vertex shifts could change the triangle's area by a large
    // fraction. Interpolation across such a triangle can give almost anything.
    bool isSliver() const;

    // Returns whether OpenGL's invariance rules (3.3 core, appendix A.3) give both triangles the
    // same depths, apart from their polygon offsets.
    bool hasSameDepthPlaneAs(const Candidate& other) const;

    double depthStep() const { return depthStep_; }

private:
    // Column i is the edge opposite vertex i, as a function of (x, y, 1).
    static glm::dmat3 edgesOf(const glm::dmat3& vertices);
    glm::dvec3 positionOf(int sample) const;
    std::optional<bool> isClippedAt(const glm::dvec3& sample) const;
    Range<double> inDepthRange(Range<double> depth) const;
    bool isNearBounds(glm::dvec2 sample) const;
    double leverOf(int edge, const glm::dvec3& sample) const;
    Range<double> depthAt(const glm::dvec3& sample) const;
    Range<double> polygonOffset() const;
    double stretch() const;
    double setupError() const;
    glm::dvec3 clipZ() const;

    std::array<glm::vec4, 3> clipPositions_;
    std::vector<glm::dvec3> clipDistances_;  // each vertex's, for each plane that is turned on
    glm::dmat3 barycentrics_;  // each corner's barycentric weights in the mesh's primitive
    const raster::DrawCall* draw_;
    const Side* side_;
    raster::Primitive kind_;  // as it is rasterized
    raster::Viewport viewport_;
    glm::ivec2 pixel_;
    double turn_;        // 1 if it is counter-clockwise, or -1
    double slack_;       // how far from its true position an edge may lie, in pixels
    double valueSlack_;  // how far from the pixel's centre its values may be taken
    double depthStep_;
    bool needsClipping_ = false;
    PositionErrors errors_;
    glm::dvec3 planeErrors_;  // the allowed error of each of `vertices_`

    // Each column is a vertex's (x w, y w, w), with x and y in pixels from this pixel's centre.
    // These homogeneous coordinates need no division, so a vertex may lie behind the eye (Olano and
    // Greer, 1997).
    glm::dmat3 vertices_;
    glm::dmat3 edges_;
    double determinant_;
};

}  // namespace glcheck
