// The commands of the litness program, a file each. Each returns the exit status.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "apps/litness/input.h"

namespace litness {

enum ExitStatus : std::uint8_t { Success = 0, ImagesDiffer = 1, BadInput = 2, NoOpenGl = 3 };

ExitStatus view(const std::string& input, const Options& options);

// A sequence of images in place of one.
struct Film {
    int frames = 0;
    double framesPerSecond = 30;
    std::optional<double> spinDegrees;  // over all of them
};

ExitStatus render(const std::string& input, const Options& options, const std::string& output,
                  const std::string& rendererName, const Film& film);

ExitStatus diff(const std::string& input, const Options& options, const std::string& folder);

ExitStatus inspect(const std::string& input, const Options& options);

// `name` is one of raster::shadingNames.
ExitStatus printShader(const std::string& name);

// Each input is a workload's name or what any other command takes.
ExitStatus bench(const std::vector<std::string>& inputs, const Options& options,
                 double secondsEach);

}  // namespace litness
