#include "raster/trace/stage_stats.h"

#include <array>
#include <chrono>
#include <utility>

#include "raster/pass_runner.h"
#include "raster/reference/host/draw_pass.h"
#include "raster/reference/pipeline.h"
#include "raster/stages/draw_state.h"

namespace raster::trace {
namespace {

using namespace reference;

// Counts the pipeline's events. The time since the previous event is charged to the stage that has
// just ended.
class StageCounter : public Observer {
public:
    void draw(const RenderPass& renderPass, const PassRows& rows) {
        Framebuffer target(renderPass, Scissor::allOf(renderPass.size));
        pass_ = &renderPass;
        lap(Output);
        for (const DrawCall& draw : renderPass.draws) {
            draw.mesh->validate();
            draw_ = &draw;
            for (std::size_t index = 0; index < primitiveCountOf(draw); ++index) {
                vertices_ += draw.shader.program->geometry
                                 ? draw.shader.program->geometry->inputVertices
                                 : 3;
                for (const ShadedTriangle& primitive : shadePrimitive(draw, draw.shader, index)) {
                    const std::uint64_t piecesBefore = pieces_, setupsBefore = setups_;
                    Pipeline(renderPass, target, *this).drawPrimitive(draw, primitive);
                    clippedAway_ += pieces_ == piecesBefore ? 1 : 0;
                    lap(setups_ == setupsBefore ? Setup : Coverage);
                }
            }
        }
        copyPixels(renderPass, target, rows);
        pixels_ += renderPass.size.pixelCount();
        lap(Output);
    }

    std::vector<StageStats> stats() const {
        return {{"vertex shader",
                 {vertices_, "vertices"},
                 {primitives_, "primitives"},
                 {},
                 seconds_[Vertices]},
                {"clipping, setup",
                 {primitives_, "primitives"},
                 {setups_, "triangles"},
                 {{clippedAway_, "clipped away"},
                  {culled_, "culled"},
                  {pieces_ - setups_ - culled_, "of no area"}},
                 seconds_[Setup]},
                {"coverage", {setups_, "triangles"}, {covered_, "samples"}, {}, seconds_[Coverage]},
                {"depth, fragment shader",
                 {covered_, "samples"},
                 {written_, "samples"},
                 {{shaded_, "fragments shaded"}, {discarded_, "discarded"}},
                 seconds_[Shading]},
                {"blending, output",
                 {written_, "samples"},
                 {pixels_, "pixels"},
                 {{blended_, "blended"}},
                 seconds_[Output]}};
    }

    void onVertices(const ShadedTriangle& /*primitive*/) override {
        ++primitives_;
        lap(Vertices);
    }

    void onPiece(const ShadedTriangle& piece, const std::optional<TriangleSetup>& setup) override {
        ++pieces_;
        setups_ += setup ? 1 : 0;
        lap(Setup);
        if (!setup) {
            DrawCall unculled = *draw_;
            unculled.cull = Cull::None;
            culled_ += setUp(toWindow(piece, viewportOf(*draw_, *pass_)), unculled, *pass_) ? 1 : 0;
            last_ = Clock::now();
        }
    }

    void onCovered(Sample /*sample*/, float /*depth*/) override {
        ++covered_;
        lap(Coverage);
    }

    void onShaded(const ShadedFragment& fragment) override {
        ++shaded_;
        discarded_ += fragment.isDiscarded ? 1 : 0;
        lap(Shading);
    }

    void onWritten(Sample /*sample*/, const DrawCall& draw,
                   const ShadedFragment& /*fragment*/) override {
        ++written_;
        blended_ += blendStateOf(draw) ? 1 : 0;
        lap(Output);
    }

private:
    using Clock = std::chrono::steady_clock;
    enum Stage { Vertices, Setup, Coverage, Shading, Output, StageCount };

    void lap(Stage stage) {
        const Clock::time_point now = Clock::now();
        seconds_[stage] += std::chrono::duration<double>(now - std::exchange(last_, now)).count();
    }

    const DrawCall* draw_ = nullptr;
    const RenderPass* pass_ = nullptr;
    std::uint64_t vertices_ = 0, primitives_ = 0, clippedAway_ = 0, pieces_ = 0, culled_ = 0,
                  setups_ = 0;
    std::uint64_t covered_ = 0, shaded_ = 0, discarded_ = 0, written_ = 0, blended_ = 0,
                  pixels_ = 0;
    std::array<double, StageCount> seconds_{};
    Clock::time_point last_ = Clock::now();
};

}  // namespace

std::vector<StageStats> stageStatsOf(const Frame& frame) {
    StageCounter counter;
    Image image;
    PassRunner().drawFrame(frame, image, [&](const RenderPass& pass, const PassRows& rows) {
        counter.draw(pass, rows);
    });
    return counter.stats();
}

}  // namespace raster::trace
