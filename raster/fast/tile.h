// The tile phase. In: one tile's bins. Out: its pixels, in the image.
#pragma once

#include <cstdint>

#include "raster/fast/batch.h"
#include "raster/fast/target.h"
#include "raster/instruction_set.h"

namespace raster::fast {

struct TileWork {
    std::uint64_t coveredSamples = 0, shadedFragments = 0;
    double shadingSeconds = 0, writingSeconds = 0;  // if the batch is timed
};

// Adds to `work`.
void drawTile(InstructionSet set, const Batch& batch, int tile, Target& target, TileWork& work);

}  // namespace raster::fast
