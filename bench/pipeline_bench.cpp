// Times the fixed-function stages, on the workloads of `litness bench`.
#include <benchmark/benchmark.h>

#include <algorithm>

#include "apps/litness/bench/workloads.h"
#include "bench/cases.h"
#include "raster/fast/clusters.h"
#include "raster/shaders/lambert.h"
#include "raster/stages/clip.h"

namespace stage_bench {
namespace {

void removeClusterCulling(raster::DrawCall& draw) {
    draw.shader.modelToClip.reset();
}

struct PhaseCase {
    const char* name;
    double raster::FrameStats::* seconds;
    void (*changeDraw)(raster::DrawCall&) = nullptr;
};

void runPhase(benchmark::State& state, const PhaseCase& phase, const std::string& name,
              const raster::FastOptions& options) {
    const std::optional<litness::Workload> workload = litness::loadWorkload(name, {});
    if (!workload) {
        state.SkipWithError("its model is not installed");
        return;
    }
    raster::FastRenderer renderer(options);
    renderer.setTimesTiles(true);
    raster::Image image = renderer.render(workload->frame(0));
    int number = 0;
    for ([[maybe_unused]] auto iteration : state) {
        raster::Frame frame = workload->frame(++number);
        if (phase.changeDraw != nullptr) {
            std::ranges::for_each(frame.draws, phase.changeDraw);
        }
        renderer.renderInto(frame, image);
        state.SetIterationTime(renderer.lastFrameStats().*phase.seconds);
    }
}

// Times cutting a mesh into clusters, which is done in the first frame that draws it.
void runClustering(benchmark::State& state, int threads) {
    const litness::FrameSource sphere = litness::load("sphere", {{"object.detail=256,512"}});
    const raster::Mesh& mesh = *sphere.loadedScene()->geometry.parts.front().mesh;
    for ([[maybe_unused]] auto iteration : state) {
        benchmark::DoNotOptimize(
            raster::fast::ClusteredMesh(mesh, raster::detail::colorInput, threads)
                .clusters()
                .size());
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(mesh.triangles));
}

// The clipper is scalar, so it has no variants.
void runClipper(benchmark::State& state) {
    raster::Varyings normal;
    normal.count = 3;
    normal.values = {0, 0, 1};
    const raster::ShadedTriangle acrossNearPlane{
        {{{-1, -1, 0, 1}, normal}, {{1, -1, 0, 1}, normal}, {{0, 1, -2, 1}, normal}}};
    const raster::ClipVolume volume({.shader = raster::lambertShader({})}, {.size = {1920, 1080}});
    for ([[maybe_unused]] auto iteration : state) {
        const raster::ClippedPolygon polygon(acrossNearPlane, volume);
        for (int piece = 0; piece < polygon.pieceCount(); ++piece) {
            benchmark::DoNotOptimize(polygon.piece(piece));
        }
    }
    state.SetItemsProcessed(state.iterations());
}

}  // namespace

void addPipelineCases() {
    benchmark::RegisterBenchmark("Clipper", runClipper);
    forEachVariant([](const raster::FastOptions& options, const std::string& variant) {
        if (options.instructionSet == raster::InstructionSet::Portable) {
            benchmark::RegisterBenchmark(("Clustering/sphere-260k" + variant).c_str(),
                                         runClustering, options.threads)
                ->UseRealTime()
                ->Unit(benchmark::kMillisecond);
        }
    });

    using raster::FrameStats;
    for (const PhaseCase& phase : {PhaseCase{"Geometry", &FrameStats::geometrySeconds},
                                   PhaseCase{"GeometryWithoutClusterCulling",
                                             &FrameStats::geometrySeconds, removeClusterCulling},
                                   PhaseCase{"Visibility", &FrameStats::visibilitySeconds},
                                   PhaseCase{"Shading", &FrameStats::shadingSeconds},
                                   PhaseCase{"Tiles", &FrameStats::tileSeconds}}) {
        for (const std::string& workload : litness::workloadNames()) {
            forEachVariant([&](const raster::FastOptions& options, const std::string& variant) {
                const std::string name =
                    std::string(phase.name).append("/").append(workload) + variant;
                // The number of iterations is fixed. Each draws a whole frame, of which the timed
                // phase may be only a thousandth, so an automatic count could take very long.
                benchmark::RegisterBenchmark(name.c_str(), runPhase, phase, workload, options)
                    ->Iterations(options.instructionSet == raster::InstructionSet::Portable ? 3
                                                                                            : 50)
                    ->UseManualTime()
                    ->Unit(benchmark::kMillisecond);
            });
        }
    }
}

}  // namespace stage_bench
