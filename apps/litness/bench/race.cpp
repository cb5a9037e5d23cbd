#include "apps/litness/bench/race.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <thread>

#include "apps/litness/bench/machine.h"
#include "apps/litness/common/stopwatch.h"
#include "glcheck/diff/diff.h"
#include "raster/reference/renderer.h"

namespace litness {
namespace {

constexpr int framesPerBatch = 8;

// OpenMP's workers spin for a few milliseconds after a frame, which would handicap llvmpipe.
constexpr std::chrono::milliseconds timeToFallAsleep(30);

// The first frame after the pause wakes threads and fills caches, and is not counted.
template <class Draw>
void timeBatch(const Workload& workload, std::vector<double>& times, Draw draw) {
    std::this_thread::sleep_for(timeToFallAsleep);
    const int first = static_cast<int>(times.size());
    draw(workload.frame(first - 1));
    for (int number = first; number < first + framesPerBatch; ++number) {
        const raster::Frame frame = workload.frame(number);
        times.push_back(millisecondsOf([&] { draw(frame); }));
    }
}

std::string hashOf(const raster::Image& image) {
    const auto* bytes = reinterpret_cast<const Bytef*>(image.pixels.data());
    return fmt::format("{:08x}", crc32_z(0, bytes, image.pixels.size() * sizeof(raster::Rgba8)));
}

std::string shadingOf(const raster::Frame& frame, raster::InstructionSet set) {
    std::set<std::string_view> kinds;
    const auto add = [&](const std::vector<raster::DrawCall>& draws) {
        for (const raster::DrawCall& draw : draws) {
            const raster::detail::Program& program = *draw.shader.program;
            // The portable instruction set always interprets GLSL, so we compare with its function.
            const bool isInterpreted = program.stagesFor(set).fragment ==
                                       program.stagesFor(raster::InstructionSet::Portable).fragment;
            kinds.insert(!program.linked ? "C++" : isInterpreted ? "interpreted" : "JIT");
        }
    };
    add(frame.draws);
    for (const raster::Pass& pass : frame.passes) {
        add(pass.draws);
    }
    return kinds.empty() ? "none" : fmt::format("{}", fmt::join(kinds, ", "));
}

// The stages are timed in separate frames, since reading the clock in each tile would slow the
// race.
void timeStages(const Workload& workload, raster::FastRenderer& cpu, raster::Image& image,
                RaceResult& result) {
    std::array<std::vector<double>, stageNames.size()> times;
    cpu.setTimesTiles(true);
    for (int number = 0; number < framesPerBatch; ++number) {
        cpu.renderInto(workload.frame(number), image);
        const raster::FrameStats& stats = cpu.lastFrameStats();
        const double inTiles =
            stats.visibilitySeconds + stats.shadingSeconds + stats.writingSeconds;
        const std::array seconds{
            stats.geometrySeconds + stats.tileSeconds - stats.idleSeconds - inTiles,
            stats.visibilitySeconds,
            stats.shadingSeconds,
            stats.writingSeconds,
            stats.serialSeconds,
            stats.idleSeconds};
        for (std::size_t stage = 0; stage < times.size(); ++stage) {
            times[stage].push_back(1000 * std::max(seconds[stage], 0.0));
        }
    }
    for (std::size_t stage = 0; stage < times.size(); ++stage) {
        result.stageMs[stage] = Timing::of(times[stage]).median;
    }
}

}  // namespace

RaceResult race(const std::string& name, const Workload& workload,
                const raster::FastOptions& options, glcheck::GlRenderer* gl, double seconds) {
    raster::FastRenderer cpu(options);
    const raster::Frame first = workload.frame(0);
    RaceResult result{name, cpu.threads(), cpu.instructionSet(), first.size};
    raster::Image image;
    result.cpuSetupMs = millisecondsOf([&] { cpu.renderInto(first, image); });
    result.imageHash = hashOf(image);
    result.shading = shadingOf(first, cpu.instructionSet());
    if (gl != nullptr) {
        result.glSetupMs = millisecondsOf([&] { gl->draw(first); });
        result.imagesMatch = glcheck::compare(first, cpu, *gl, gl->precision()).matches();
    } else {
        result.imagesMatch = image == raster::ReferenceRenderer().render(first);
    }

    // The two sides take turns at the same frames, so that a slow spell of the machine affects
    // both.
    std::vector<double> cpuTimes, glTimes;
    double covered = 0, shaded = 0, counted = 0;
    const Stopwatch whole;
    do {
        timeBatch(workload, cpuTimes, [&](const raster::Frame& frame) {
            cpu.renderInto(frame, image);
            covered += static_cast<double>(cpu.lastFrameStats().coveredFragments);
            shaded += static_cast<double>(cpu.lastFrameStats().shadedFragments);
            ++counted;
        });
        if (gl != nullptr) {
            timeBatch(workload, glTimes, [&](const raster::Frame& frame) { gl->draw(frame); });
        }
    } while (whole.milliseconds() < 1000 * seconds);
    timeStages(workload, cpu, image, result);

    result.frames = static_cast<int>(cpuTimes.size());
    result.cpu = Timing::of(cpuTimes);
    if (gl != nullptr) {
        result.gl = Timing::of(glTimes);
    }
    result.triangles = static_cast<double>(workload.source.triangleCount());
    result.coveredFragments = covered / counted;
    result.shadedFragments = shaded / counted;
    result.profile =
        raster::trace::shadingProfileOf(first, cpu.instructionSet(), result.shadedFragments);
    const Machine& machine = thisMachine();
    result.cyclesPerFragment = result.cpu.median * 1e6 * machine.gigahertz *
                               std::min(cpu.threads(), machine.cores) / result.shadedFragments;
    return result;
}

}  // namespace litness
