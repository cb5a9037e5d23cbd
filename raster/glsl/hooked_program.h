// Runs a GLSL shader with a Hook (run/hook.h), which can watch and change what each instruction
// computes. It uses the same interpreter that draws the reference renderer's pixels.
#pragma once

#include <memory>

#include "raster/glsl/run/hook.h"

namespace raster::glsl {

// Returns a program that calls hooks as it runs. Only the reference renderer can draw it.
std::shared_ptr<const detail::Program> hookedProgramOf(std::shared_ptr<const Linked> linked);

// Returns a shader that runs `program`, which comes from hookedProgramOf(), with the uniforms of
// `shader`. `shader` must outlive the result. Any hook may be null.
Shader hooked(const Shader& shader, std::shared_ptr<const detail::Program> program, Hook* vertex,
              Hook* fragment, Hook* geometry = nullptr);

}  // namespace raster::glsl
