// Times one workload on both sides, by the method in docs/performance.md.
#pragma once

#include <optional>

#include "apps/litness/bench/workloads.h"
#include "glcheck/gl/renderer.h"
#include "raster/fast/renderer.h"

namespace litness {

struct SideResult {
    double medianMs = 0;
    double setupMs = 0;  // the first frame, which uploads or clusters meshes and compiles shaders
};

struct RaceResult {
    bool imagesMatch = false;  // with OpenGL's; or, with no driver, the reference's
    SideResult cpu;
    std::optional<SideResult> gl;
    int frames = 0;  // timed, on each side
    double trianglesPerSecond = 0, coveredFragmentsPerSecond = 0, shadedFragmentsPerSecond = 0;

    // A race counts only if both drew the same thing.
    std::optional<double> ratio() const {
        return gl && imagesMatch ? std::optional(gl->medianMs / cpu.medianMs) : std::nullopt;
    }
};

// `gl` is null where there is no driver.
RaceResult race(const Workload& workload, raster::FastRenderer& cpu, glcheck::GlRenderer* gl,
                double seconds);

}  // namespace litness
