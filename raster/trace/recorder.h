// Records what a GLSL shader does, step by step, while the reference renderer runs it.
#pragma once

#include <set>

#include "raster/glsl/hooked_program.h"
#include "raster/glsl/link.h"
#include "raster/trace/shader_run.h"
#include "raster/trace/source_checks.h"
#include "raster/trace/value_flow.h"

namespace raster::trace {

// Returns the same program with a Note instruction after each thing that it does. Throws Error if
// that makes the program too large.
glsl::Linked withNotes(const glsl::Linked& linked);

// A hook for a program from withNotes(). It turns each run of the shader into a ShaderRun.
class Recorder : public glsl::Hook {
public:
    // `laneInQuad` says which fragment to follow when the four of a 2×2 quad run together.
    // The file and its checks must outlive the recorder.
    Recorder(const GlslFile& file, const SourceChecks& checks, int laneInQuad,
             std::size_t mostSteps = ShaderRun::mostSteps);

    void start(const glsl::Code& code, const glsl::Bindings& bindings) override;
    void after(glsl::Id id, const glsl::Instruction& instruction,
               glsl::Registers registers) override;

    std::vector<ShaderRun> runs;

private:
    void take(const glsl::Note& note, glsl::Registers registers);
    void checkValues(const glsl::Note& note, glsl::Registers registers);
    void checkLengths(const glsl::Note& note, glsl::Registers registers);
    void report(const Problem& problem, std::span<const glsl::Id> results,
                glsl::Registers registers);
    void finishRun();
    std::vector<double> numbersOf(const glsl::Note& note, std::size_t first,
                                  std::size_t count) const;
    Step stepOf(const glsl::Note& note) const;
    void addTexture(const glsl::Note& note, Step& step) const;
    void add(const glsl::Note& note);
    Problem problemOf(const glsl::Note& note) const;
    bool isUnset(const glsl::Note& note) const;
    void markUnset(const glsl::Note& note, bool isUnset);

    const GlslFile& file_;
    const SourceChecks& checks_;
    int lastLine_, laneInQuad_;
    std::size_t mostSteps_;
    const glsl::Code* code_ = nullptr;
    const glsl::Bindings* bindings_ = nullptr;
    std::vector<std::uint32_t> told_;
    std::vector<glsl::Id> toldIds_;  // the NoteValue that holds each of those
    ValueFlow flow_;
    // The problems so far, numbered as the flow knows them. One that has no result is not traced.
    std::vector<Problem> problems_;
    std::vector<bool> isTraced_;
    std::vector<bool> isSlotUnset_;
    // The inputs and uniforms that have been read so far. Only the first read of each is recorded.
    std::set<std::string> given_;
};

}  // namespace raster::trace
