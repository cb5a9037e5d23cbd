// The two programmable stages, which a GPU runs on its shader cores. A vertex shader turns a
// mesh's vertex into a position in clip space and some "varyings". A fragment shader turns those
// varyings, blended across the triangle, into a colour. shaders/lambert-inl.h has one of each.
#pragma once

#include <array>
#include <glm/vec4.hpp>

#include "raster/mesh.h"
#include "raster/program.h"

namespace raster::reference {

// Only the shaders know what these floats mean. The pipeline blends them all alike.
struct Varyings {
    int count = 0;
    std::array<float, maxVaryings> values;
};

struct ShadedVertex {
    glm::vec4 clipPosition;
    Varyings varyings;
};

using ShadedTriangle = std::array<ShadedVertex, 3>;

ShadedVertex shadeVertex(const Shader& shader, const Vertex& vertex);

glm::vec4 shadeFragment(const Shader& shader, const Varyings& varyings);

}  // namespace raster::reference
