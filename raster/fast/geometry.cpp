#include "raster/fast/geometry.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>

#include "raster/fast/triangle_record.h"
#include "raster/reference/pieces.h"
#include "raster/reference/setup.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/fast/geometry.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "raster/math/dispatch.h"
#include "raster/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raster::HWY_NAMESPACE {
namespace {

using namespace fast;

#include "raster/fast/quads-inl.h"
// The stages, in order.
#include "raster/fast/vertices-inl.h"
// Then, from the shaded vertices:
#include "raster/fast/setup-inl.h"

// Lines, points and the rare triangle that needs clipping go through the reference's code, and
// their pieces through the same setup as any triangle.
HWY_NOINLINE bool clipAndBin(ClusterVertices& vertices, const std::uint8_t (&corners)[3],
                             int number, const TriangleSetup& setup, const DrawCall& draw,
                             const Drawing& drawing) {
    constexpr std::uint8_t spare = ClusterVertices::firstSpare;
    static constexpr std::uint8_t spareCorners[laneCount][3] = {{spare, spare + 1, spare + 2}};
    bool hasRoom = true;
    reference::forEachPiece(
        vertices.shadedTriangle(corners), draw, drawing,
        [&](const reference::ShadedTriangle& piece) {
            vertices.setSpares(piece, drawing.size);
            hasRoom =
                hasRoom && setup.bin(TriangleLanes(vertices, spareCorners, number), /*lanes=*/1);
        });
    return hasRoom;
}

bool binCluster(const Cluster& cluster, ClusterVertices& vertices, const TriangleSetup& setup,
                const DrawCall& draw, const Drawing& drawing) {
    const unsigned notTriangles = draw.mesh->primitive() == Primitive::Triangle ? 0 : ~0U;
    for (int first = 0; first < cluster.triangleCount; first += laneCount) {
        const TriangleLanes triangles(vertices, &cluster.corners[first],
                                      cluster.firstTriangle + first);
        unsigned waiting = (1U << std::min(laneCount, cluster.triangleCount - first)) - 1;

        // Triangles are binned in order, so those before a clipped one must go first.
        for (unsigned clipped = (triangles.needClipping() | notTriangles) & waiting;;
             clipped &= clipped - 1) {
            const unsigned before = (clipped - 1) & ~clipped;  // every lane, if none is clipped
            if (!setup.bin(triangles, waiting & before)) {
                return false;
            }
            if (clipped == 0) {
                break;
            }
            const int lane = std::countr_zero(clipped);
            if (!clipAndBin(vertices, cluster.corners[first + lane], triangles.firstNumber + lane,
                            setup, draw, drawing)) {
                return false;
            }
            waiting &= ~(before | 1U << lane);
        }
    }
    return true;
}

HWY_FLATTEN bool runJob(const Batch& batch, Job job, Bins& bins) {
    const Size imageSize = batch.grid.imageSize;
    auto draw =
        std::ranges::upper_bound(batch.draws, job.firstCluster, {}, &Draw::firstCluster) - 1;
    for (; draw != batch.draws.end() && draw->firstCluster < job.endCluster; ++draw) {
        std::optional<ClusterCuller> culler;
        if (const auto& modelToClip = draw->call->shader.modelToClip;
            modelToClip && draw->call->mesh->primitive() == Primitive::Triangle) {
            culler.emplace(*draw->call, *modelToClip, imageSize);
        }
        ClusterVertices vertices(*draw);
        const TriangleSetup setup(batch, *draw, job, bins);

        const std::span<const Cluster> clusters = draw->mesh->clusters();
        const std::size_t end = std::min(clusters.size(), job.endCluster - draw->firstCluster);
        for (std::size_t i = std::max(job.firstCluster, draw->firstCluster) - draw->firstCluster;
             i < end; ++i) {
            if (batch.alarm.isRaised() || (culler && culler->culls(clusters[i].bounds))) {
                continue;
            }
            vertices.shade(i, imageSize);
            if (vertices.metEndlessLoop(clusters[i].vertexCount)) {
                batch.alarm.raise({0, 0});
            } else if (!binCluster(clusters[i], vertices, setup, *draw->call, batch.drawing)) {
                return false;
            }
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
