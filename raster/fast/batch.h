// The data that the geometry phase and the tile phase share.
#pragma once

#include <cstddef>
#include <span>

#include "raster/fast/arena.h"
#include "raster/fast/bins.h"
#include "raster/fast/draw.h"
#include "raster/fast/endless_loop_flag.h"
#include "raster/fast/tile_grid.h"
#include "raster/render_pass.h"

namespace raster::fast {

// A batch is as many of a render pass's clusters as fit in the arena, which is usually all of them.
struct Batch {
    const RenderPass& renderPass;
    std::span<const Draw> draws;
    TileGrid grid;
    const Arena& arena;
    std::span<Bins> bins;  // one set for each thread
    EndlessLoopFlag& endlessLoop;
    std::span<TileStats> tileStats;  // empty unless tiles are timed

    std::size_t firstCluster = 0;
    std::size_t endCluster = 0;  // The geometry phase sets this and `isLast`.
    bool isLast = false;

    bool isSrgb() const { return renderPass.colorBuffers[0].format == TexelFormat::Srgb8; }
};

}  // namespace raster::fast
