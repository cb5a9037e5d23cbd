// Runs a GLSL shader as a trial has it: a probe that moves results within what a driver may.
#pragma once

#include <functional>
#include <glm/vec4.hpp>
#include <map>
#include <set>

#include "glcheck/judge/candidate.h"
#include "glcheck/judge/trial.h"
#include "raster/glsl/run/probe.h"
#include "raster/texture/unit.h"

namespace glcheck {

// What a right renderer may have drawn into a texel of a pass: a colour, or a depth in the first
// component. Nothing for a sampler that reads no pass.
using TexelDoubt = std::function<std::optional<Range<glm::vec4>>(int sampler, glm::ivec2 texel)>;

// For each fract() of a shader, as bits: the 32nds of its range in which trials have found it.
using Scatter = std::map<const raster::glsl::Instruction*, std::uint32_t>;

inline bool isScattered(std::uint32_t parts) {
    return std::popcount(parts) > 2;
}

class Nudger : public raster::glsl::Probe {
public:
    Nudger(const Trial& trial, const TexelDoubt& doubtOf, Scatter* scatter = nullptr)
        : trial_(trial), doubtOf_(doubtOf), scatter_(scatter) {}

    void start(const raster::glsl::Code& code, const raster::glsl::Bindings& bindings) override;
    void after(raster::glsl::Id id, const raster::glsl::Instruction& instruction,
               raster::glsl::Registers registers) override;

protected:
    const raster::glsl::Code* code_ = nullptr;
    const raster::glsl::Bindings* bindings_ = nullptr;

private:
    void round(raster::glsl::Id id, const raster::glsl::Instruction& instruction,
               raster::glsl::Registers registers);
    void scatter(raster::glsl::Id id, const raster::glsl::Instruction& instruction,
                 raster::glsl::Registers registers);
    void flipQuad(raster::glsl::Id id, const raster::glsl::Instruction& instruction,
                  raster::glsl::Registers registers) const;
    void sample(raster::glsl::Id id, const raster::glsl::Instruction& instruction,
                raster::glsl::Registers registers);
    glm::vec4 answerTo(raster::TextureQuestion question, std::uint32_t read) const;
    std::optional<glm::vec4> texelOfPass(const raster::TextureQuestion& question,
                                         const raster::TexelShare& texel, float sign) const;
    float compared(raster::TextureQuestion question, float sign) const;
    glm::vec4 changeInPass(const raster::TextureQuestion& question, float sign) const;

    const Trial& trial_;
    const TexelDoubt& doubtOf_;
    Scatter* scatter_;
    std::set<const raster::glsl::Instruction*> met_;
    std::uint32_t roundings_ = 0;
    std::optional<std::array<glm::vec4, 4>> answers_;  // to the last texture read, for each lane
};

}  // namespace glcheck
