// Compiles the formulas for one float, and for the lanes of each instruction set.
#include "raster/texture/unit.h"

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/texture/unit.cpp"
#include <hwy/foreach_target.h>

#include "raster/math/dispatch.h"
#include "raster/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raster::HWY_NAMESPACE {
namespace {

#include "raster/texture/levels-inl.h"
// These two filter within the levels:
#include "raster/texture/bilinear8-inl.h"
#include "raster/texture/sample-inl.h"

}  // namespace
}  // namespace raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raster {
namespace math {
namespace {

// NOLINTBEGIN(readability-duplicate-include)
#include "raster/texture/levels-inl.h"
// These two filter within the levels:
#include "raster/texture/bilinear8-inl.h"
#include "raster/texture/sample-inl.h"
// NOLINTEND(readability-duplicate-include)

}  // namespace
}  // namespace math

SampleLanes textureUnitFor(InstructionSet set) {
    return set == InstructionSet::Portable ? math::answer : RASTER_DISPATCH(set, answer);
}

}  // namespace raster
#endif
