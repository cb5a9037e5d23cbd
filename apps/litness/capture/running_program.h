// Runs someone's OpenGL program with our library preloaded into it, and waits for that library to
// record a frame. glcheck/preload/ has the library.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "glcheck/preload/protocol.h"

namespace litness {

struct CaptureOptions {
    std::vector<std::string> program;  // with its arguments
    std::string output;
    int frame = 0;  // 0 means the first that draws anything
    double afterSeconds = 0, timeoutSeconds = 30;
    bool waitsForKey = false, keepsRunning = false;
};

// While this lives, an interrupt is held back until the program has been ended. The constructor and
// waitForFrame() throw raster::Error.
class RunningProgram {
public:
    explicit RunningProgram(CaptureOptions options);
    RunningProgram(const RunningProgram&) = delete;
    RunningProgram& operator=(const RunningProgram&) = delete;
    ~RunningProgram();

    // Returns the folder that holds the frame's parts. It is removed with this object.
    std::filesystem::path waitForFrame();

    void waitForExit();

    // Ends the program, and every process that it has started.
    static void end();

private:
    void start();
    void cleanUp();
    bool isRunning();
    void pause() const;
    std::string whyNoFrame() const;

    CaptureOptions options_;
    std::filesystem::path folder_;
    glcheck::preload::Control* control_ = nullptr;
    int process_ = 0, status_ = 0;
    std::vector<void (*)(int)> formerHandlers_;
};

}  // namespace litness
