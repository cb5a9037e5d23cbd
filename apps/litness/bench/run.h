// The results of one run of `litness bench`, with their labels and means.
#pragma once

#include <string>
#include <vector>

#include "apps/litness/bench/race.h"

namespace litness {

struct Run {
    std::string glRenderer, glVersion;  // empty if there is no driver
    std::vector<std::string> settings;  // those given with --set
    std::vector<RaceResult> results;

    // Which of these vary within the run, and so must appear in each result's label.
    bool sweepsThreads = false, sweepsSets = false, sweepsSizes = false;
    bool profilesLines = false;

    // Returns the varying settings as text, such as "AVX2, 4 threads". It is empty if none varies.
    std::string variantOf(int threads, raster::InstructionSet set, raster::Size size) const;
    std::string variantOf(const RaceResult& result) const {
        return variantOf(result.threads, result.instructionSet, result.size);
    }
    std::string labelOf(const RaceResult& result) const;

    // A geometric mean of the ratios. Each variant has one for every set of workloads that was run
    // in full, and one named "all".
    struct Mean {
        std::string set;
        const RaceResult* first;
        double ratio;
    };
    std::vector<Mean> means() const;
};

// Results that have no ratio are left out. Returns nothing if none has one.
std::optional<double> geometricMeanRatio(const std::vector<const RaceResult*>& results);

}  // namespace litness
