// What enters and leaves each stage of the reference renderer in one frame, and how long it takes.
#pragma once

#include <string>
#include <vector>

#include "raster/frame.h"

namespace raster::trace {

struct StageStats {
    struct Count {
        std::uint64_t number;
        std::string_view what;
    };

    std::string_view name;
    Count in, out;
    std::vector<Count> others;  // such as what it drops
    double seconds;             // reading the clock included
};

// Passes count too. Throws Error.
std::vector<StageStats> stageStatsOf(const Frame& frame);

}  // namespace raster::trace
