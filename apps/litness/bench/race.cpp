#include "apps/litness/bench/race.h"

#include <algorithm>
#include <chrono>
#include <thread>

#include "apps/litness/stopwatch.h"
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

double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace

RaceResult race(const Workload& workload, raster::FastRenderer& cpu, glcheck::GlRenderer* gl,
                double seconds) {
    RaceResult result;
    const raster::Frame first = workload.frame(0);
    raster::Image image;
    result.cpu.setupMs = millisecondsOf([&] { cpu.renderInto(first, image); });
    if (gl != nullptr) {
        result.gl = {.setupMs = millisecondsOf([&] { gl->draw(first); })};
        result.imagesMatch = glcheck::compare(first, cpu, *gl, gl->precision()).matches();
    } else {
        result.imagesMatch = image == raster::ReferenceRenderer().render(first);
    }

    // The sides take turns at the same frames, so that a machine's slow spells hit both.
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

    result.frames = static_cast<int>(cpuTimes.size());
    result.cpu.medianMs = medianOf(cpuTimes);
    if (result.gl) {
        result.gl->medianMs = medianOf(glTimes);
    }
    const double framesPerSecond = 1000 / result.cpu.medianMs;
    result.trianglesPerSecond =
        static_cast<double>(workload.loaded.geometry.triangleCount()) * framesPerSecond;
    result.coveredFragmentsPerSecond = covered / counted * framesPerSecond;
    result.shadedFragmentsPerSecond = shaded / counted * framesPerSecond;
    return result;
}

}  // namespace litness
