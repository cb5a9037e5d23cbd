#include "raster/fast/tile.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include <utility>

#include "raster/fast/triangle_record.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/fast/tile.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "raster/math/dispatch.h"
#include "raster/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raster::HWY_NAMESPACE {
namespace {

using namespace fast;

#include "raster/fast/quads-inl.h"
#include "raster/fast/stamps-inl.h"
// The stages, in order.
#include "raster/fast/visibility-inl.h"
// Then, for the triangles that won:
#include "raster/fast/interpolate-inl.h"
#include "raster/fast/quad_shader-inl.h"
// And last:
#include "raster/fast/fragments-inl.h"

void prefetchAhead(const Arena& arena, const BinChunk& chunk) {
    hwy::Prefetch(&arena.at<BinChunk>(chunk.next));
    for (int i = 0; i < chunk.count; ++i) {
        prefetchRecord(arena, chunk.triangles[i]);
    }
}

HWY_FLATTEN FragmentCounts drawTileInLanes(const Batch& batch, int index, Target& target) {
    BinReader bins(batch.arena, batch.bins, index, batch.endCluster - batch.firstCluster);
    const BinChunk* chunk = bins.next();
    if (chunk == nullptr || batch.alarm.isRaised()) {
        if (batch.isLast && !target.isStarted(index)) {
            fillWithBackground(target, batch.grid.originOf(index));
        }
        return {};
    }

    Tile tile(target, index);
    QuadShader quadShader(batch, target, tile);
    FragmentCounts counts;
    int draw = -1;
    bool isInOrder = false;
    while (chunk != nullptr) {
        const BinChunk* next = bins.next();
        if (next != nullptr) {
            prefetchAhead(batch.arena, *next);
        }
        for (int i = 0; i < chunk->count; ++i) {
            const Slot slot = chunk->triangles[i];
            const auto& triangle = batch.arena.at<TriangleRecord>(slot);
            if (std::exchange(draw, triangle.anchor.draw) != triangle.anchor.draw) [[unlikely]] {
                quadShader.flush();
                isInOrder = batch.draws[draw].program->decidesVisibility();
            }
            counts.covered += isInOrder ? quadShader.drawInOrder(triangle, slot)
                                        : rasterize(triangle, slot, tile);
        }
        chunk = next;
    }
    quadShader.flush();
    counts.shaded = shadeVisible(batch, target, tile, quadShader);
    counts.shaded += quadShader.shadedCount;
    if (!batch.isLast) {
        target.saveDepths(index, tile.depths);
    }
    return counts;
}

}  // namespace
}  // namespace raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raster::fast {

FragmentCounts drawTile(InstructionSet set, const Batch& batch, int tile, Target& target) {
    return RASTER_DISPATCH(set, drawTileInLanes)(batch, tile, target);
}

}  // namespace raster::fast
#endif
