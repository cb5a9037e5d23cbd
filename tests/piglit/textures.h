// The textures that piglit's `texture` and `texparameter` commands describe.
#pragma once

#include <span>

#include "raster/texture.h"
#include "tests/piglit/script.h"

namespace piglit {

// `kind` is such as "rgbw" or "rgbw3D", and `numbers` are those after the unit's. Both functions
// throw Skip for a word that they do not know.
raster::Sampler samplerOf(const std::string& kind, std::span<const double> numbers);
void setParameter(raster::Sampler& sampler, const std::string& name, const std::string& value);

}  // namespace piglit
