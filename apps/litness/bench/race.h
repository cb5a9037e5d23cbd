// A race times one workload on the CPU renderer and on OpenGL, by the method in
// docs/performance.md.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "apps/litness/bench/timing.h"
#include "apps/litness/bench/workloads.h"
#include "glcheck/gl/renderer.h"
#include "raster/fast/renderer.h"
#include "raster/trace/shading_profile.h"

namespace litness {

// The parts into which the CPU's frame time is divided, averaged over the threads.
// docs/performance.md says what each includes.
inline constexpr std::array<std::string_view, 6> stageNames{"geometry", "visibility", "shading",
                                                            "writing",  "serial",     "idle"};

struct RaceResult {
    std::string name;
    int threads = 0;
    raster::InstructionSet instructionSet{};
    raster::Size size{};

    bool imagesMatch = false;  // against OpenGL's image, or the reference's if there is no driver
    std::string imageHash;
    std::string shading;  // "C++", "JIT" or "interpreted"; or several of them

    Timing cpu;
    std::optional<Timing> gl;
    double cpuSetupMs = 0, glSetupMs = 0;  // the first frame, which prepares meshes and shaders
    int frames = 0;                        // how many were timed on each side
    std::array<double, stageNames.size()> stageMs{};

    double triangles = 0, coveredFragments = 0, shadedFragments = 0;  // per frame
    double cyclesPerFragment = 0;  // of all threads and stages, per shaded fragment
    raster::trace::ShadingProfile profile{};

    double perSecond(double count) const { return count * 1000 / cpu.median; }

    // Idling must also exceed 1 ms, since just waking the threads can take half of a very short
    // frame.
    bool isMostlyIdle() const { return stageMs.back() > std::max(cpu.median / 2, 1.0); }

    // Returns how many times faster the CPU was than OpenGL, but only if both drew the same image.
    std::optional<double> ratio() const {
        return gl && imagesMatch ? std::optional(gl->median / cpu.median) : std::nullopt;
    }
};

// `gl` is null where there is no driver.
RaceResult race(const std::string& name, const Workload& workload,
                const raster::FastOptions& options, glcheck::GlRenderer* gl, double seconds);

}  // namespace litness
