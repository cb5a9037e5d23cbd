// Gives the judge what a driver drew while a frame was being captured.
#pragma once

#include "glcheck/diff/verdict.h"
#include "raster/io/frame/captured_frame.h"

namespace glcheck {

// Throws raster::Error if the frame's profile is damaged.
Rendering renderingOf(const raster::CapturedFrame& captured);

}  // namespace glcheck
