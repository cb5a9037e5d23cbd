// Whether a fragment's colour depends on something that GLSL leaves undefined. The judge puts other
// values in that thing's place, and looks.
#pragma once

#include <functional>

#include "glcheck/judge/blame.h"
#include "raster/reference/shade.h"

namespace glcheck {

// `shade` runs the fragment with this probe on both stages of the program with notes.
using ShadeUnder = std::function<raster::reference::ShadedFragment(raster::glsl::Probe&)>;

std::optional<Blame> undefinedBehind(const raster::glsl::Linked& noted, const ShadeUnder& shade);

}  // namespace glcheck
