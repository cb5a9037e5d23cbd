// Follows values through one run of a shader, instruction by instruction. This is called taint
// tracking. For each value it knows which problems the value depends on and, if the value is zero
// or not finite, where that arose. So a diagnosis can tell a problem that spoils the colour from
// one that is harmless.
#pragma once

#include <functional>

#include "raster/glsl/run/hook.h"
#include "raster/trace/shader_run.h"

namespace raster::trace {

class ValueFlow {
public:
    static constexpr int mostProblems = 64;

    void start(const glsl::Code& code, int lane);

    // Call this after each instruction. Returns true if the instruction has turned an integer
    // quotient that lost its fraction into a float, and `lostFraction` then describes the division.
    bool follow(glsl::Id id, glsl::Registers registers);
    struct Division {
        int line, dividend, divisor;
    } lostFraction{};

    // Each of these is told about a value that a Note has just reported.
    void markProblem(glsl::Id value, int problem, glsl::Registers registers);
    void markNamed(glsl::Id value, const glsl::Note& note);

    // These describe the outputs that have been written so far.
    bool reachesOutput(int problem) const { return (outputs_.problems >> problem & 1) != 0; }
    int problemThatMadeNan() const { return outputs_.notFinite; }  // or -1
    std::optional<ZeroOrigin> zeroOfColor() const;

private:
    struct Tag {
        std::uint64_t problems = 0;  // a bit for each problem that the value depends on
        int notFinite = -1;          // the problem that made it NaN or infinite
        int zero = -1;               // its latest entry in `history_`, if it is zero
        int quotient = -1;           // its entry in `divisions_`, if it has lost a fraction
    };

    // A zero's history is a chain of these, from its last use back to where it arose.
    struct ZeroEvent {
        enum class Kind { Arose, Named, Multiplied } kind;
        int before;  // the previous event, or -1
        int line;
        glsl::Op op{};
        std::array<float, 2> operands{};
        const glsl::Note* note = nullptr;
    };

    Tag tagOfSelect(glsl::Id id, glsl::Registers registers);
    Tag tagOfSource(glsl::Id id, glsl::Registers registers);
    Tag tagOfArithmetic(glsl::Id id, glsl::Registers registers);
    int zeroOfArithmetic(glsl::Id id, glsl::Registers registers);
    int add(const ZeroEvent& event);
    bool isFromConstant(int event) const;

    const glsl::Code* code_ = nullptr;
    int lane_ = 0;
    std::vector<Tag> tags_, inArrays_;
    std::vector<ZeroEvent> history_;
    std::vector<Division> divisions_;
    Tag outputs_;
    std::array<int, 3> colorZeros_{};
};

}  // namespace raster::trace
