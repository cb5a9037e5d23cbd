// Decides which frame is recorded, and keeps the recording from showing in the program. Until that
// frame, a call costs little more than the test of one flag.
#pragma once

#include <functional>
#include <mutex>

#include "glcheck/preload/protocol.h"
#include "glcheck/preload/recorder.h"

namespace glcheck::preload {

class Session {
public:
    static Session& instance();

    void countDraw() { control_->draws.fetch_add(1, std::memory_order_relaxed); }
    void noteContext();

    // Runs `work` if this is the chosen frame. Errors that the program has caused are saved first,
    // and those of our own questions are discarded afterwards.
    void record(const std::function<void(Recorder&)>& work);

    // Returns whether the call that the driver has just got was in error. Call it before record().
    bool hasFailed();

    // Returns one of the saved errors, as glGetError() would have, or GL_NO_ERROR.
    static GLenum takeError();

    void endFrame(bool isSwap);

private:
    Session();
    void startFrameIfWanted();
    void finish(const std::string& failure);
    static std::vector<raster::manifest::Note> ignoredErrors();

    Control unshared_;  // This stands in if the library was loaded without `litness capture`.
    Control* control_ = &unshared_;
    std::filesystem::path sharedFolder_, ownFolder_;

    std::recursive_mutex mutex_;
    std::atomic<bool> isRecording_ = false;
    std::optional<Recorder> recorder_;
    std::uint64_t frames_ = 0;
    bool hasSwapped_ = false, isFinished_ = false;
};

}  // namespace glcheck::preload
