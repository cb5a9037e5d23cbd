// Describes what is plainly so about a wrong image, whether or not any known mistake explains it.
#pragma once

#include <string>
#include <vector>

#include "glcheck/diff/diff.h"
#include "raster/trace/frame_inspector.h"

namespace glcheck {

struct Observation {
    std::string kind;  // "coverage", "shading", "depth order", "scale" or "shift"
    std::string text;
    // Rounding errs in every direction alike, so no lack of precision explains an error that has
    // one.
    bool hasDirection = true;
};

// `suspected` is one of the diff's two images, and the other is taken to be right.
std::vector<Observation> observationsOf(const raster::trace::FrameInspector& inspector,
                                        const Diff& diff, const raster::Image& suspected);

}  // namespace glcheck
