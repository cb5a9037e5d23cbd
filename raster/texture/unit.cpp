// Compiles sample-inl.h for one float, and for the lanes of each instruction set.
#include "raster/texture/unit.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/texture/unit.cpp"
#include <hwy/foreach_target.h>

#include "raster/math/dispatch.h"
#include "raster/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raster::HWY_NAMESPACE {
namespace {

#include "raster/texture/sample-inl.h"

void sampleLanes(const Sampler* samplers, TextureCall call, TextureRequest& request) {
    answer(samplers[call.sampler], call, request, 0);
}

}  // namespace
}  // namespace raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raster {
namespace math {
namespace {
#include "raster/texture/sample-inl.h"
}  // namespace
}  // namespace math

void sampleOneLane(const Sampler* samplers, TextureCall call, TextureRequest& request, int lane) {
    math::answer(samplers[call.sampler], call, request, lane);
}

SampleLanes textureUnitFor(InstructionSet set) {
    return RASTER_DISPATCH(set, sampleLanes);
}

}  // namespace raster
#endif
