// From two images to a Diff: every pixel that differs goes before the judge.
#pragma once

#include "glcheck/diff/diff.h"
#include "raster/trace/subject.h"

namespace glcheck {

// Both images are held to the subject's frame. Throws raster::Error if a size differs.
Diff verdictOn(const raster::trace::Subject& subject, raster::Image first, raster::Image second,
               const Precision& precision);

// The likeliest that explains a sample of the unexplained and unexamined pixels, if any does.
std::optional<Precision> coarserPrecisionFor(const raster::trace::Subject& subject,
                                             const Diff& diff, const Precision& given);

// At most so many of the pixels, spread evenly, and the same each time.
std::vector<std::size_t> sampleOf(std::vector<std::size_t> pixels, std::size_t most);

}  // namespace glcheck
