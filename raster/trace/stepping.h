// A debugger's moves through a recorded run. Each takes the index of the current step, and returns
// that of the step to go to. A move that runs off the end gives the last step.
#pragma once

#include "raster/trace/shader_run.h"

namespace raster::trace {

// Goes to the next step outside any function that is called from here.
int stepOver(const ShaderRun& run, int from);

// Leaves the innermost loop around the step or, if there is none, the function.
int stepOut(const ShaderRun& run, int from);

// Goes to the next time that a line runs, or else to its first. It stays if the line never runs.
int runToLine(const ShaderRun& run, int from, int line);

// Returns every step at which the same line does the same thing, as in each iteration of a loop.
std::vector<int> repeatsOf(const ShaderRun& run, int step);

}  // namespace raster::trace
