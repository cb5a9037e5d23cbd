// How one draw's fragments are written to one colour target. Renderers work this out once, and then
// hand it to writeColor() in blend-inl.h for each fragment.
#pragma once

#include <optional>

#include "raster/render_state.h"

namespace raster {

struct ColorWrite {
    const FormatInfo* format = nullptr;
    unsigned channels = 0;  // those that are written, with red as the lowest bit
    std::optional<BlendState> blend{};
};

}  // namespace raster
