// Debug views, which show one of the pipeline's intermediate values at each pixel as a false-colour
// picture with a legend.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "raster/trace/frame_inspector.h"

namespace raster::trace {

struct Legend {
    struct Entry {
        Rgba8 color;
        std::string label;
    };

    std::string title;
    std::vector<Rgba8> ramp{};  // from `low` to `high`; may be empty
    std::string low{}, high{};
    std::vector<Entry> entries{};
};

struct View {
    Image image;
    Legend legend;
};

inline constexpr std::array<std::string_view, 13> viewNames{
    "normals",  "normal-length", "n-dot-l",      "depth", "barycentric", "triangle-id", "facing",
    "overdraw", "mip-level",     "helper-lanes", "tiles", "tile-cost",   "shading-cost"};

// `name` is one of `viewNames`, or a fragment shader's variable written as NAME or NAME:LINE. Use
// var:NAME for a variable that has the same name as a view. The inspector must have a scene. Throws
// Error for an unknown name.
View viewOf(const FrameInspector& inspector, std::string_view name);

}  // namespace raster::trace
