// Compiles the texture unit's formulas once for a single float, and once for each instruction set.
#include "raster/texture/unit.h"

#include <array>
#include <bit>
#include <cstring>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/texture/unit.cpp"
#include <hwy/foreach_target.h>

#include "raster/math/dispatch.h"
#include "raster/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raster::HWY_NAMESPACE {
namespace {

// Each file builds on those before it.
// clang-format off
#include "raster/texture/levels-inl.h"
#include "raster/texture/footprint-inl.h"
#include "raster/texture/texels-inl.h"
#include "raster/texture/sample-inl.h"
#include "raster/texture/fetch-inl.h"
#include "raster/texture/fast_paths-inl.h"
#include "raster/texture/bilinear8-inl.h"
#include "raster/texture/bilinear_words-inl.h"
#include "raster/texture/unfiltered-inl.h"
#include "raster/texture/shadow-inl.h"
#include "raster/texture/answer-inl.h"
// clang-format on

}  // namespace
}  // namespace raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raster {
namespace math {
namespace {

// NOLINTBEGIN(readability-duplicate-include)
// Each file builds on those before it.
// clang-format off
#include "raster/texture/levels-inl.h"
#include "raster/texture/footprint-inl.h"
#include "raster/texture/texels-inl.h"
#include "raster/texture/sample-inl.h"
#include "raster/texture/fetch-inl.h"
#include "raster/texture/fast_paths-inl.h"
#include "raster/texture/bilinear8-inl.h"
#include "raster/texture/bilinear_words-inl.h"
#include "raster/texture/unfiltered-inl.h"
#include "raster/texture/shadow-inl.h"
#include "raster/texture/answer-inl.h"
// clang-format on
// NOLINTEND(readability-duplicate-include)

}  // namespace
}  // namespace math

SampleLanes textureUnitFor(InstructionSet set) {
    return set == InstructionSet::Portable ? math::answer : RASTER_DISPATCH(set, answer);
}

bool readsLevelOfDetail(const Sampler* samplers, int index) {
    const Sampler& sampler = samplers[index];
    return math::ChosenLevels::choosesAmongLevels(sampler) || sampler.magnify != sampler.minify;
}

glm::vec4 sampleTexture(const TextureQuery& query, const Sampler* samplers) {
    using enum TextureRequest::Row;
    TextureRequest request{};
    auto& rows = request.rows;
    rows[U][0] = query.u;
    rows[V][0] = query.v;
    rows[Level][0] = query.levelOfDetail;
    rows[Layer][0] = query.layer;
    rows[Depth][0] = query.depth;
    math::answer(samplers, query.call, request, 1);
    return {rows[Red][0], rows[Green][0], rows[Blue][0], rows[Alpha][0]};
}

}  // namespace raster
#endif
