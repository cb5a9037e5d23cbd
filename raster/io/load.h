#pragma once

#include <string>
#include <vector>

#include "raster/frame.h"
#include "raster/warn.h"

namespace raster {

// Returns the frame that `litness render` would draw. `input` names a built-in shape, a model, a
// shader, a scene file or a captured frame, and each setting is a KEY=VALUE like those of --set.
// Throws Error for bad input.
Frame loadFrame(const std::string& input, const std::vector<std::string>& settings = {},
                const Warn& warn = {});

}  // namespace raster
