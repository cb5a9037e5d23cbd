// Finds where a shader turns a tiny change into a visible one. It runs once as it is and once as a
// trial has it, and follows the difference from the instruction that made it large to the colour.
#pragma once

#include "glcheck/diff/diff.h"
#include "glcheck/judge/nudger.h"
#include "raster/glsl/shader.h"

namespace glcheck {

struct Blame {
    Cause cause = Cause::Rounding;  // or Texture, or Sensitive with the rest
    const raster::GlslFile* file = nullptr;
    int line = 0;
    std::string reason{};

    // Where lines must have moved by a pixel: those that are then here, and those that have left.
    std::vector<raster::trace::PrimitiveId> linesShown{}, linesLost{};
};

// A probe for both runs, in that order.
class BlameTracer : public Nudger {
public:
    // `trial` is to be changed between the runs. `lane` counts in a quad.
    BlameTracer(const Trial& trial, const TexelDoubt& doubtOf, Scatter* scatter,
                const raster::GlslFile& file, int lane)
        : Nudger(trial, doubtOf, scatter), file_(file), lane_(lane) {}

    void start(const raster::glsl::Code& code, const raster::glsl::Bindings& bindings) override;
    void after(raster::glsl::Id id, const raster::glsl::Instruction& instruction,
               raster::glsl::Registers registers) override;

    Blame blame() const;

private:
    struct Change {
        float size = 0;  // 0 where it is too small to see
        raster::glsl::Id source = raster::glsl::noId;
    };
    Change changeOf(raster::glsl::Id id, const raster::glsl::Instruction& instruction,
                    std::uint32_t before, std::uint32_t now) const;

    const raster::GlslFile& file_;
    int lane_, runs_ = 0;
    std::vector<std::pair<raster::glsl::Id, std::uint32_t>> firstRun_;
    std::size_t step_ = 0;
    bool haveParted_ = false;
    std::vector<Change> changes_;  // of each instruction's result
    Change largest_, lastBranch_, inArrays_;
};

}  // namespace glcheck
