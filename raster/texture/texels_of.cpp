// Lists the texels that one texture read blends, with the same formulas that the texture unit uses.

#include "raster/math/scalar.h"
#include "raster/texture/unit.h"

namespace raster {
namespace math {
namespace {

#include "raster/texture/levels-inl.h"
// The footprint uses the levels, so it must be included after them.
#include "raster/texture/footprint-inl.h"

}  // namespace
}  // namespace math

namespace {

class TexelLister {
public:
    std::vector<WeightedTexel> texels;

    TexelLister(const TextureQuery& query, const Sampler& sampler)
        : query_(query), sampler_(sampler), texture_(*sampler.texture) {}

    // A fetch from outside the texture reads no texel.
    void addFetched() {
        const TextureCall call = query_.call;
        const int samples = texture_.layout().samples();
        const float level =
            query_.levelOfDetail + static_cast<float>(samples > 1 ? 0 : sampler_.baseLevel);
        const int last = samples > 1 ? samples - 1 : sampler_.lastLevel();
        if (query_.levelOfDetail < 0 || level > static_cast<float>(last)) {
            return;
        }
        const math::Level inside =
            math::levelOf(texture_, samples > 1 ? 0 : static_cast<int>(level));
        const math::TexelPosition at{query_.u + static_cast<float>(call.offsetX),
                                     query_.v + static_cast<float>(call.offsetY),
                                     query_.layer + static_cast<float>(call.offsetZ)};
        add(level, at,
            math::within(at.x, inside.width) * math::within(at.y, inside.height) *
                math::within(at.layer, inside.layers));
    }

    void addTap(float u, float v, float layer, float weight) {
        const float levelOfDetail = math::adjustedLevelOfDetail(sampler_, query_.levelOfDetail);
        const bool isLinear =
            (levelOfDetail > 0 ? sampler_.minify : sampler_.magnify) == Filter::Linear;
        const float blend = math::mipLevelOf(sampler_, levelOfDetail);
        for (const float number : {std::floor(blend), std::ceil(blend)}) {
            const math::Level level = math::levelOf(texture_, static_cast<int>(number));
            const TextureCall call = query_.call;
            const math::TexelPair x = pairAround(u, level.width, call.offsetX, isLinear,
                                                 sampler_.wrapU),
                                  y = pairAround(v, level.height, call.offsetY, isLinear,
                                                 sampler_.wrapV);
            const math::TexelPair z =
                texture_.kind() == TextureKind::Texture3D
                    ? pairAround(layer, level.layers, call.offsetZ, isLinear, sampler_.wrapW)
                    : math::TexelPair{layer, layer, 0};
            addCorners(number, {x, y, z}, weight * (1 - std::abs(blend - number)));
            if (number == blend) {
                break;
            }
        }
    }

private:
    math::TexelPair pairAround(float coordinate, float side, int offset, bool isLinear,
                               Wrap wrap) const {
        const math::TexelPair pair =
            math::texelsAround(coordinate, texture_.kind() == TextureKind::Rectangle ? 1 : side,
                               offset, isLinear, wrap);
        return infoOf(texture_.format()).isPacked() || query_.call.compares
                   ? pair
                   : math::snappedToCentre(pair);
    }

    // Where a seamless filter meets a cube's corner, the fourth texel's weight goes to the others.
    void addCorners(float number, const std::array<math::TexelPair, 3>& pairs, float weight) {
        const math::Level level = math::levelOf(texture_, static_cast<int>(number));
        std::vector<std::pair<math::TexelPosition, float>> corners;
        float spare = 0;
        for (int corner = 0; corner < (texture_.kind() == TextureKind::Texture3D ? 8 : 4);
             ++corner) {
            glm::vec3 at;
            float share = weight;
            for (int axis = 0; axis < 3; ++axis) {
                const bool isSecond = (corner >> axis & 1) != 0;
                at[axis] = isSecond ? pairs[axis].second : pairs[axis].first;
                share *= isSecond ? pairs[axis].towardsSecond : 1 - pairs[axis].towardsSecond;
            }
            if (!sampler_.isSeamless) {
                const auto inside = [](float position, float side, Wrap wrap) {
                    return wrap == Wrap::Border ? position : math::clamp(position, 0, side - 1);
                };
                corners.push_back({{inside(at.x, level.width, sampler_.wrapU),
                                    inside(at.y, level.height, sampler_.wrapV),
                                    inside(at.z, level.layers, sampler_.wrapW)},
                                   share});
            } else if (math::within(at.x, level.width) + math::within(at.y, level.height) > 0) {
                corners.emplace_back(math::acrossCubeEdge({at.x, at.y, at.z}, level.width), share);
            } else {
                spare = share / 3;
            }
        }
        for (const auto& [position, share] : corners) {
            add(number, position, share + spare);
        }
    }

    // The texel's value is found by fetching it. A filter that reads outside the texture gets the
    // border, and so does a nearest read at the same place.
    void add(float level, math::TexelPosition at, float weight) {
        if (!(weight > 0)) {
            return;
        }
        const auto whole = [](float value) {
            return static_cast<int>(math::clamp(value, -0x1p24f, 0x1p24f));
        };
        WeightedTexel texel{whole(level), whole(at.x), whole(at.y), whole(at.layer), weight};
        Sampler plain = sampler_;
        plain.baseLevel = 0;
        TextureQuery read{
            {0, TextureCall::Fetch, 0, 0, 0, query_.call.compares, query_.call.readsIntegers},
            at.x,
            at.y,
            level,
            at.layer,
            query_.depth};
        const Size size = texture_.size(std::clamp(texel.level, 0, texture_.levelCount() - 1));
        if (!query_.call.isFetch() &&
            (!Scissor::allOf(size).holds({texel.x, texel.y}) || texel.layer < 0 ||
             texel.layer >= texture_.layerCount(texel.level))) {
            plain.wrapU = Wrap::Border;
            read.call.kind = TextureCall::AtLevel;
            read.u = -8;
        }
        texel.value = sampleTexture(read, &plain);
        texels.push_back(texel);
    }

    const TextureQuery& query_;
    const Sampler& sampler_;
    const Texture& texture_;
};

}  // namespace

std::vector<WeightedTexel> texelsOf(const TextureQuery& query, const Sampler* samplers) {
    const Sampler& sampler = samplers[query.call.sampler];
    TexelLister lister(query, sampler);
    if (query.call.isFetch()) {
        lister.addFetched();
    } else if (query.call.kind != TextureCall::Anisotropic) {
        lister.addTap(query.u, query.v, query.layer, 1);
    } else {
        const math::Taps taps(sampler, query.levelOfDetail, query.layer, query.depth);
        for (int tap = 0; tap < static_cast<int>(taps.count); ++tap) {
            lister.addTap(std::fma(taps.spanU, taps.placeOf(tap), query.u),
                          std::fma(taps.spanV, taps.placeOf(tap), query.v), 0, 1 / taps.count);
        }
    }
    return std::move(lister.texels);
}

}  // namespace raster
