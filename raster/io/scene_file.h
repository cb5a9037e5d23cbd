// Reads the scene format that docs/scene-file.md describes.
#pragma once

#include <string>
#include <vector>

#include "raster/scene/scene.h"
#include "raster/warn.h"

namespace raster {

// `input` is a scene file; or a built-in shape or a model file, which is a scene of that one
// object. Each setting is a KEY=VALUE that overrides the scene's own. Bad input throws Error.
Scene loadScene(const std::string& input, const std::vector<std::string>& settings,
                const Warn& warn);

}  // namespace raster
