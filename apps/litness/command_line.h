// Declares the commands and their flags to CLI11, the library that parses the command line.
#pragma once

#include <CLI/CLI.hpp>
#include <array>

#include "apps/litness/arguments.h"

namespace litness {

// Each of these commands takes a program to capture, after "--".
inline constexpr std::array commandsThatCapture{"capture", "view",    "render", "explain",
                                                "diff",    "inspect", "bench"};

// Parsing with `app` then fills in `arguments`.
void addCommands(CLI::App& app, Arguments& arguments);

}  // namespace litness
