// What `litness diff` leaves for a test run's tools and readers.
#pragma once

#include <filesystem>
#include <span>

#include "apps/litness/commands.h"

namespace litness {

struct DiffOutcome {
    std::string input;
    std::filesystem::path folder;  // of its report, within the summary's
    ExitStatus status = Success;
    std::string brief, text;  // a line, and all of it
    double seconds = 0;
};

// junit.xml and, for several, summary.html. Throws raster::Error.
void writeSummary(std::span<const DiffOutcome> outcomes, const std::filesystem::path& folder);

}  // namespace litness
