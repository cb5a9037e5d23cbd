// Measures an OpenGL driver with a few small draws. docs/profiles.md describes each of them.
//
// A measurement only narrows what the default Profile allows, so a broken driver cannot excuse
// itself. The exceptions are the facts that OpenGL leaves to the driver: its sample positions, its
// widest line, and its sub-pixel bits down to 4.
#pragma once

#include "glcheck/gl/renderer.h"
#include "glcheck/profile/profile.h"

namespace glcheck {

// Measures everything. The renderer remembers each measurement, so none is made twice. Both
// functions draw frames of their own.
Profile measureProfile(GlRenderer& renderer);

// Measures only what the frame and its passes use, and leaves the rest at the defaults. The result
// does not depend on what was measured before. Throws raster::Error if the frame is invalid.
Profile measureProfile(GlRenderer& renderer, const raster::Frame& frame);

}  // namespace glcheck
