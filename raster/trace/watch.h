// Finds the value of one of a fragment shader's variables at every pixel. The shader is compiled
// again to output that value's 32 bits in place of a colour, and the fast renderer draws the frame
// once for each component.
#pragma once

#include <set>
#include <string>

#include "raster/trace/false_color.h"

namespace raster::trace {

struct Watched {
    // A variable's name. If it is empty, the value is instead the mip level of the first texture
    // read that chooses its level from derivatives.
    std::string name;
    int line = 0;         // If this is 0, the last value that the variable is given is used.
    bool isCost = false;  // If this is set, the value is the number of instructions that were run.

    auto operator<=>(const Watched&) const = default;
};

struct WatchedValues {
    Field<glm::vec4> values;
    int components = 0;  // 0 if no shader has the variable
    bool isBool = false;
    std::set<std::string> otherNames;
};

WatchedValues watch(const FrameInspector& inspector, const Watched& watched);

}  // namespace raster::trace
