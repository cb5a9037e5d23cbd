// The questions about a run that only the shader's text can answer.
#pragma once

#include <map>

#include "raster/trace/shader_run.h"

namespace raster::trace {

class SourceChecks {
public:
    explicit SourceChecks(const GlslFile& file);

    // Returns a division of two integer literals on this line that drops a fraction, as in "1 / 2".
    // The compiler has folded it, so no instruction is left to show it.
    std::optional<std::pair<int, int>> literalDivisionOn(int line) const;

    // A shader that takes remainders is splitting numbers into parts, and drops fractions on
    // purpose.
    bool takesRemainders() const { return takesRemainders_; }

    // Returns whether the line has a name such as `normal` or `lightDirection`.
    bool speaksOfLight(int line) const;

private:
    const GlslFile& file_;
    std::map<int, std::pair<int, int>> literalDivisions_;
    bool takesRemainders_ = false;
};

}  // namespace raster::trace
