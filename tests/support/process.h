// Runs other programs, with no shell in between.
#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/temp_folder.h"

namespace raster::test {

#ifdef LITNESS_SANITIZED
inline constexpr bool isSanitized = true;
#else
inline constexpr bool isSanitized = false;
#endif

struct Command {
    std::vector<std::string> words;
    std::vector<std::string> environment{};  // each a NAME=VALUE, on top of ours
    std::string folder = ".";
};

struct Outcome {
    int status;  // as a shell gives it: 128 + N after signal N
    std::string output, errors;
};

// Hides every OpenGL driver from EGL's loader.
inline const std::string noOpenGlDriver = "__EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent.json";

// Keeps SDL away from the desktop of whoever runs the tests.
inline const std::string noSessionBus = "DBUS_SESSION_BUS_ADDRESS=disabled:";

class Process {
public:
    explicit Process(const Command& command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();  // ends it, if it still runs

    void send(int signal) const;
    bool hasEnded();
    Outcome wait();

    // So far.
    std::string output() const { return streams_.read("output"); }
    std::string errors() const { return streams_.read("errors"); }
    long cpuTicks() const;

private:
    bool reap(int options);

    TempFolder streams_;
    pid_t id_ = 0;
    std::optional<int> status_;
};

inline Outcome run(const Command& command) {
    return Process(command).wait();
}

bool isInstalled(const std::string& program);

// Asks until the answer is yes. It gives up only after far longer than a loaded machine needs.
bool eventually(const std::function<bool()>& condition);

}  // namespace raster::test
