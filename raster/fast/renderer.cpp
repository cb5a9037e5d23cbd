// The fast renderer works like a phone's GPU, in two phases:
//
//   geometry.cpp  threads take runs of clusters, and leave each triangle in the bins of its tiles
//   tile.cpp      threads take tiles, find the nearest triangle at each pixel, and shade it once
//
// What passes between them lives in an arena small enough to stay in cache. When it is full the
// tiles are drawn, and another batch starts where this one stopped.
#include "raster/fast/renderer.h"

#include <fmt/core.h>
#include <omp.h>

#include <algorithm>
#include <atomic>

#include "raster/derived_cache.h"
#include "raster/error.h"
#include "raster/fast/batch.h"
#include "raster/fast/geometry.h"
#include "raster/fast/tile.h"
#include "raster/reference/endless_loops.h"

namespace raster {
namespace {

constexpr std::size_t arenaBytesPerThread = std::size_t{4} << 20;

// Enough jobs that no thread waits long for the last, and few enough that taking one costs little.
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
          timesTiles_(options.timesTiles),
          arena_(arenaBytesPerThread * threads),
          bins_(threads) {}

    void render(const Frame& frame, Image& image) {
        stats = {};
        meshes_.dropUnused();
        const Drawing last = passes_.drawPasses(
            frame, [this](const Drawing& drawing, PixelRows rows) { draw(drawing, rows); });
        image.resize(frame.size);
        draw(last, PassRunner::rowsOf(image));
    }

    void draw(const Drawing& drawing, PixelRows rows) {
        if (drawing.mistakes != RasterMistakes()) {
            return reference::drawInto(drawing, rows);
        }
        if (timesTiles_) {
            stats.tiles.assign(fast::TileGrid{drawing.size}.tileCount(), {});
            stats.tileSide = fast::tileSide;
        }
        prepareDraws(drawing);
        target_.reset(drawing, rows);

        fast::Alarm alarm;
        fast::Batch batch{.drawing = drawing,
                          .draws = draws_,
                          .grid = {drawing.size},
                          .arena = arena_,
                          .bins = bins_,
                          .alarm = alarm};
        do {
            const double start = omp_get_wtime();
            binTriangles(batch);
            const double binned = omp_get_wtime();
            drawTiles(batch);
            stats.geometrySeconds += binned - start;
            stats.tileSeconds += omp_get_wtime() - binned;

            if (!batch.isLast && batch.endCluster == batch.firstCluster) {
                arena_.grow();  // Not even one job fitted.
            }
            batch.firstCluster = batch.endCluster;
        } while (!batch.isLast && !alarm.isRaised());

        if (alarm.isRaised()) {
            reference::checkPixelForEndlessLoops(drawing, alarm.pixel());
            // That one was hidden, but others may not be.
            reference::drawInto(drawing, rows);
        }
    }

    const int threads;
    const InstructionSet instructionSet;
    FrameStats stats;

private:
    // Numbers all the drawing's clusters in the order of submission.
    void prepareDraws(const Drawing& drawing) {
        draws_.clear();
        clusterCount_ = 0;
        for (const DrawCall& call : drawing.draws) {
            const int inputCount = call.shader.program->inputCount;
            const auto cluster = [&](const Mesh& source) {
                return fast::ClusteredMesh(source, inputCount, threads);
            };
            fast::ClusteredMesh& mesh = meshes_.get(call.mesh, cluster);
            if (mesh.inputCount() < inputCount) {
                mesh = cluster(*call.mesh);
            }
            draws_.push_back({.call = &call,
                              .mesh = &mesh,
                              .program = call.shader.program.get(),
                              .stages = call.shader.program->stagesFor(instructionSet),
                              .firstCluster = clusterCount_});
            clusterCount_ += mesh.clusters().size();
        }
    }

    // Every thread has bins of its own, so none needs a lock. The batch ends at the first job that
    // found the arena full; whatever later jobs have binned is ignored, and done again.
    void binTriangles(fast::Batch& batch) {
        arena_.clear();
        for (fast::Bins& bins : bins_) {
            bins.reset(arena_, batch.grid.tileCount());
        }
        const std::size_t jobSize = std::clamp<std::size_t>(
            clusterCount_ / (jobsPerThread * threads), 1, maxClustersPerJob);
        std::atomic<std::size_t> nextCluster = batch.firstCluster;
        std::size_t endCluster = clusterCount_;
#pragma omp parallel num_threads(threads) reduction(min : endCluster)
        for (std::size_t first = 0; (first = nextCluster.fetch_add(jobSize)) < clusterCount_;) {
            const fast::Job job{first, std::min(first + jobSize, clusterCount_)};
            if (!fast::runGeometryJob(instructionSet, batch, job, bins_[omp_get_thread_num()])) {
                endCluster = first;
                break;
            }
        }
        batch.endCluster = endCluster;
        batch.isLast = endCluster == clusterCount_;
    }

    // A tile has one owner and meets its triangles in submission order, so no pixel needs a lock
    // and the image is the same on any number of threads. Neighbours share cache lines of the
    // image, so threads take a few at a time.
    void drawTiles(const fast::Batch& batch) {
        std::uint64_t covered = 0;
        std::uint64_t shaded = 0;
#pragma omp parallel for num_threads(threads) schedule(dynamic, 4) reduction(+ : covered, shaded)
        for (int tile = 0; tile < batch.grid.tileCount(); ++tile) {
            const double start = timesTiles_ ? omp_get_wtime() : 0;
            const fast::FragmentCounts counts =
                fast::drawTile(instructionSet, batch, tile, target_);
            covered += counts.covered;
            shaded += counts.shaded;
            if (timesTiles_) {
                stats.tiles[tile] = {omp_get_thread_num(),
                                     stats.tiles[tile].seconds + omp_get_wtime() - start};
            }
        }
        stats.coveredFragments += covered / batch.drawing.samples;
        stats.shadedFragments += shaded;
    }

    const bool timesTiles_;
    PassRunner passes_;
    DerivedCache<Mesh, fast::ClusteredMesh> meshes_;
    std::vector<fast::Draw> draws_;
    std::size_t clusterCount_ = 0;
    fast::Arena arena_;
    std::vector<fast::Bins> bins_;
    fast::Target target_;
};

FastRenderer::FastRenderer(const FastOptions& options)
    : pipeline_(std::make_unique<Pipeline>(options)) {}

FastRenderer::~FastRenderer() = default;

void FastRenderer::renderInto(const Frame& frame, Image& image) {
    pipeline_->render(frame, image);
}

void FastRenderer::draw(const Drawing& drawing, PixelRows rows) {
    pipeline_->draw(drawing, rows);
}

int FastRenderer::threads() const {
    return pipeline_->threads;
}

InstructionSet FastRenderer::instructionSet() const {
    return pipeline_->instructionSet;
}

const FrameStats& FastRenderer::lastFrameStats() const {
    return pipeline_->stats;
}

}  // namespace raster
