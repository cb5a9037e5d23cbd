#include "apps/litness/outputs.h"

#include <fmt/core.h>
#include <pthread.h>

#include <csignal>
#include <cstdio>

#include "raster/error.h"
#include "raster/io/files.h"

namespace litness {
namespace {

pthread_t writingThread;

// writeFile() holds these signals back, but only from its own thread, so any other passes them on.
void onInterrupt(int signal) {
    if (pthread_equal(pthread_self(), writingThread) != 0) {
        std::signal(signal, SIG_DFL);
    }
    pthread_kill(writingThread, signal);
}

}  // namespace

void checkIsNoInput(const std::filesystem::path& output, const raster::FilesRead& inputs,
                    std::string_view flag) {
    std::error_code ignored;
    if (!std::filesystem::exists(output, ignored)) {
        return;
    }
    for (const std::filesystem::path& input : inputs) {
        if (std::filesystem::equivalent(output, input, ignored)) {
            throw raster::Error(
                fmt::format("{}: it is an input, and the output would replace it; give another {}",
                            output.string(), flag));
        }
    }
}

void finishWritingBeforeInterrupts() {
    writingThread = pthread_self();
    for (const int signal : raster::interrupts) {
        if (std::signal(signal, onInterrupt) == SIG_IGN) {
            std::signal(signal, SIG_IGN);  // as under nohup
        }
    }
}

void flushStandardOutput() {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        throw raster::Error("cannot write to standard output; check that its disk has room");
    }
}

}  // namespace litness
