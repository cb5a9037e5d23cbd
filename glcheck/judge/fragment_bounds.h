// Bounds the colours that a correct renderer may give one fragment. The bounds are the range of the
// results of running its shader with various errors.
#pragma once

#include "glcheck/judge/fragment_runner.h"

namespace glcheck {

// An estimate of what some checks have cost. It is computed rather than timed, so that the verdict
// is the same in every run.
struct Work {
    double shaderRuns = 0;  // counted as runs of the interpreter
    double microseconds = 0;

    Work& operator+=(const Work& other) {
        shaderRuns += other.shaderRuns;
        microseconds += other.microseconds;
        return *this;
    }
};

class FragmentBounds {
public:
    // A reference to the primitive is kept. `ownPieces` are needed only to judge our own side.
    FragmentBounds(Candidate candidate, const PixelSetting& setting, raster::trace::PrimitiveId id,
                   const raster::ShadedTriangle& primitive, std::vector<OwnPiece> ownPieces)
        : candidate(std::move(candidate)),
          id(id),
          setting_(setting),
          runner_(this->candidate, setting, id, primitive),
          ownPieces_(std::move(ownPieces)),
          scale_(setting.side.isOfColors() ? setting.side.buffer().format
                                           : raster::TexelFormat::Rgba8) {}
    FragmentBounds(const FragmentBounds&) = delete;
    FragmentBounds& operator=(const FragmentBounds&) = delete;

    // Widens the bounds by running the shader for each tolerance up to this one. Runs that were
    // made before are not repeated.
    void widenTo(Tolerance tolerance);

    // These are the colour for the side's view, and the second one for dual-source blending. Each
    // is clamped to the range of the target's format.
    ColorRange colors() const;
    ColorRange secondColors() const {
        return draw().shader.program->hasSecondColor ? secondColors_ : ColorRange();
    }
    Range<double> firstAlpha{HUGE_VAL, -HUGE_VAL};  // for alpha to coverage
    bool mayBeKept = false, mayBeDiscarded = false;
    Range<double> writtenDepth{1, 0};  // only for a shader that writes its own depth

    // Returns whether any error other than those of texture reads has been seen to change the
    // colour by more than rounding does.
    bool isMovedByArithmetic() const;

    // Returns the line of the shader that lets the fragment's colour move toward `color`.
    std::optional<Blame> blameFor(glm::dvec4 color);

    const raster::DrawCall& draw() const { return runner_.draw(); }

    Work work() const;

    const Candidate candidate;
    const raster::trace::PrimitiveId id;

private:
    struct TrialResult {
        int number;
        std::uint32_t kinds;
        glm::dvec4 color;
        bool isDiscarded;
    };

    void addRunsOf(Tolerance tolerance);
    void addOwnRuns();
    void addTrials(int firstPacket, int packets, std::uint32_t kinds);
    void addExtremeTexels(std::span<const raster::Sampler> samplers);
    void addArbitraryValues();
    void include(const FragmentRunner::Result& result);
    std::optional<Blame> undefinedAmong(bool (*counts)(const raster::glsl::Note&)) const;
    glm::dvec4 scatter() const;
    glm::dvec4 colorOf(const FragmentRunner::Result& result, int target) const;
    glm::dvec4 colorOf(const FragmentRunner::Result& result) const;

    PixelSetting setting_;
    FragmentRunner runner_;
    std::vector<OwnPiece> ownPieces_;
    StepScale scale_;
    int reached_ = -1, runs_ = 0;
    FragmentRunner::Result exact_{};
    std::vector<TrialResult> trials_;
    ColorRange colors_{glm::dvec4(HUGE_VAL), glm::dvec4(-HUGE_VAL)}, secondColors_ = colors_;
    glm::dvec4 margin_{0};
    std::optional<Blame> arbitrary_;
};

}  // namespace glcheck
