// The fast renderer is tile-based, like a phone's GPU, and works in two phases.
//
// In the geometry phase (geometry_phase.cpp), threads take runs of clusters, and list each triangle
// in the bins of the tiles that it touches. In the tile phase (tile_phase.cpp), threads take tiles,
// find which parts of each triangle are visible, and shade only those.
//
// The data that passes between the phases lives in an arena that is small enough to stay in cache.
// When the arena is full, the tiles are drawn, and another batch starts where this one stopped.
#include "raster/fast/renderer.h"

#include <fmt/core.h>
#include <omp.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "raster/base/derived_cache.h"
#include "raster/error.h"
#include "raster/fast/batch.h"
#include "raster/fast/geometry_phase.h"
#include "raster/fast/stage_timer.h"
#include "raster/fast/tile_phase.h"
#include "raster/fast/tile_scheduler.h"
#include "raster/fast/unused_buffers.h"
#include "raster/pass_runner.h"
#include "raster/reference/host/draw_pass.h"
#include "raster/reference/host/endless_loops.h"

namespace raster {
namespace {

constexpr std::size_t arenaBytesPerThread = std::size_t{4} << 20;

// There should be enough jobs that no thread waits long for the last one to finish, but few enough
// that the cost of taking a job stays small.
constexpr std::size_t jobsPerThread = 8;
constexpr std::size_t maxClustersPerJob = 32;

int threadCountOf(const FastOptions& options) {
    if (options.threads < 0 || options.threads > maxThreads) {
        throw Error(fmt::format("cannot run on {} threads; use 1 to {}, or 0 for every core",
                                options.threads, maxThreads));
    }
    return options.threads > 0 ? options.threads : std::min(omp_get_max_threads(), maxThreads);
}

InstructionSet instructionSetOf(const FastOptions& options) {
    const std::vector<InstructionSet> supported = supportedInstructionSets();
    const InstructionSet set = options.instructionSet.value_or(supported.front());
    if (std::ranges::count(supported, set) == 0) {
        throw Error(fmt::format("this CPU does not run {}; the best it has is {}", nameOf(set),
                                nameOf(supported.front())));
    }
    return set;
}

}  // namespace

class FastRenderer::Pipeline {
public:
    explicit Pipeline(const FastOptions& options)
        : threads(threadCountOf(options)),
          instructionSet(instructionSetOf(options)),
          timesTiles(options.timesTiles),
          arena_(arenaBytesPerThread * threads),
          bins_(threads),
          scheduler_(threads) {}

    void render(const Frame& frame, Image& image) {
        const double start = fast::now();
        stats = {};
        meshes_.dropUnused();
        passes_.drawFrame(
            frame, image,
            [this](const RenderPass& pass, const PassRows& rows) { draw(pass, rows); },
            [this](std::vector<RenderPass>& passes) { unusedBuffers_.dropFrom(passes); });
        stats.serialSeconds = fast::now() - start - stats.geometrySeconds - stats.tileSeconds;
    }

    void draw(RenderPass renderPass, const PassRows& rows) {
        if (renderPass.mistakes != RasterMistakes()) {
            return reference::drawPass(renderPass, rows);
        }
        copyKeptTexels(renderPass);
        if (timesTiles) {
            stats.tiles.assign(fast::TileGrid{renderPass.size}.tileCount(), {});
            stats.tileSide = fast::tileSide;
        }
        prepareDraws(renderPass);
        target_.reset(renderPass, rows, threads);
        for (fast::Bins& bins : bins_) {
            bins.resize(fast::TileGrid{renderPass.size}.tileCount());
        }

        fast::EndlessLoopFlag endlessLoop;
        fast::Batch batch{.renderPass = renderPass,
                          .draws = draws_,
                          .grid = {renderPass.size},
                          .arena = arena_,
                          .bins = bins_,
                          .endlessLoop = endlessLoop,
                          .tileStats = stats.tiles};
        do {
            binTriangles(batch, threads, maxClustersPerJob);
            // If not even one job fitted, one thread tries again with the whole arena and one
            // cluster in each job. If that fails too, the arena grows.
            for (bool wasAlone = false; !batch.isLast && batch.endCluster == batch.firstCluster;
                 wasAlone = true) {
                if (wasAlone) {
                    arena_.grow();
                }
                binTriangles(batch, 1, 1);
            }
            drawTiles(batch);

            batch.firstCluster = batch.endCluster;
        } while (!batch.isLast && !endlessLoop.isRaised());

        if (endlessLoop.isRaised()) {
            reference::checkPixelForEndlessLoops(renderPass, endlessLoop.pixel());
            // The check did not throw, so that fragment is hidden. Others may not be, so the
            // reference renderer draws the whole pass.
            reference::drawPass(renderPass, rows);
        }
    }

    const int threads;
    const InstructionSet instructionSet;
    bool timesTiles;
    FrameStats stats;

private:
    // A pass usually keeps a buffer by drawing over its texels. If it may have to be drawn again,
    // because of an endless loop, it starts from a copy of them.
    void copyKeptTexels(RenderPass& renderPass) {
        for (int i = 0; i <= renderPass.colorCount; ++i) {
            PassBuffer& buffer =
                i < renderPass.colorCount ? renderPass.colorBuffers[i] : renderPass.depth;
            if (buffer.before != nullptr &&
                std::ranges::any_of(renderPass.draws, [](const DrawCall& call) {
                    return call.shader.program->fragmentMayNotEnd;
                })) {
                buffer.before = &*(keptCopies_[i] = *buffer.before);
            }
        }
    }

