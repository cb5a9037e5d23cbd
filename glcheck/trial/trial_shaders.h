// Holds the perturbed copies of a frame's shaders (see perturber.h), and compiles each when it is
// first needed.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "glcheck/profile/profile.h"
#include "glcheck/trial/trial.h"
#include "raster/frame.h"
#include "raster/glsl/run/bindings.h"
#include "raster/trace/clip_primitives.h"

namespace glcheck {

class TrialProgram {
public:
    // Throws raster::Error if the perturbed shader is too large.
    TrialProgram(const raster::glsl::Linked& original, const Profile& profile,
                 raster::InstructionSet instructionSet);

    // Runs the fragment stage on whole vectors of lanes. It uses the interpreter until that has
    // taken as long as compiling would, and machine code from then on. Both give the same bits.
    void shadeFragments(const raster::detail::Packet& packet) const;

    std::shared_ptr<const raster::detail::Program> program;
    std::shared_ptr<const raster::detail::Program> hooked;  // the same, for glsl::hooked()
    int trialRow = -1;  // the varying that holds Trial::word(), if the fragment stage reads it

    // Call this once the fast renderer has compiled the program, after which its machine code is
    // free.
    void noteCompiled() const { secondsLeftToInterpret_ = 0; }

private:
    raster::InstructionSet instructionSet_;
    mutable std::atomic<double> secondsLeftToInterpret_;
};

// Several threads may share one of these. The draws that it is asked about must outlive it.
class TrialShaders {
public:
    TrialShaders(Profile profile, raster::InstructionSet instructionSet)
        : profile_(std::move(profile)), instructionSet_(instructionSet) {}

    // Returns null for a shader in C++, and for one that would grow too large.
    const TrialProgram* programOf(const raster::DrawCall& draw);

    // Returns the draw's perturbed shader, set up for a trial. programOf(draw) must not be null.
    // `mipChoice` picks among the sets of mip levels that the profile allows, and each vertex is
    // moved by up to `vertexShift` in normalized device coordinates.
    raster::Shader shaderOf(const raster::DrawCall& draw, Trial trial, int mipChoice,
                            glm::vec2 vertexShift);

    // Does the same with no shift, and caches the result.
    const raster::Shader& keptShaderOf(const raster::DrawCall& draw, Trial trial, int mipChoice);

    // Returns a primitive as the vertex shader makes it, in a trial or with no errors. A large
    // primitive is asked about for many pixels, so the latest ones are cached.
    raster::ShadedTriangle primitiveOf(const raster::DrawCall& draw, raster::trace::PrimitiveId id,
                                       std::optional<Trial> trial = std::nullopt);

    int mipChoices() const;

    // Returns the draw's unperturbed GLSL, to be run under a hook, with or without the notes that
    // `explain` uses. Returns null for a C++ shader, and for one that the notes would make too
    // large.
    std::shared_ptr<const raster::detail::Program> hookedProgramOf(const raster::DrawCall& draw,
                                                                   bool withNotes);

private:
    Profile profile_;
    raster::InstructionSet instructionSet_;

    std::recursive_mutex mutex_;
    std::map<const raster::glsl::Linked*, std::unique_ptr<TrialProgram>> programs_;
    std::map<std::pair<const raster::glsl::Linked*, bool>,
             std::shared_ptr<const raster::detail::Program>>
        hookedPrograms_;
    std::map<std::tuple<const void*, std::uint32_t, int>, raster::Shader> shaders_;
    std::map<std::pair<const raster::Texture*, int>, std::shared_ptr<const raster::Texture>>
        textures_;
    std::map<std::tuple<const raster::DrawCall*, raster::trace::PrimitiveId, std::int64_t>,
             raster::ShadedTriangle>
        primitives_;
};

}  // namespace glcheck
