// A fuzzer gets arbitrary bytes from libFuzzer. It may refuse them with raster::Error; any other
// exception, a crash, a hang or two renderers that disagree is a finding.
#pragma once

#include <string_view>

#include "raster/frame.h"

namespace raster::test {

// Each fuzzer defines this.
void fuzz(std::string_view bytes);

// Aborts unless the fast renderer gives the reference's bytes, on every instruction set.
void checkRenderersAgree(const Frame& frame);

}  // namespace raster::test
