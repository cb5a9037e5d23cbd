#pragma once

#include <string_view>
#include <vector>

namespace raster {

// The fast renderer is compiled once for each of these. All give the same bytes.
enum class InstructionSet { Portable, Neon, Avx2, Avx512 };

// Those that were compiled in and that this CPU runs, fastest first. Never empty.
std::vector<InstructionSet> supportedInstructionSets();

std::string_view nameOf(InstructionSet set);

}  // namespace raster
