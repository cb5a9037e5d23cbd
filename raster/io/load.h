#pragma once

#include <string>
#include <vector>

#include "raster/frame.h"
#include "raster/warn.h"

namespace raster {

// The frame that `litness render` would draw. `input` is a built-in shape, a model, a shader or a
// scene file, and each setting is a KEY=VALUE as for --set. Bad input throws Error.
Frame loadFrame(const std::string& input, const std::vector<std::string>& settings = {},
                const Warn& warn = {});

}  // namespace raster
