#include "raster/fast/tile.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include <utility>

#include <glm/common.hpp>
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
#include "raster/fast/output-inl.h"
#include "raster/fast/quad_shader-inl.h"
#include "raster/fast/resolve-inl.h"
// What drives those four:
#include "raster/fast/fragments-inl.h"

void prefetchAhead(const Arena& arena, const BinChunk& chunk) {
    hwy::Prefetch(&arena.at<BinChunk>(chunk.next));
    for (int i = 0; i < chunk.count; ++i) {
        prefetchRecord(arena, chunk.triangles[i]);
    }
}

// Shading is put off for as long as it can be, and a sample waits for one fragment at most. An
// opaque fragment takes the place of the one that waits, which is then never shaded. One that
// blends or may be discarded needs what lies under it, so that must be shaded first.
class TileDrawer {
public:
    TileDrawer(const Batch& batch, Tile& tile) : shader(batch, tile), batch_(batch), tile_(tile) {}

    // Returns how many samples it covers.
    int draw(Slot slot) {
        const auto& triangle = batch_.arena.at<TriangleRecord>(slot);
        if (triangle.anchor.draw != draw_) [[unlikely]] {
            startDraw(triangle.anchor.draw);
        }
        return isUsual_ ? rasterize(triangle, tile_, KeepNearest{slot & slotMask_})
                        : drawUnusual(triangle, slot & slotMask_);
    }

    BandShader shader;

private:
    void startDraw(int index) {
        const DrawCall& call = *batch_.draws[index].call;
        const detail::Program& program = *batch_.draws[index].program;
        if (keep_.awaitsShader) {
            shader.shadeWaiting();  // The next draw needs the last one's depths.
        }
        draw_ = index;
        keep_ = {noSlot, program.writesDepth ? Compare::Always : call.depth.test, call.depth.write,
                 program.decidesVisibility()};
        const bool isShaded = keep_.awaitsShader || !batch_.drawing.keepsDepthsOnly();
        slotMask_ = isShaded ? ~noSlot : noSlot;
        needsWhatIsUnder_ = keep_.awaitsShader || (isShaded && call.blend != Blend::None);
        isUsual_ = !needsWhatIsUnder_ && keep_.test == Compare::Less && keep_.writes;
        if (isUsual_ && isShaded) {
            tile_.expectWaiting(0, tileSide - 1);
        }
    }

    HWY_NOINLINE HWY_FLATTEN int drawUnusual(const TriangleRecord& triangle, Slot slot) {
        const StampRange range(triangle, tile_.origin);
        bool meetsWaiting = false;
        if (needsWhatIsUnder_ && tile_.lastWaitingY >= 0) {
            rasterize(triangle, tile_, FindWaiting{meetsWaiting});
        }
        if (meetsWaiting) {
            shader.shadeWaiting();
        }
        tile_.expectWaiting(range.firstY - tile_.origin.y, range.lastY - tile_.origin.y);
        keep_.slot = slot;
        return rasterize(triangle, tile_, keep_);
    }

    const Batch& batch_;
    Tile& tile_;
    int draw_ = -1;
    KeepPassing keep_{};
    Slot slotMask_ = noSlot;  // A triangle that needs no shading waits nowhere.
    bool needsWhatIsUnder_ = false, isUsual_ = false;
};

HWY_FLATTEN FragmentCounts drawTileInLanes(const Batch& batch, int index, Target& target) {
    BinReader bins(batch.arena, batch.bins, index, batch.endCluster - batch.firstCluster);
    const BinChunk* chunk = bins.next();
    if (batch.alarm.isRaised() || (chunk == nullptr && !batch.isLast)) {
        return {};
    }
    if (chunk == nullptr && !target.isStarted(index)) {
        storeEmptyTile(batch.grid.originOf(index), batch.drawing, target);
        return {};
    }

    Tile tile(batch, target, index);
    TileDrawer drawer(batch, tile);
    std::uint64_t covered = 0;
    while (chunk != nullptr) {
        const BinChunk* next = bins.next();
        if (next != nullptr) {
            prefetchAhead(batch.arena, *next);
        }
        for (int i = 0; i < chunk->count; ++i) {
            covered += drawer.draw(chunk->triangles[i]);
        }
        chunk = next;
    }

    const PixelRows rows = target.rows();
    drawer.shader.shadeWaiting(batch.isLast ? &rows : nullptr);
    target.markStarted(index);
    return {covered, static_cast<std::uint64_t>(drawer.shader.shadedCount())};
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
