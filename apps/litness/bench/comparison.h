// Two saved runs, side by side.
#pragma once

#include <string>

#include "apps/litness/bench/chart.h"

namespace litness {

// Prints it, and returns it as a chart. Throws raster::Error if a file is not a saved run, or the
// two have nothing in common.
Chart compareRuns(const std::string& oldPath, const std::string& newPath, bool printsJson);

}  // namespace litness
