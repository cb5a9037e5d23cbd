// The results of one `litness bench`, and the forms in which they are told.
#pragma once

#include <string>
#include <vector>

#include "apps/litness/bench/race.h"

namespace litness {

struct Run {
    std::string glRenderer, glVersion;  // empty with no driver
    std::vector<std::string> settings;  // of --set
    std::vector<RaceResult> results;

    // Which of these are swept, and so must be said of each result.
    bool sweepsThreads = false, sweepsSets = false, sweepsSizes = false;

    // Such as "AVX2, 4 threads". Empty if nothing is swept.
    std::string variantOf(int threads, raster::InstructionSet set, raster::Size size) const;
    std::string variantOf(const RaceResult& result) const {
        return variantOf(result.threads, result.instructionSet, result.size);
    }
    std::string labelOf(const RaceResult& result) const;

    // The geometric mean of the ratios, for each variant: of each set of workloads that was run
    // whole, and of "all".
    struct Mean {
        std::string set;
        const RaceResult* first;
        double ratio;
    };
    std::vector<Mean> means() const;
};

// Of those that have one.
std::optional<double> geometricMeanRatio(const std::vector<const RaceResult*>& results);

}  // namespace litness
