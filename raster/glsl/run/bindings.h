#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "raster/program.h"
#include "raster/texture/texture.h"

namespace raster::glsl {

struct Linked;

// The uniforms of a GLSL draw: what Packet::uniforms points to.
struct Bindings {
    // Machine code reads these two, so they come first.
    const std::uint32_t* firstWord = nullptr;
    const Sampler* firstSampler = nullptr;

    std::vector<std::uint32_t> words;
    std::vector<Sampler> samplers;
    std::shared_ptr<const Linked> program;
};

// A shader in C++ has none.
inline std::span<const Sampler> samplersOf(const Shader& shader) {
    return shader.program->linked ? static_cast<const Bindings*>(shader.uniforms.get())->samplers
                                  : std::span<const Sampler>();
}

}  // namespace raster::glsl
