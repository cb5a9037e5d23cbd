// Measures how far one image is moved from another.
#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "raster/image.h"

namespace glcheck {

// Returns the move from `right` to `moved` in pixels, with y down, if that accounts for much of
// their difference. `background` is the colour where nothing is drawn.
std::optional<glm::dvec2> shiftBetween(const raster::Image& right, const raster::Image& moved,
                                       raster::Rgba8 background);

}  // namespace glcheck
