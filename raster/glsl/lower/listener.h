// Hears, while a shader is lowered, what each statement does, and may add code that reports it.
// Without one, lowering adds nothing.
#pragma once

#include "raster/glsl/ir/builder.h"

namespace raster::glsl {

class Listener {
public:
    virtual ~Listener() = default;

    virtual void start(Builder& /*builder*/) {}

    // `when` is true in the lanes that do it. Returns values to go on with in place of these.
    virtual Values hear(const Note& note, const Values& values, Value when) = 0;

    // It may replace the colour.
    virtual void finish(Values& /*color*/) {}
};

}  // namespace raster::glsl
