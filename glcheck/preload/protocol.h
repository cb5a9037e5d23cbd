// How `litness capture` and the library that it preloads into a program talk to each other. They
// share a folder, whose path is in an environment variable, and a small file in it that both map
// into memory.
#pragma once

#include <atomic>
#include <cstdint>

namespace glcheck::preload {

inline constexpr const char* folderVariable = "LITNESS_CAPTURE_FOLDER";
inline constexpr const char* controlFileName = "control";

// Each process records into a folder of its own. The first to finish makes a link with this name to
// that folder. If it could not record the frame, the folder has a file that says why.
inline constexpr const char *finishedLinkName = "finished", *failureFileName = "failure";

struct Control {
    // The command sets these. A frame is recorded if it starts while `isTriggered` is set, and has
    // at least the wanted number. If that is 0, the frame must also draw something.
    std::atomic<bool> isTriggered = false;
    std::atomic<std::uint64_t> wantedFrame = 0;

    // The library counts these, so that the command can tell what a program did before it ended.
    std::atomic<std::uint64_t> contexts = 0, draws = 0, frames = 0;
};

}  // namespace glcheck::preload