    // Prepares the render pass's draws, and numbers all their clusters in the order of submission.
    void prepareDraws(const RenderPass& renderPass) {
        draws_.clear();
        clusterCount_ = 0;
        fast::Draw draw{};
        for (const DrawCall& call : renderPass.draws) {
            // Consecutive small draws often share a mesh and a program. This loop runs on one
            // thread, so it avoids looking them up again.
            if (draw.call == nullptr || call.mesh != draw.call->mesh ||
                call.shader.program.get() != draw.program) {
                draw.program = call.shader.program.get();
                draw.mesh = &clustersOf(call.mesh, draw.program->vertexFloatsRead());
                draw.stages = draw.program->stagesFor(instructionSet);
            }
            draw.call = &call;
            draw.choosePaths(renderPass);
            // Without a geometry shader, every primitive goes to layer 0.
            const bool isInLayer = draw.program->geometry || renderPass.layer.value_or(0) == 0;
            draw.firstCluster = clusterCount_;
            draw.clusterCount = isInLayer ? draw.mesh->clusters().size() * call.instances.count : 0;
            draws_.push_back(draw);
            clusterCount_ += draw.clusterCount;
        }
    }

    const fast::ClusteredMesh& clustersOf(const std::shared_ptr<const Mesh>& mesh, int inputCount) {
        const auto cluster = [&](const Mesh& source) {
            return fast::ClusteredMesh(source, inputCount, threads);
        };
        fast::ClusteredMesh& clustered = meshes_.get(mesh, cluster);
        if (clustered.inputCount() < inputCount) {
            clustered = cluster(*mesh);
        }
        return clustered;
    }

    // Runs `work` on `wanted` threads, and adds the elapsed time to `seconds`. Returns how many
    // threads OpenMP really started.
    template <class Work>
    int inParallel(int wanted, double& seconds, Work work) {
        const double start = fast::now();
        double busy = 0;
        int team = 0;
#pragma omp parallel num_threads(wanted) reduction(+ : busy, team)
        {
            const double woken = fast::now();
            work(omp_get_thread_num());
            busy = fast::now() - woken;
            team = 1;
        }
        const double elapsed = fast::now() - start;
        seconds += elapsed;
        stats.idleSeconds += elapsed - busy / threads;
        return team;
    }

    // The geometry phase. Every thread has bins of its own, so none needs a lock. The batch ends at
    // the first job that found the arena full. Whatever later jobs have binned is ignored, and is
    // binned again in the next batch.
    void binTriangles(fast::Batch& batch, int wanted, std::size_t maxJobSize) {
        const std::size_t jobSize =
            std::clamp<std::size_t>(clusterCount_ / (jobsPerThread * threads), 1, maxJobSize);
        std::atomic<std::size_t> nextCluster = batch.firstCluster;
        batch.endCluster = clusterCount_;
        const int team = inParallel(wanted, stats.geometrySeconds, [&](int thread) {
            bins_[thread].clear(arena_, thread, wanted);
            for (std::size_t first = 0; (first = nextCluster.fetch_add(jobSize)) < clusterCount_;) {
                const fast::Job job{first, std::min(first + jobSize, clusterCount_)};
                if (!fast::runGeometryJob(instructionSet, batch, job, bins_[thread])) {
                    nextCluster = clusterCount_;
#pragma omp critical(rasterBatchEnd)
                    batch.endCluster = std::min(batch.endCluster, first);
                    break;
                }
            }
        });
        batch.bins = std::span(bins_).first(team);
        batch.isLast = batch.endCluster == clusterCount_;
    }

    // A tile has one owner and meets its triangles in submission order, so no pixel needs a lock
    // and the image is the same on any number of threads.
    void drawTiles(const fast::Batch& batch) {
        scheduler_.deal(batch.grid.tileCount());
        inParallel(threads, stats.tileSeconds, [&](int thread) {
            const double start = fast::now();
            const fast::TileWork work =
                fast::drawTiles(instructionSet, batch, scheduler_, thread, target_);
            const double seconds = timesTiles ? fast::now() - start : 0;
#pragma omp critical(rasterStats)
            {
                const int team = omp_get_num_threads();
                coveredSamples_ += work.coveredSamples;
                stats.shadedFragments += work.shadedFragments;
                stats.visibilitySeconds +=
                    (seconds - work.shadingSeconds - work.writingSeconds) / team;
                stats.shadingSeconds += work.shadingSeconds / team;
                stats.writingSeconds += work.writingSeconds / team;
            }
        });
        stats.coveredFragments += std::exchange(coveredSamples_, 0) / batch.renderPass.samples;
    }

    PassRunner passes_;
    fast::UnusedBuffers unusedBuffers_;
    DerivedCache<Mesh, fast::ClusteredMesh> meshes_;
    std::vector<fast::Draw> draws_;
    std::size_t clusterCount_ = 0;
    std::uint64_t coveredSamples_ = 0;
    fast::Arena arena_;
    std::vector<fast::Bins> bins_;
    fast::TileScheduler scheduler_;
    fast::Target target_;
    std::array<std::optional<Texture>, maxColorTargets + 1> keptCopies_;
};

FastRenderer::FastRenderer(const FastOptions& options)
    : pipeline_(std::make_unique<Pipeline>(options)) {}

FastRenderer::~FastRenderer() = default;

void FastRenderer::renderInto(const Frame& frame, Image& image) {
    pipeline_->render(frame, image);
}

void FastRenderer::draw(const RenderPass& renderPass, const PassRows& rows) {
    pipeline_->draw(renderPass, rows);
}

int FastRenderer::threads() const {
    return pipeline_->threads;
}

InstructionSet FastRenderer::instructionSet() const {
    return pipeline_->instructionSet;
}

void FastRenderer::setTimesTiles(bool timesTiles) {
    pipeline_->timesTiles = timesTiles;
}

const FrameStats& FastRenderer::lastFrameStats() const {
    return pipeline_->stats;
}

}  // namespace raster
