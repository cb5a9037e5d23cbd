// Shades one fragment in each of the ways that the judge needs.
#pragma once

#include "glcheck/judge/blame.h"
#include "glcheck/judge/candidate.h"
#include "raster/reference/setup.h"
#include "raster/stages/shader_calls.h"
#include "raster/trace/primitive_index.h"

namespace glcheck {

// A triangle as our reference renderer rasterized it, after clipping and snapping.
struct OwnPiece {
    raster::ShadedTriangle triangle;
    raster::reference::TriangleSetup setup;
};

bool readsTextures(const raster::detail::Program& program);

class FragmentRunner {
public:
    using Result = raster::ShadedFragment;

    // This many trials fill one packet. Each takes one lane, or four if the shader takes
    // derivatives.
    static constexpr int trialsPerPacket = 16;

    // The runner keeps references to the candidate, the side and the primitive.
    FragmentRunner(const Candidate& candidate, const PixelSetting& setting,
                   raster::trace::PrimitiveId id, const raster::ShadedTriangle& primitive)
        : candidate_(candidate),
          side_(setting.side),
          pixel_(setting.pixel),
          id_(id),
          primitive_(primitive),
          centroids_(candidate.centroids()) {}

    // Shades the fragment with exact inputs and exact texture filtering.
    // `centroid` picks one of the places where centroid varyings may be taken.
    Result shadeExactly(std::size_t centroid = 0) const;
    std::size_t centroidCount() const { return centroids_.size(); }

    // Shades it with our own renderers' inputs and filtering, wherever those are close enough to
    // the exact ones. The result is what our renderers must give, bit for bit.
    Result shadeAsOurs(const OwnPiece& piece) const;

    // Shades it with the vertices shifted on the screen, and no other error. `number` picks the
    // shifts.
    Result shadeShifted(int number) const;

    // Runs the trials from number `first` on. The draw must have a TrialProgram.
    std::array<Result, trialsPerPacket> shadeTrials(int first, std::uint32_t kinds) const;

    // Runs one trial in which the texels of earlier render passes lie at the ends of their bounds.
    Result shadeWithExtremeTexels(int number) const;

    // Runs the version of the program that has notes, with this hook on both stages.
    Result shadeWithNotes(raster::glsl::Hook& hook) const;

    // Finds the line at which trial `number` made its visible change.
    std::optional<Blame> blameFor(int number, std::uint32_t kinds) const;

    const raster::DrawCall& draw() const { return side_.renderPass.draws[id_.draw]; }

private:
    // A shader that takes derivatives runs for all four pixels of a quad.
    struct Quad {
        std::array<raster::FragmentInputs, 4> inputs;
        int count, lane;
    };
    Quad quadOf(const raster::Shader& shader, const VertexShifts& shifts,
                const raster::ShadedTriangle& primitive, std::size_t centroid = 0) const;
    glm::ivec2 offsetOf(int lane, int count) const;
    Result shade(const raster::Shader& shader, const Quad& quad) const;
    Result shadeSampling(const Quad& quad, const TextureHookOptions& options) const;
    Quad quadOfTrial(const raster::Shader& shader, int number, std::uint32_t kinds) const;
    const raster::ShadedTriangle& verticesOfTrial(int number, std::uint32_t kinds) const;
    void keepIfClose(const raster::FragmentInputs& ours, glm::ivec2 offset,
                     raster::FragmentInputs& exact) const;

    const Candidate& candidate_;
    const Side& side_;
    glm::ivec2 pixel_;
    raster::trace::PrimitiveId id_;
    const raster::ShadedTriangle& primitive_;
    std::vector<Centroid> centroids_;
    mutable std::map<std::uint32_t, raster::ShadedTriangle> trialVertices_;  // by Trial::word()
};

}  // namespace glcheck
