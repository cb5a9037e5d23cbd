#pragma once

#include <omp.h>

#include "raster/fast/batch.h"

namespace raster::fast {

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
            *seconds_ += sign * omp_get_wtime();
        }
    }

    double* seconds_;
};

}  // namespace raster::fast
