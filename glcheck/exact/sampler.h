// Texture filtering in double precision, straight from OpenGL 3.3 core, section 3.8.11.
#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "raster/texture/unit.h"

namespace glcheck::exact {

struct TextureQuery {
    raster::TextureCall call;
    glm::dvec3
        coordinates;  // The third is a cube map's face, an array's layer or a 3D texture's w.
    double levelOfDetail;
    double depth;        // the value that a shadow sampler compares its texels with
    glm::dvec2 span{0};  // the line along which an anisotropic read spreads its taps
};

// Where a texel lies. Its position counts from the bottom left of its mip level.
struct TexelAddress {
    glm::ivec2 position;
    int layer = 0, level = 0, sample = 0;
};

struct WeightedTexel {
    TexelAddress address;
    bool isBorder;
    double weight;
    glm::dvec4 value;  // a linear colour, or a depth or a stencil value in the first component
};

// Returns the texels that a texture read blends, with their weights. The query's numbers must be
// finite.
std::vector<WeightedTexel> footprintOf(const TextureQuery& query, const raster::Sampler& sampler);

// Returns what one texel adds to the blend: its value or the result of a shadow comparison, after
// the sampler's swizzle.
glm::dvec4 resultOf(glm::dvec4 texel, const TextureQuery& query, const raster::Sampler& sampler);

glm::dvec4 sampleTexture(const TextureQuery& query, const raster::Sampler& sampler);

}  // namespace glcheck::exact
