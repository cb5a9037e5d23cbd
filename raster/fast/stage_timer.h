#pragma once

#include <chrono>

#include "raster/fast/batch.h"

namespace raster::fast {

// In seconds. LLVM's omp_get_wtime() counts whole microseconds, which is longer than many a stage.
inline double now() {
    const auto sinceStart = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double>(sinceStart).count();
}

// Adds its own lifetime to `seconds`, if the batch is timed.
class StageTimer {
public:
    StageTimer(const Batch& batch, double& seconds)
        : seconds_(batch.tileStats.empty() ? nullptr : &seconds) {
        add(-1);
    }
    ~StageTimer() { add(1); }

private:
    void add(int sign) {
        if (seconds_ != nullptr) {
            *seconds_ += sign * now();
        }
    }

    double* seconds_;
};

}  // namespace raster::fast
