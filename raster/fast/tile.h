// The tile phase. In: one tile's bins. Out: its pixels, in the image.
#pragma once

#include <cstdint>

#include "raster/fast/batch.h"
#include "raster/fast/target.h"
#include "raster/instruction_set.h"

namespace raster::fast {

struct FragmentCounts {
    std::uint64_t covered = 0, shaded = 0;
};

FragmentCounts drawTile(InstructionSet set, const Batch& batch, int tile, Target& target);

}  // namespace raster::fast
