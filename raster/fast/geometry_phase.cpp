// Takes clusters through culling, vertex shading, primitive assembly, clipping and binning. Highway
// compiles this file once for each instruction set.

#include "raster/fast/geometry_phase.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>
#include <utility>

#include "raster/stages/geometry_shader.h"
#include "raster/stages/outlines.h"
#include "raster/stages/pieces.h"
#include "raster/stages/vertex_fetch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/fast/geometry_phase.cpp"
#include <hwy/foreach_target.h>

#include "raster/math/dispatch.h"
#include "raster/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raster::HWY_NAMESPACE {
namespace {

using namespace fast;

#include "raster/fast/shuffles-inl.h"
#include "raster/fast/span-inl.h"
// Vertex fetch comes first.
#include "raster/fast/vertex_inputs-inl.h"
// The vertex shader reads those inputs.
#include "raster/fast/vertices-inl.h"
// Primitive assembly uses the shaded vertices, so it must be included after them.
#include "raster/fast/assembly-inl.h"
// Binning uses what that finds.
#include "raster/fast/binning-inl.h"
// Lines and points are made into clusters on their way there.
#include "raster/fast/loose_primitives-inl.h"

// Takes one draw's clusters from their vertices to the bins. Each function returns false if the
// arena is full.
class GeometryStages {
public:
    GeometryStages(const Batch& batch, const Draw& draw, Bins& bins)
        : inputs_(draw),
          vertices_(draw, batch.renderPass),
          binner_(batch, draw, bins),
          batch_(batch),
          draw_(draw) {}

    bool bin(std::size_t index, int instance) {
        const Cluster& cluster = draw_.mesh->clusters()[index];
        vertices_.shade(inputs_, index, instance);
        if (vertices_.metEndlessLoop()) {
            batch_.endlessLoop.raise({0, 0});
            return true;
        }
        if (draw_.program->geometry) {
            return binEmitted(cluster, instance);
        }
        if (draw_.hasLoosePrimitives) {
            return binLinesOrPoints(cluster);
        }
        vertices_.takeRows(cluster.vertexCount);
        const TriangleSet clipped =
            draw_.hasPlainGeometry
                ? vertices_.needClipping(cluster)
                : ~TriangleSet{0} >> (maxClusterTriangles - cluster.triangleCount);
        return binner_.binInOrder(cluster, vertices_, clipped, [&](int triangle) {
            return vertices_.shadedTriangle(cluster, triangle);
        });
    }

private:
    // Bins the primitives, and empties their list.
    HWY_NOINLINE HWY_FLATTEN bool binLoose(LoosePrimitives& loose) {
        Cluster cluster;
        ClusterVertices vertices(draw_, batch_.renderPass);
        const bool hasRoom =
            loose.isEmpty() ||
            binner_.binInOrder(cluster, vertices, loose.makeCluster(cluster, vertices),
                               [&](int triangle) { return loose.primitiveOf(triangle); });
        loose.clear();
        return hasRoom;
    }

    HWY_NOINLINE bool binLinesOrPoints(const Cluster& cluster) {
        LoosePrimitives loose(draw_, batch_.renderPass, reinterpret_cast<float*>(vertices_.rows()),
                              maxClusterVertices);
        for (const PackedCorners corners : std::span(cluster.corners, cluster.triangleCount)) {
            loose.add({cornerOf(corners, 0), cornerOf(corners, 1), cornerOf(corners, 2)});
            if (loose.isFull() && !binLoose(loose)) {
                return false;
            }
        }
        return binLoose(loose);
    }

    // Runs the geometry shader, with one of the cluster's primitives in each lane.
    GeometryRun runGeometryShader(const Cluster& cluster, int instance) {
        const DrawCall& call = *draw_.call;
        const detail::GeometryLayout& layout = *draw_.program->geometry;
        const auto pickShaded = [this, &cluster](int vertex, float* rows, int lanes) {
            for (int first = 0; first < lanes; first += laneCount) {
                const Int corners = gather(
                    cluster.corners,
                    minInt(splatInt(first) + laneNumbers(), splatInt(cluster.triangleCount - 1)));
                const Int picked =
                    shiftRightBy(corners, splatInt(vertex * cornerBits)) & splatInt(0xff);
                for (int row = 0; row < draw_.program->geometry->rowsPerInputVertex; ++row) {
                    store(pickAmong64(vertices_.rows()[row].lanes, picked),
                          rows + row * lanes + first);
                }
            }
        };
        // A cluster holds neither a primitive's neighbours nor the corner at which it starts.
        const bool hasInputs =
            layout.inputVertices <= 3 &&
            (call.mesh->firstCorners.empty() || call.provokingVertex == ProvokingVertex::Last);
        return {call,
                call.shader,
                draw_.stages,
                instance * call.mesh->primitiveCount() + cluster.firstTriangle,
                cluster.triangleCount,
                /*fillsVectors=*/true,
                hasInputs ? pickShaded : GeometryRun::LoadVertex()};
    }

    HWY_NOINLINE bool binEmitted(const Cluster& cluster, int instance) {
        const GeometryRun run = runGeometryShader(cluster, instance);
        if (run.hasEndlessLoop()) {
            batch_.endlessLoop.raise({0, 0});
            return true;
        }
        LoosePrimitives loose(draw_, batch_.renderPass, run.outputs(), run.lanes());
        bool hasRoom = true;
        for (int lane = 0; lane < cluster.triangleCount; ++lane) {
            if (!draw_.hasLoosePrimitives) {
                run.forEachPrimitive(lane, [&](const ShadedTriangle& primitive) {
                    hasRoom = hasRoom && binner_.clipAndBin(primitive, 0);
                });
                continue;
            }
            run.forEachEmitted(lane, [&](const GeometryRun::Emitted& emitted) {
                if (hasRoom && emitted.layer == batch_.renderPass.layer.value_or(emitted.layer)) {
                    loose.add(emitted.corners);
                    hasRoom = !loose.isFull() || binLoose(loose);
                }
            });
        }
        return hasRoom && binLoose(loose);
    }

    ClusterInputs inputs_;
    ClusterVertices vertices_;
    Binner binner_;
    const Batch& batch_;
    const Draw& draw_;
};

// Bins those of the job's clusters that belong to this draw.
bool binClusters(const Batch& batch, const Draw& draw, Job job, Bins& bins) {
    const std::span<const ClusterBounds> bounds = draw.mesh->bounds();
    const std::size_t first = std::max(job.firstCluster, draw.firstCluster) - draw.firstCluster;
    const std::size_t end = std::min(draw.clusterCount, job.endCluster - draw.firstCluster);

    // A mesh of one cluster is not culled, because shading it takes less time than making a culler.
    std::optional<ClusterCuller> culler;
    if (const auto& modelToClip = draw.call->shader.modelToClip;
        modelToClip && bounds.size() > 1 && draw.hasPlainGeometry && !draw.call->viewport &&
        !draw.call->depth.clamps) {
        culler.emplace(*draw.call, *modelToClip, batch.grid.imageSize);
    }
    bins.startRun(job.firstCluster - batch.firstCluster,
                  static_cast<int>(&draw - batch.draws.data()));
    GeometryStages stages(batch, draw, bins);
    for (std::size_t i = first; i < end && !batch.endlessLoop.isRaised(); ++i) {
        const std::size_t instance = i < bounds.size() ? 0 : i / bounds.size(),
                          index = i - instance * bounds.size();
        if (!(culler && culler->culls(bounds[index])) &&
            !stages.bin(index, static_cast<int>(instance))) {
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
