// A pixel's story is everything that happened at that pixel. It is recorded by having the reference
// renderer draw that one pixel again.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "raster/reference/setup.h"
#include "raster/stages/shader_calls.h"
#include "raster/trace/shader_run.h"
#include "raster/trace/surface.h"

namespace raster::trace {

// Dropped means that alpha to coverage or the sample mask has taken all of its samples.
enum class Outcome {
    Visible,
    Overdrawn,
    FailedDepth,
    Culled,
    Discarded,
    Blended,
    TieLost,
    FailedStencil,
    Scissored,
    Dropped
};
inline constexpr std::array<std::string_view, 10> outcomeNames{
    "visible", "overdrawn",   "failed depth",   "culled",    "discarded",
    "blended", "not covered", "failed stencil", "scissored", "dropped"};

struct StencilStory {
    StencilFace face;
    std::uint8_t before, after;
};

struct SampleStory {
    int number = 0;
    glm::ivec2 subpixelPosition{};  // in subpixels
    bool isCovered = false, isWritten = false;
    float depth = 0, depthBefore = 0;
    std::optional<StencilStory> stencil{};
    std::vector<TexelWords> colorsBefore{}, colorsAfter{};  // for each colour target
};

// What one primitive did at the pixel.
struct FragmentStory {
    PrimitiveId id{};
    Outcome outcome = Outcome::Culled;

    std::array<glm::vec4, 3> clipPositions{};
    int pieceCount = 0;
    std::array<glm::vec4, 3> piece{};  // the triangle that was rasterized, after any clipping
    reference::TriangleSetup setup{};
    std::vector<SampleStory> samples{};

    // The barycentric weights of the primitive's original vertices at the pixel's centre: first as
    // they are on the screen, and then with perspective correction.
    glm::vec3 screenWeights{}, weights{};
    float depth = 0;

    std::optional<ShadedFragment> shaded{};
    ShaderRun run{};
    std::vector<ShaderRun>
        vertexRuns{};  // A geometry shader's run comes after the vertex shader's.

    bool shows() const { return outcome == Outcome::Visible || outcome == Outcome::Blended; }
};

struct PixelStory {
    glm::ivec2 pixel;  // in window coordinates, with y up
    Rgba8 color;       // In any other pass than the image's, this is the first colour, clamped and
                       // rounded.
    std::vector<FragmentStory> fragments;  // in drawing order
    std::vector<Rgba8> sampleColors;       // only for the image
    // The first sample of each of the pass's buffers, in the order of RenderPass::forEachBuffer().
    std::vector<TexelWords> stored;

    // Returns the last fragment that shows, or else the one that got furthest through the pipeline.
    // Returns null if there are no fragments.
    const FragmentStory* mainFragment() const;
};

// Image files and users count rows from the top, but the pipeline counts them from the bottom. This
// converts in either direction.
inline glm::ivec2 flipped(glm::ivec2 pixel, Size size) {
    return {pixel.x, size.height - 1 - pixel.y};
}

// The story points into the inspector, which must outlive it. All of its shader runs together keep
// about `mostSteps` steps.
PixelStory storyOf(const FrameInspector& inspector, glm::ivec2 pixel,
                   std::size_t mostSteps = 5 * ShaderRun::mostSteps);

// Identifies a primitive by the scene's own numbers. If there is no scene, `object` is the draw's.
struct PrimitiveName {
    std::optional<std::size_t> object;  // none for the environment
    std::size_t instance = 0, triangle = 0;
    std::string text;
};
PrimitiveName nameOf(const FrameInspector& inspector, PrimitiveId id);

}  // namespace raster::trace
