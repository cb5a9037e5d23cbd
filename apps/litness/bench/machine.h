// What a run's figures depend on, besides the workloads and the driver.
#pragma once

#include <string>

namespace litness {

struct Machine {
    std::string cpu;
    int cores = 0;         // that this process may use
    double gigahertz = 0;  // measured, on one core
    std::string version, compiler, flags;
};

const Machine& thisMachine();

}  // namespace litness
