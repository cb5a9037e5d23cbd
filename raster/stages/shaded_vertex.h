// What a vertex shader gives: a position in clip space, and the "varyings", which are values that
// the pipeline interpolates across the triangle for the fragment shader.
#pragma once

#include <algorithm>
#include <array>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "raster/math/scalar.h"
#include "raster/program.h"

namespace raster {

// Only the shaders know what these floats mean. The pipeline interpolates them all alike, except
// for the flat ones, which come last.
struct Varyings {
    int count = 0;
    int firstFlat = maxVaryings;
    std::array<float, maxVaryings> values;

    // Most shaders have few varyings, so a copy leaves out the unused ones.
    Varyings() {}  // NOLINT(modernize-use-equals-default): that would let `{}` zero them all.
    Varyings(const Varyings& other) { *this = other; }
    Varyings& operator=(const Varyings& other) {
        if (this != &other) {
            count = other.count;
            firstFlat = other.firstFlat;
            std::copy_n(other.values.begin(), count, values.begin());
        }
        return *this;
    }

    void takeFlatFrom(const Varyings& other) {
        for (int i = firstFlat; i < count; ++i) {
            values[i] = other.values[i];
        }
    }
};

struct ShadedVertex {
    glm::vec4 clipPosition;
    Varyings varyings;

    // Where the vertex lies in the mesh's triangle. It is a corner, such as (1, 0, 0), unless the
    // clipper has made this vertex.
    glm::vec3 barycentric{};

    // These are gl_PointSize, gl_Layer and gl_ClipDistance.
    float pointSize = 1;
    int layer = 0;
    std::array<float, maxClipDistances> clipDistances{};
};

// A line or a point is held as a triangle that repeats its last vertex.
using ShadedTriangle = std::array<ShadedVertex, 3>;

// A flat varying has this vertex's value all over the triangle (OpenGL 3.3 core, 2.18).
inline constexpr int provokingVertex = 2;

// Returns the varyings at the point with the barycentric weights b0, b1 and b2:
//
//   value = b0 × value0 + b1 × value1 + b2 × value2
inline Varyings interpolateVaryings(const ShadedTriangle& triangle, math::Weights weights) {
    Varyings result = triangle[provokingVertex].varyings;
    for (int i = 0; i < std::min(result.count, result.firstFlat); ++i) {
        const float at0 = triangle[0].varyings.values[i];
        const float at1 = triangle[1].varyings.values[i];
        const float at2 = triangle[2].varyings.values[i];
        result.values[i] = math::interpolate(at0, at1 - at0, at2 - at0, weights);
    }
    return result;
}

}  // namespace raster
