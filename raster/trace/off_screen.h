// Explains a user's vertex shader that puts everything out of view. It shows the line that sets
// gl_Position, and tries that line's matrices in other orders, and its position with w = 1.
#pragma once

#include "raster/trace/diagnosis.h"

namespace raster::trace {

struct OffScreen {
    Finding finding;
    bool hasRemedy;  // One of those changes brings the vertices into view.
};

// `runs` are some runs of one draw's vertex shader. Returns nothing if they never set gl_Position.
std::optional<OffScreen> explainOffScreen(std::span<const ShaderRun> runs);

}  // namespace raster::trace
