// Parses the command line into a command and its flags.
#pragma once

#include <variant>

#include "apps/litness/commands/commands.h"

namespace litness {

struct Arguments {
    std::string command;
    std::string input = "sphere";
    std::vector<std::string> inputs;
    Options options;
    RenderOptions render;
    ExplainOptions explain;
    std::optional<float> scale;
    DiffOptions diff;
    ProbeOptions probe;
    CaptureOptions capture;
    std::optional<int> device;  // the OpenGL device's number
    std::string folder = "litness-compare", secondInput;
    glcheck::Tolerances tolerances;
    BenchOptions bench;
    std::string size;                // as typed; it is also added to the settings
    std::vector<std::string> sizes;  // the sizes for `bench`, as typed
    std::string material;
};

// Returns the arguments, or else an exit status if it has printed help, the version or a usage
// error. Throws raster::Error.
std::variant<Arguments, ExitStatus> parseArguments(int argc, char** argv);

}  // namespace litness
