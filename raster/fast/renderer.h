// The public interface of the fast renderer, with its options and its statistics.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "raster/instruction_set.h"
#include "raster/renderer.h"

namespace raster {

inline constexpr int maxThreads = 1024;

struct FastOptions {
    int threads = 0;  // 0 means as many as OpenMP offers, usually one for each core.
    std::optional<InstructionSet> instructionSet{};  // by default, the best that the CPU has
    bool timesTiles = false;  // whether to fill in the last five fields of FrameStats
};

struct RenderPass;
struct PassRows;

struct TileStats {
    int thread = 0;  // the thread that drew the tile last
    double seconds = 0;
};

// What the last frame cost. If a side of the image is not a multiple of four, the fragment counts
// can include up to three rows or columns beyond it.
struct FrameStats {
    // This is counted before the depth test. With multisampling, a sample counts as a quarter.
    std::uint64_t coveredFragments = 0;
    std::uint64_t shadedFragments = 0;  // Hidden fragments are not shaded.
    double geometrySeconds = 0;         // vertex shading, clipping, culling and binning
    double tileSeconds = 0;             // setup, coverage, depth, fragment shading and output
    double serialSeconds = 0;  // time outside those two phases, when one thread works alone
    double idleSeconds = 0;    // time within them that the average thread waits for the others

    // The rest is filled in only if tiles are timed. These are the three parts of the tile phase,
    // for the average thread.
    double visibilitySeconds = 0;  // setup, coverage and depth
    double shadingSeconds = 0;     // interpolation, the fragment shader and blending
    double writingSeconds = 0;     // the multisample resolve, and writing the image
    // The image's tiles, in rows from the bottom left.
    std::vector<TileStats> tiles{};
    int tileSide = 0;
};

// Draws the same bytes as ReferenceRenderer, using every core and SIMD lane. It caches what it
// derives from each mesh, and allocates nothing for a frame like the previous one.
class FastRenderer final : public Renderer {
public:
    // Throws Error if the CPU lacks the instruction set or the thread count is out of range.
    explicit FastRenderer(const FastOptions& options = {});
    ~FastRenderer() override;

    void renderInto(const Frame& frame, Image& image) override;

    int threads() const;
    InstructionSet instructionSet() const;
    void setTimesTiles(bool timesTiles);  // as in FastOptions
    const FrameStats& lastFrameStats() const;

    void draw(const RenderPass& renderPass,
              const PassRows& rows);  // not part of the public interface

private:
    class Pipeline;
    std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace raster
