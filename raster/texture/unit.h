// The texture unit is the part of a GPU that turns texture coordinates into filtered colours. A
// shader works out the level of detail and a cube map's face, and then calls it. Its formulas are
// in sample-inl.h.
#pragma once

#include <cstdint>
#include <glm/vec4.hpp>
#include <vector>

#include "raster/instruction_set.h"
#include "raster/texture.h"

namespace raster {

// The parameters of a texture read that are the same for every lane. They fit in one instruction of
// a compiled shader.
struct TextureCall {
    enum Kind : std::uint32_t {
        ByDerivatives,  // The shader has computed the level of detail from derivatives.
        Anisotropic,    // It has also computed the span along which to take several samples.
        AtLevel,
        Fetch,  // One texel is read, at integer coordinates and an integer mip level.
    };
    std::uint32_t sampler : 8;  // an index into the draw's samplers
    Kind kind : 3;
    std::int32_t offsetX : 5, offsetY : 5, offsetZ : 5;  // in texels
    bool compares : 1;                                   // It is a shadow sampler.
    bool readsIntegers : 1;  // In a depth texture, these are the stencil values.
    // The shader reads nothing of these channels, so they need not be loaded. Red is the lowest
    // bit.
    std::uint32_t unusedChannels : 4 = 0;

    bool isFetch() const { return kind == Fetch; }
};

// The inputs (U to Depth) and the outputs (Red to Alpha) of a texture read. Each is a row with one
// float for each lane. Layer is a cube map's face, an array's layer or a 3D texture's third
// coordinate. Depth is the value that a shadow sampler compares with its texels. An anisotropic
// read needs neither, and has its span in their rows. The outputs of an integer texture are bits.
struct TextureRequest {
    enum Row : std::uint8_t { U, V, Level, Layer, Depth, Red, Green, Blue, Alpha, RowCount };
    static constexpr Row spanU = Layer, spanV = Depth;
    static constexpr int maxLanes = 64;

    alignas(64) float rows[RowCount][maxLanes];
};

// Samples the texture for the request's first `lanes` lanes, which must be a whole number of
// vectors. Any input is safe, including NaN.
using SampleLanes = void (*)(const Sampler* samplers, TextureCall call, TextureRequest& request,
                             int lanes);
SampleLanes textureUnitFor(InstructionSet set);

// Returns whether a read with one of the samplers can depend on its level of detail.
bool readsLevelOfDetail(const Sampler* samplers, int index);

// The inputs of a texture read for a single lane.
struct TextureQuery {
    TextureCall call;
    float u, v, levelOfDetail, layer, depth;
};

glm::vec4 sampleTexture(const TextureQuery& query, const Sampler* samplers);

// One of the texels that a filtered colour is a weighted sum of. x and y count from the bottom left
// of the mip level.
struct WeightedTexel {
    int level, x, y, layer;
    float weight;
    glm::vec4 value;  // the linear colour, or for a shadow sampler the result of the comparison
};
std::vector<WeightedTexel> texelsOf(const TextureQuery& query, const Sampler* samplers);

}  // namespace raster
