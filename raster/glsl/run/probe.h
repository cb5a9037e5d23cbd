// Runs a GLSL shader with someone looking over its shoulder, who may also change what it computes.
// It is the very interpreter that draws the reference's pixels.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>

#include "raster/glsl/ir/code.h"
#include "raster/glsl/run/bindings.h"

namespace raster::glsl {

// The result of each instruction, in each lane.
struct Registers {
    std::uint32_t* words;
    int laneCount;

    std::uint32_t& at(Id id, int lane) const { return words[id * laneCount + lane]; }
    float floatAt(Id id, int lane) const { return std::bit_cast<float>(at(id, lane)); }
    void setFloat(Id id, int lane, float value) const {
        at(id, lane) = std::bit_cast<std::uint32_t>(value);
    }
};

class Probe {
public:
    virtual ~Probe() = default;

    // One vertex, one fragment or one quad begins.
    virtual void start(const Code& code, const Bindings& bindings) = 0;
    virtual void after(Id id, const Instruction& instruction, Registers registers) = 0;
};

// For the reference renderer alone.
std::shared_ptr<const detail::Program> probedProgramOf(std::shared_ptr<const Linked> linked);

// `program` is from above, and has the uniforms of `shader`, which must outlive the result. A
// stage's probe may be null.
Shader probed(const Shader& shader, std::shared_ptr<const detail::Program> program, Probe* vertex,
              Probe* fragment);

}  // namespace raster::glsl
