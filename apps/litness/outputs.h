// Guards for the files that a command writes.
#pragma once

#include <filesystem>

#include "raster/io/scene_file.h"

namespace litness {

// Throws raster::Error if writing `output` would replace one of the inputs, under any of its names.
// `flag` is the one that chose the output.
void checkIsNoInput(const std::filesystem::path& output, const raster::FilesRead& inputs,
                    std::string_view flag);

// Has Ctrl-C and its like wait for a file that is being written, so that no part of one is left.
// Call it on the thread that writes.
void finishWritingBeforeInterrupts();

// Throws raster::Error if what was printed did not arrive, as on a full disk.
void flushStandardOutput();

}  // namespace litness
