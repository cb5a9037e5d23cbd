#include "raster/fast/geometry.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>
#include <utility>

#include "raster/reference/pieces.h"
#include "raster/reference/setup.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/fast/geometry.cpp"
#include <hwy/foreach_target.h>

#include "raster/math/dispatch.h"
#include "raster/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raster::HWY_NAMESPACE {
namespace {

using namespace fast;

#include "raster/fast/shuffles-inl.h"
#include "raster/fast/span-inl.h"
// The stages, in order.
#include "raster/fast/vertices-inl.h"
// Then, from the shaded vertices:
#include "raster/fast/assembly-inl.h"

// Takes one draw's clusters from their vertices to the bins. Each function gives false if the arena
// is full.
class ClusterBinner {
public:
    ClusterBinner(const Batch& batch, const Draw& draw, Bins& bins)
        : vertices_(draw, batch.drawing),
          assembler_(*draw.call, batch.drawing),
          batch_(batch),
          draw_(draw),
          bins_(bins) {}

    bool bin(std::size_t index) {
        const Cluster& cluster = draw_.mesh->clusters()[index];
        vertices_.shade(index);
        if (vertices_.metEndlessLoop()) {
            batch_.alarm.raise({0, 0});
            return true;
        }
        TileBoxes boxes;
        assembler_.assemble(vertices_, cluster.corners, cluster.triangleCount, boxes);
        BinEntry entry{.corners = cluster.corners,
                       .draw = static_cast<std::int32_t>(&draw_ - batch_.draws.data()),
                       .firstTriangle = cluster.firstTriangle,
                       .cluster = static_cast<std::uint32_t>(draw_.firstCluster + index -
                                                             batch_.firstCluster)};

        TriangleSet clipped =
            draw_.call->mesh->primitive() == Primitive::Triangle
                ? vertices_.needClipping(cluster)
                : ~TriangleSet{0} >> (maxClusterTriangles - cluster.triangleCount);
        TriangleSet waiting = boxes.drawn & ~clipped;
        if (waiting != 0 && !vertices_.publish(batch_.arena, bins_, entry)) {
            return false;
        }
        // Triangles are binned in order, so those before a clipped one must go first.
        for (;; clipped &= clipped - 1) {
            entry.triangles = waiting & (clipped - 1) & ~clipped;  // all, if none is clipped
            waiting &= ~entry.triangles;
            if (!bins_.add(entry, boxes)) {
                return false;
            }
            if (clipped == 0) {
                return true;
            }
            if (!clipAndBin(std::countr_zero(clipped), entry)) {
                return false;
            }
        }
    }

private:
    // Lines, points and the rare triangle that needs clipping go through the reference's code. Each
    // of their pieces is then like a cluster of one triangle.
    HWY_NOINLINE HWY_FLATTEN bool clipAndBin(int triangle, BinEntry entry) {
        alignas(64) static constexpr PackedCorners corners[laneCount] = {packCorners(0, 1, 2)};
        const reference::ShadedTriangle whole = vertices_.shadedTriangle(entry.corners[triangle]);
        entry.corners = corners;
        entry.firstTriangle += triangle;
        entry.triangles = 1;

        ClusterVertices vertices(draw_, batch_.drawing);
        bool hasRoom = true;
        reference::forEachPiece(
            whole, *draw_.call, batch_.drawing, [&](const reference::ShadedTriangle& piece) {
                TileBoxes boxes;
                vertices.assign(piece);
                assembler_.assemble(vertices, corners, 1, boxes);
                hasRoom =
                    hasRoom && (boxes.drawn == 0 || (vertices.publish(batch_.arena, bins_, entry) &&
                                                     bins_.add(entry, boxes)));
            });
        return hasRoom;
    }

    ClusterVertices vertices_;
    Assembler assembler_;
    const Batch& batch_;
    const Draw& draw_;
    Bins& bins_;
};

// The job's share of one draw.
bool binClusters(const Batch& batch, const Draw& draw, Job job, Bins& bins) {
    const std::span<const ClusterBounds> bounds = draw.mesh->bounds();
    const std::size_t first = std::max(job.firstCluster, draw.firstCluster) - draw.firstCluster;
    const std::size_t end = std::min(bounds.size(), job.endCluster - draw.firstCluster);

    // A single cluster is shaded in less time than a culler is made.
    std::optional<ClusterCuller> culler;
    if (const auto& modelToClip = draw.call->shader.modelToClip;
        modelToClip && bounds.size() > 1 && draw.call->mesh->primitive() == Primitive::Triangle) {
        culler.emplace(*draw.call, *modelToClip, batch.grid.imageSize);
    }
    std::size_t kept[maxClustersPerJob];
    std::size_t keptCount = 0;
    for (std::size_t i = first; i < end; ++i) {
        kept[keptCount] = i;
        keptCount += culler && culler->culls(bounds[i]) ? 0 : 1;
    }

    ClusterBinner binner(batch, draw, bins);
    for (std::size_t i = 0; i < keptCount && !batch.alarm.isRaised(); ++i) {
        if (i + 1 < keptCount) {
            draw.mesh->prefetch(kept[i + 1]);
        }
        if (!binner.bin(kept[i])) {
            return false;
        }
    }
    return true;
}

HWY_FLATTEN bool runJob(const Batch& batch, Job job, Bins& bins) {
    auto draw =
        std::ranges::upper_bound(batch.draws, job.firstCluster, {}, &Draw::firstCluster) - 1;
    for (; draw != batch.draws.end() && draw->firstCluster < job.endCluster; ++draw) {
        if (!binClusters(batch, *draw, job, bins)) {
            return false;
        }
    }
    return true;
}

}  // namespace
}  // namespace raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raster::fast {

bool runGeometryJob(InstructionSet set, const Batch& batch, Job job, Bins& bins) {
    return RASTER_DISPATCH(set, runJob)(batch, job, bins);
}

}  // namespace raster::fast
#endif
