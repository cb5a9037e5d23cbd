#include "glcheck/preload/session.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace glcheck::preload {
namespace {

// An error belongs to a context, and a context is current on one thread at a time.
thread_local std::vector<GLenum> savedErrors;
thread_local std::vector<std::string> errorMessages;  // since the program last asked
thread_local bool hasDebugOutput = false;

// Returns whether the driver had any error.
bool moveErrorsTo(std::vector<GLenum>& errors) {
    constexpr int mostKinds = 8;
    int count = 0;
    for (GLenum error = 0; count < mostKinds && (error = glGetError()) != GL_NO_ERROR; ++count) {
        if (std::ranges::count(errors, error) == 0) {
            errors.push_back(error);
        }
    }
    return count > 0;
}

void GLAPIENTRY keepErrorMessage(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                                 GLsizei /*length*/, const GLchar* message, const void* /*user*/) {
    constexpr std::size_t mostMessages = 8;
    // A compiler's messages are reported with the program that failed to link.
    if (type == GL_DEBUG_TYPE_ERROR && source != GL_DEBUG_SOURCE_SHADER_COMPILER &&
        errorMessages.size() < mostMessages && std::ranges::count(errorMessages, message) == 0) {
        errorMessages.emplace_back(message);
    }
}

std::string usualCauseOf(const std::string& message) {
    const auto has = [&](const char* words) { return message.find(words) != std::string::npos; };
    if (has("GL_INVALID_OPERATION") && has("glUniform")) {
        return ". glUniform sets a uniform of the program that is in use, so call glUseProgram "
               "first, and match the uniform's type.";
    }
    return has("GL_INVALID_OPERATION") && has("glDraw")
               ? ". A draw needs a linked program in use and, in a core context, a bound vertex "
                 "array."
               : "";
}

// For as long as this lives, nothing reaches a debug callback, and no error is left behind.
class Silence {
public:
    Silence() : wasReporting_(hasDebugOutput && isOn(GL_DEBUG_OUTPUT)) {
        moveErrorsTo(savedErrors);
        if (wasReporting_) {
            glDisable(GL_DEBUG_OUTPUT);
        }
    }
    Silence(const Silence&) = delete;
    Silence& operator=(const Silence&) = delete;
    ~Silence() {
        std::vector<GLenum> ours;
        moveErrorsTo(ours);
        if (wasReporting_) {
            glEnable(GL_DEBUG_OUTPUT);
        }
    }

private:
    bool wasReporting_;
};

}  // namespace

// This is never destroyed, since a program may still call OpenGL while it exits.
Session& Session::instance() {
    static auto* const session = new Session;
    return *session;
}

Session::Session() {
    const char* folder = std::getenv(folderVariable);  // NOLINT(concurrency-mt-unsafe)
    sharedFolder_ = folder != nullptr ? folder : "/nonexistent";
    ownFolder_ = sharedFolder_ / std::to_string(getpid());
    if (const int file = open((sharedFolder_ / controlFileName).c_str(), O_RDWR | O_CLOEXEC);
        file >= 0) {
        void* memory = mmap(nullptr, sizeof(Control), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        control_ = memory != MAP_FAILED ? static_cast<Control*>(memory) : control_;
        close(file);
    }
    startFrameIfWanted();
}

// The driver's debug messages tell us which call caused an error. A program that sets its own
// callback replaces ours.
void Session::noteContext() {
    ++control_->contexts;
    hasDebugOutput = epoxy_is_desktop_gl() && hasFeature(43, "GL_KHR_debug");
    if (hasDebugOutput && ask<void*>(glGetPointerv, GL_DEBUG_CALLBACK_FUNCTION) == nullptr) {
        glDebugMessageCallback(keepErrorMessage, nullptr);
        glEnable(GL_DEBUG_OUTPUT);
    }
}

void Session::startFrameIfWanted() {
    isRecording_ = !isFinished_ && control_->isTriggered && frames_ + 1 >= control_->wantedFrame;
    recorder_.reset();
}

void Session::record(const std::function<void(Recorder&)>& work) {
    if (!isRecording_) {
        return;
    }
    const std::scoped_lock lock(mutex_);
    // A program may make a context of another kind just to look at it, so only its draws count.
    if (!isRecording_ || glGetString(GL_VERSION) == nullptr || !epoxy_is_desktop_gl() ||
        epoxy_gl_version() < 33) {
        return;
    }
    const Silence silence;
    try {
        work(recorder_ ? *recorder_ : recorder_.emplace(ownFolder_));
    } catch (const Unsupported& unsupported) {
        finish("the frame " + unsupported.reason);
    } catch (const std::exception& error) {
        finish(error.what());
    }
}

bool Session::hasFailed() {
    return isRecording_ && moveErrorsTo(savedErrors);
}

GLenum Session::takeError() {
    errorMessages.clear();
    const GLenum error = savedErrors.empty() ? GL_NO_ERROR : savedErrors.front();
    std::erase(savedErrors, error);
    return error;
}

std::vector<raster::manifest::Note> Session::ignoredErrors() {
    std::vector<std::string> messages = errorMessages;
    for (std::size_t i = 0; errorMessages.empty() && i < savedErrors.size(); ++i) {
        std::array<char, 32> text{};
        std::snprintf(text.data(), text.size(), "the error %#x", savedErrors[i]);
        messages.emplace_back(text.data());
    }
    std::vector<raster::manifest::Note> notes;
    notes.reserve(messages.size());
    for (const std::string& message : messages) {
        notes.push_back(
            {"gl error",
             "The program has not asked glGetError about this, and the call had no effect: " +
                 message + usualCauseOf(message)});
    }
    return notes;
}

// In a program that swaps buffers, reading pixels does not end a frame.
void Session::endFrame(bool isSwap) {
    const std::scoped_lock lock(mutex_);
    hasSwapped_ = hasSwapped_ || isSwap;
    if (isFinished_ || isSwap != hasSwapped_ || glGetString(GL_VERSION) == nullptr) {
        return;
    }
    if (isRecording_ && control_->draws > 0 &&
        (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33)) {
        return finish(std::string("it draws with ") +
                      reinterpret_cast<const char*>(glGetString(GL_VERSION)) +
                      ", and Litness captures only from a driver of desktop OpenGL 3.3 or later");
    }
    record([&](Recorder& recorder) {
        if (recorder.hasDrawn() || control_->wantedFrame > 0) {
            recorder.finish(isSwap, ignoredErrors());
            finish("");
        }
    });
    control_->frames = ++frames_;
    startFrameIfWanted();
}

void Session::finish(const std::string& failure) {
    isFinished_ = true;
    isRecording_ = false;
    std::error_code ignored;
    std::filesystem::create_directories(ownFolder_, ignored);
    if (!failure.empty()) {
        std::filesystem::remove_all(ownFolder_ / "data", ignored);
        std::ofstream(ownFolder_ / failureFileName) << failure;
    }
    std::filesystem::create_directory_symlink(ownFolder_, sharedFolder_ / finishedLinkName,
                                              ignored);
}

}  // namespace glcheck::preload
