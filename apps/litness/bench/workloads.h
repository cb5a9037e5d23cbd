// The scenes on which Litness races OpenGL. docs/performance.md describes them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "apps/litness/common/input.h"

namespace litness {

struct Workload {
    FrameSource source;
    bool isFlat = false;  // A flat one rocks in its own plane, so that it keeps filling the screen.

    // The object turns a little in every frame, so that a renderer cannot reuse one frame's work.
    raster::Frame frame(int number) const;
};

std::vector<std::string> workloadNames();

// Returns "Lambert set", "shader set" or "pipeline set", or an empty string if no workload has this
// name.
std::string_view setOf(const std::string& name);

// A name that is not a workload's is loaded like any command's INPUT. If the workload's model is
// not installed, this warns and returns nothing.
std::optional<Workload> loadWorkload(const std::string& name, const Options& options,
                                     raster::FilesRead* filesRead = nullptr);

}  // namespace litness
