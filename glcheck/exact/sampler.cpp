#include "glcheck/exact/sampler.h"

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include "glcheck/exact/color.h"

namespace glcheck::exact {
namespace {

using raster::Sampler;
using raster::Texture;
using raster::TextureKind;
using raster::Wrap;

// Applies a wrap mode, as in table 3.18 of the specification. Only Wrap::Border can give a position
// outside the mip level.
int wrapped(double position, int side, Wrap wrap) {
    const auto modulo = [&](int period) {
        return static_cast<int>(position - period * std::floor(position / period));
    };
    switch (wrap) {
        case Wrap::Repeat:
            return std::clamp(modulo(side), 0, side - 1);
        case Wrap::Mirror:
            return std::clamp(std::min(modulo(2 * side), 2 * side - 1 - modulo(2 * side)), 0,
                              side - 1);
        case Wrap::Clamp:
            return static_cast<int>(std::clamp<double>(position, 0, side - 1));
        default:
            return static_cast<int>(std::clamp<double>(position, -1, side));
    }
}

glm::ivec3 sidesOf(const Texture& texture, int level) {
    return {texture.size(level).width, texture.size(level).height, texture.layerCount(level)};
}

WeightedTexel texelAt(const TextureQuery& query, const Sampler& sampler,
                      const TexelAddress& address, double weight) {
    const Texture& texture = *sampler.texture;
    const glm::ivec3 at(address.position, address.layer);
    if (glm::clamp(at, glm::ivec3(0), sidesOf(texture, address.level) - 1) != at) {
        return {address, true, weight, sampler.borderValue()};
    }
    glm::dvec4 value = texture.valueAt(at.x, at.y, at.z, address.level, address.sample);
    if (raster::infoOf(texture.format()).isDepth) {
        value = {query.call.readsIntegers ? value.y : value.x, 0, 0, 1};
    }
    return {address, false, weight,
            texture.format() == Texture::Format::Srgb8 ? lightOf(value * 255.0, true) : value};
}

// A seamless filter takes a texel that lies beyond a face's edge from whichever face its direction
// points at (3.8.10). The columns of each matrix are a face's two axes and its normal.
glm::ivec3 onNextFace(glm::ivec3 at, int side) {
    static const glm::dmat3 faces[6] = {
        {0, 0, -1, 0, -1, 0, 1, 0, 0}, {0, 0, 1, 0, -1, 0, -1, 0, 0},
        {1, 0, 0, 0, 0, 1, 0, 1, 0},   {1, 0, 0, 0, 0, -1, 0, -1, 0},
        {1, 0, 0, 0, -1, 0, 0, 0, 1},  {-1, 0, 0, 0, -1, 0, 0, 0, -1}};
    const glm::dvec3 direction =
        faces[at.z] * glm::dvec3((glm::dvec2(at) + 0.5) * (2.0 / side) - 1.0, 1);
    const auto* face = std::ranges::max_element(
        faces, {}, [&](const glm::dmat3& each) { return glm::dot(each[2], direction); });
    const glm::dvec3 seen = direction * *face;
    return {glm::floor((glm::dvec2(seen) / seen.z + 1.0) * (side / 2.0)), face - faces};
}

void addTexel(const TextureQuery& query, const Sampler& sampler, int level, glm::dvec3 position,
              double weight, std::vector<WeightedTexel>& texels) {
    const glm::ivec3 sides = sidesOf(*sampler.texture, level);
    const auto add = [&](glm::ivec3 at, double share) {
        texels.push_back(texelAt(query, sampler, {at, at.z, level}, weight * share));
    };
    const glm::ivec3 inside(wrapped(position.x, sides.x, sampler.wrapU),
                            wrapped(position.y, sides.y, sampler.wrapV),
                            wrapped(position.z, sides.z, sampler.wrapW));
    if (!sampler.isSeamless) {
        return add(inside, 1);
    }
    const glm::ivec3 beyond(wrapped(position.x, sides.x, Wrap::Border),
                            wrapped(position.y, sides.y, Wrap::Border), inside.z);
    if (beyond.x == inside.x || beyond.y == inside.y) {
        return add(onNextFace(beyond, sides.x), 1);
    }
    // At a cube's corner, the three texels that meet there stand in for the fourth.
    for (const glm::ivec3 at :
         {inside, {beyond.x, inside.y, inside.z}, {inside.x, beyond.y, inside.z}}) {
        add(onNextFace(at, sides.x), 1.0 / 3);
    }
}

void addMipLevel(const TextureQuery& query, const Sampler& sampler, int level, bool isLinear,
                 double weight, std::vector<WeightedTexel>& texels) {
    const TextureKind kind = sampler.texture->kind();
    const glm::dvec3 sides =
        kind == TextureKind::Rectangle ? glm::ivec3(1) : sidesOf(*sampler.texture, level);
    glm::dvec3 position = query.coordinates * sides +
                          glm::dvec3(query.call.offsetX, query.call.offsetY, query.call.offsetZ) -
                          (isLinear ? 0.5 : 0.0);
    position.z = kind == TextureKind::Texture3D ? position.z : query.coordinates.z;
    const glm::dvec3 first = glm::floor(position),
                     fraction = isLinear ? position - first : glm::dvec3(0);
    for (int number = 0; number < 8; ++number) {
        const glm::dvec3 corner(number % 2, number / 2 % 2, number / 4),
            shares = glm::mix(1.0 - fraction, fraction, corner);
        if (const double share = weight * shares.x * shares.y * shares.z; share > 0) {
            addTexel(query, sampler, level, first + corner, share, texels);
        }
    }
}

// A fetch from outside the texture is undefined. It has no texels here, and so gives zero.
std::vector<WeightedTexel> fetched(const TextureQuery& query, const Sampler& sampler) {
    const int samples = sampler.texture->layout().samples();
    if (query.levelOfDetail < 0 ||
        query.levelOfDetail >
            (samples > 1 ? samples - 1 : sampler.lastLevel() - sampler.baseLevel)) {
        return {};
    }
    const auto number = static_cast<int>(query.levelOfDetail);
    const int level = samples > 1 ? 0 : sampler.baseLevel + number;
    const glm::ivec3 at = glm::clamp(
        query.coordinates + glm::dvec3(query.call.offsetX, query.call.offsetY, query.call.offsetZ),
        -1.0, 0x1p30);
    const WeightedTexel texel =
        texelAt(query, sampler, {at, at.z, level, samples > 1 ? number : 0}, 1);
    return texel.isBorder ? std::vector<WeightedTexel>() : std::vector{texel};
}

}  // namespace

// OpenGL does not say how to filter anisotropically. The taps here follow our own rule: they are
// spread evenly along the span, at most a texel apart.
std::vector<WeightedTexel> footprintOf(const TextureQuery& query, const Sampler& sampler) {
    if (query.call.isFetch()) {
        return fetched(query, sampler);
    }
    const double levelOfDetail =
        std::clamp<double>(query.levelOfDetail + sampler.lodBias, sampler.minLod, sampler.maxLod);
    const bool isLinear =
        (levelOfDetail > 0 ? sampler.minify : sampler.magnify) == raster::Filter::Linear;
    const int lastLevel =
        sampler.mip == raster::MipFilter::None ? sampler.baseLevel : sampler.lastLevel();
    double level =
        std::clamp<double>(sampler.baseLevel + levelOfDetail, sampler.baseLevel, lastLevel);
    level = sampler.mip == raster::MipFilter::Nearest ? std::ceil(level + 0.5) - 1 : level;
    const auto finer = static_cast<int>(level);

    const double texelsSpanned =
        glm::length(query.span * glm::dvec2(sidesOf(*sampler.texture, finer)));
    const auto taps =
        static_cast<int>(std::min<double>(std::ceil(texelsSpanned) + 1, sampler.maxAnisotropy));
    std::vector<WeightedTexel> texels;
    for (int tap = 0; tap < taps; ++tap) {
        TextureQuery moved = query;
        moved.coordinates += glm::dvec3(query.span * (taps > 1 ? tap / (taps - 1.0) - 0.5 : 0), 0);
        addMipLevel(moved, sampler, finer, isLinear, (1 - (level - finer)) / taps, texels);
        addMipLevel(moved, sampler, std::min(finer + 1, lastLevel), isLinear,
                    (level - finer) / taps, texels);
    }
    return texels;
}

glm::dvec4 resultOf(glm::dvec4 texel, const TextureQuery& query, const Sampler& sampler) {
    if (query.call.compares) {
        using raster::Compare;
        const bool isFixedPoint = raster::infoOf(sampler.texture->format()).bits[0] < 32;
        const double depth = isFixedPoint ? std::clamp(query.depth, 0.0, 1.0) : query.depth;
        const Compare relation = depth < texel.x    ? Compare::Less
                                 : depth == texel.x ? Compare::Equal
                                                    : Compare::Greater;
        texel = {(static_cast<int>(sampler.compare) & static_cast<int>(relation)) != 0 ? 1 : 0, 0,
                 0, 1};
    }
    const std::array choices{texel.r, texel.g, texel.b, texel.a, 0.0, 1.0};
    for (int channel = 0; channel < 4; ++channel) {
        texel[channel] = choices.at(static_cast<int>(sampler.swizzle[channel]));
    }
    return texel;
}

glm::dvec4 sampleTexture(const TextureQuery& query, const Sampler& sampler) {
    const std::vector<WeightedTexel> texels = footprintOf(query, sampler);
    glm::dvec4 sum = texels.empty() ? resultOf(glm::dvec4(0), query, sampler) : glm::dvec4(0);
    for (const WeightedTexel& texel : texels) {
        sum += texel.weight * resultOf(texel.value, query, sampler);
    }
    return sum;
}

}  // namespace glcheck::exact
