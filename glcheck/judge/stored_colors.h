// Works out which values a pixel may hold, given the colours that its fragments may have. It covers
// blending, colour masks, rounding to the target's format and the multisample resolve.
#pragma once

#include "glcheck/judge/outcomes.h"

namespace glcheck {

// Returns the range of steps that an outcome's layers may leave in a sample whose steps were
// `under`. `slack` is one of the two constants in step_scale.h.
ColorRange stepsOf(const SampleOutcome& outcome, ColorRange under, const Side& side,
                   const StepScale& scale, double slack);

// Returns the range of 8-bit values that the average of a pixel's samples may have. With `asLight`,
// sRGB samples are decoded before they are averaged.
ColorRange resolved(std::span<const ColorRange> samples, bool asLight, double slack);

}  // namespace glcheck
