// Tone mapping squeezes light of any brightness into the range that an image can hold. The scene is
// drawn into floats, and then one more draw maps those to the image.
#pragma once

#include "raster/scene/scene_draws.h"

namespace raster {

// Returns the scene's background as linear light, rounded to 16-bit floats.
glm::dvec4 backgroundLightOf(const Scene& scene);

// Appends a pass that makes `draws`, and returns the draw that shows its result.
DrawCall toneMapped(std::vector<DrawCall> draws, const SceneView& view, std::vector<Pass>& passes);

}  // namespace raster
