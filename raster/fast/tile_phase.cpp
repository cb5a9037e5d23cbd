// Puts together the stages of the tile phase, and runs them for each tile that a thread takes.
// Highway compiles this file once for each instruction set.

#include "raster/fast/tile_phase.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <optional>
#include <ranges>
#include <utility>

#include "raster/fast/stage_timer.h"
#include "raster/stages/draw_state.h"
#include "raster/stages/shaded_vertex.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/fast/tile_phase.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "raster/math/dispatch.h"
#include "raster/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raster::HWY_NAMESPACE {
namespace {

using namespace fast;

// Each file builds on those before it. Start reading at the last one.
// clang-format off
#include "raster/fast/shuffles-inl.h"
#include "raster/fast/span-inl.h"
#include "raster/fast/stamps-inl.h"
#include "raster/fast/tile_memory-inl.h"
#include "raster/fast/setup-inl.h"
#include "raster/fast/patches-inl.h"
#include "raster/fast/visibility-inl.h"
#include "raster/fast/tiny_triangles-inl.h"
#include "raster/fast/small_triangles-inl.h"
#include "raster/fast/large_triangles-inl.h"
#include "raster/fast/backdrop-inl.h"
#include "raster/fast/interpolate-inl.h"
#include "raster/fast/output-inl.h"
#include "raster/fast/general_output-inl.h"
#include "raster/fast/replacing_output-inl.h"
#include "raster/fast/resolve-inl.h"
#include "raster/fast/image_writer-inl.h"
#include "raster/fast/fragments-inl.h"
#include "raster/fast/whole_tile-inl.h"
#include "raster/fast/tile_drawer-inl.h"
// clang-format on

template <int Samples>
HWY_NOINLINE HWY_FLATTEN void drawChunks(const Batch& batch, int index, int thread,
                                         const BinChunk* chunk, BinReader& bins, Target& target,
                                         ImageWriter& image, TileWork& work) {
    TileDrawer<Samples> drawer(batch, target, index, thread, image, work);
    for (; chunk != nullptr; chunk = bins.next()) {
        drawer.draw(*chunk);
    }
    drawer.finish();
    target.markStarted(index, drawer.depthRange());
}

void drawTile(const Batch& batch, int index, int thread, Target& target, ImageWriter& image,
              TileWork& work) {
    BinReader bins(batch.arena, batch.bins, index, batch.endCluster - batch.firstCluster);
    const BinChunk* chunk = bins.next();
    if (batch.endlessLoop.isRaised() || (chunk == nullptr && !batch.isLast)) {
        return;
    }
    if (chunk == nullptr && !target.isStarted(index) && target.isSimple()) {
        image.addBlank(index);
    } else if (batch.renderPass.samples == 1) {
        drawChunks<1>(batch, index, thread, chunk, bins, target, image, work);
    } else {
        drawChunks<maxSamples>(batch, index, thread, chunk, bins, target, image, work);
    }
}

HWY_FLATTEN TileWork drawTilesInLanes(const Batch& batch, TileScheduler& scheduler, int thread,
                                      Target& target) {
    TileWork work;
    ImageWriter image(batch, target);
    for (int i = 0; i < scheduler.queueCount(); ++i) {
        while (const std::optional<int> tile =
                   scheduler.nextOf((thread + i) % scheduler.queueCount())) {
            double seconds = 0;
            {
                const StageTimer timer(batch, seconds);
                drawTile(batch, *tile, thread, target, image, work);
            }
            if (!batch.tileStats.empty()) {
                batch.tileStats[*tile] = {thread, batch.tileStats[*tile].seconds + seconds};
            }
        }
        const StageTimer timer(batch, work.writingSeconds);
        image.finishBlanks();
    }
    return work;
}

}  // namespace
}  // namespace raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raster::fast {

TileWork drawTiles(InstructionSet set, const Batch& batch, TileScheduler& scheduler, int thread,
                   Target& target) {
    return RASTER_DISPATCH(set, drawTilesInLanes)(batch, scheduler, thread, target);
}

}  // namespace raster::fast
#endif
