// Finds where a frame's fragment shaders spend their instructions, and how many of the SIMD lanes
// do useful work. A sample of the fast renderer's own packets is run again by the interpreter,
// which counts as it goes.
#pragma once

#include <string>
#include <vector>

#include "raster/frame.h"
#include "raster/instruction_set.h"

namespace raster::trace {

struct ShadingProfile {
    struct Line {
        std::string file;
        int number;
        std::string text;
        double share;      // of all the instructions that were executed
        double liveShare;  // of the lanes that ran this line's instructions
    };

    // A lane is live unless it is waiting for others to finish a branch or a loop. There is no
    // value if the frame runs no GLSL fragment shader.
    std::optional<double> liveShare;
    double instructionsPerFragment = 0;  // One SIMD instruction counts once for each of its lanes.
    std::vector<Line> lines;             // The most costly comes first.
};

// `shadedFragments` says roughly how many the frame has, so that the sample can be spread over
// them.
ShadingProfile shadingProfileOf(Frame frame, InstructionSet set, double shadedFragments);

}  // namespace raster::trace
