#include "apps/litness/capture/running_program.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <sstream>
#include <thread>

#include "apps/litness/capture/capture_key.h"
#include "apps/litness/common/stopwatch.h"
#include "raster/base/system.h"
#include "raster/error.h"
#include "raster/io/common/files.h"

namespace litness {
namespace {

using namespace glcheck::preload;

volatile std::sig_atomic_t interruptCaught = 0;

// The library lies beside the program in a build folder, and under the same prefix once installed.
std::filesystem::path captureLibrary() {
    const std::filesystem::path folder =
        std::filesystem::read_symlink("/proc/self/exe").parent_path();
    for (const char* path :
         {"liblitness_capture.so", LITNESS_CAPTURE_FOLDER "/liblitness_capture.so"}) {
        if (std::filesystem::exists(folder / path)) {
            return folder / path;
        }
    }
    throw raster::Error(
        "liblitness_capture.so is missing; build Litness with libepoxy-dev installed and "
        "LITNESS_GL=ON");
}

std::vector<char*> pointersTo(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

std::vector<std::string> environmentFor(const std::filesystem::path& folder) {
    // LD_PRELOAD cannot name a path that has a space in it, as our own may.
    std::filesystem::create_symlink(captureLibrary(), folder / "capture.so");
    std::vector<std::string> variables{fmt::format("{}={}", folderVariable, folder.string()),
                                       "LD_PRELOAD=" + (folder / "capture.so").string()};
    for (char** each = environ; *each != nullptr; ++each) {
        if (const std::string_view variable = *each; variable.starts_with("LD_PRELOAD=")) {
            variables[1] += fmt::format(":{}", variable.substr(variable.find('=') + 1));
        } else if (!variable.starts_with(folderVariable)) {
            variables.emplace_back(variable);
        }
    }
    return variables;
}

// An orphan becomes our child, so this finds all the program's processes, a generation at a time.
std::vector<int> childProcesses() {
    std::vector<int> children;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
        std::string line;
        std::getline(std::ifstream(entry.path() / "stat"), line);
        int process = 0, parent = 0;
        char state = 0;
        std::istringstream(line) >> process;
        std::istringstream(line.substr(line.rfind(')') + 1)) >> state >> parent;
        children.insert(children.end(), parent == getpid() ? 1 : 0, process);
    }
    return children;
}

}  // namespace

RunningProgram::RunningProgram(CaptureOptions options) : options_(std::move(options)) {
    for (const int signal : raster::interrupts) {
        formerHandlers_.push_back(
            std::signal(signal, [](int caught) { interruptCaught = caught; }));
        if (formerHandlers_.back() == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
    try {
        start();
    } catch (...) {
        cleanUp();
        throw;
    }
}

RunningProgram::~RunningProgram() {
    cleanUp();
}

void RunningProgram::start() {
    const std::string temporary = std::filesystem::absolute(std::filesystem::temp_directory_path());
    std::string folder = (temporary.find_first_of(" :") == std::string::npos ? temporary : "/tmp") +
                         "/litness-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr) {
        throw raster::Error(fmt::format("cannot make a folder in {}: {}", temporary,
                                        std::generic_category().message(errno)));
    }
    folder_ = folder;
    raster::writeFile(folder_ / controlFileName, std::string(sizeof(Control), '\0'));
    const int file = open((folder_ / controlFileName).c_str(), O_RDWR | O_CLOEXEC);
    void* memory = mmap(nullptr, sizeof(Control), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (memory == MAP_FAILED) {
        throw raster::Error(
            fmt::format("cannot map a file in {}; set TMPDIR to another folder", folder));
    }
    control_ = new (memory) Control{!options_.waitsForKey && options_.afterSeconds == 0,
                                    static_cast<std::uint64_t>(options_.frame)};

    // What the program prints goes to standard error, so that it cannot spoil --json.
    std::vector<std::string> environment = environmentFor(folder_);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const int error =
        posix_spawnp(&process_, options_.program[0].c_str(), &actions, nullptr,
                     pointersTo(options_.program).data(), pointersTo(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw raster::Error(fmt::format("{} cannot be started: {}", options_.program[0],
                                        std::generic_category().message(error)));
    }
}

void RunningProgram::cleanUp() {
    end();
    if (control_ != nullptr) {
        munmap(control_, sizeof(Control));
    }
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
    for (std::size_t i = 0; i < formerHandlers_.size(); ++i) {
        std::signal(raster::interrupts[i], formerHandlers_[i]);
    }
    if (interruptCaught != 0) {
        std::raise(interruptCaught);
    }
}

void RunningProgram::end() {
    for (std::vector<int> children; !(children = childProcesses()).empty();) {
        for (const int child : children) {
            kill(child, SIGKILL);
            waitpid(child, nullptr, 0);
        }
    }
}

// A script may end and leave the real program running, so this asks about all its processes.
bool RunningProgram::isRunning() {
    int status = 0, ended = 0;
    while ((ended = waitpid(-1, &status, WNOHANG)) > 0) {
        status_ = ended == process_ ? status : status_;
    }
    return ended == 0;
}

void RunningProgram::pause() const {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    if (interruptCaught != 0) {
        throw raster::Error(fmt::format("the capture of {} was interrupted", options_.program[0]));
    }
}

std::string RunningProgram::whyNoFrame() const {
    if (control_->contexts == 0) {
        return "it made no OpenGL context current through GLX or EGL";
    }
    if (control_->frames == 0 && control_->draws > 0) {
        return "it drew, but never ended a frame by swapping buffers or by glReadPixels";
    }
    return control_->draws == 0
               ? "it never drew anything"
               : fmt::format("it showed {} frames, and the chosen one was not among them",
                             control_->frames.load());
}

std::filesystem::path RunningProgram::waitForFrame() {
    const std::string& name = options_.program[0];
    const std::filesystem::path finished = folder_ / finishedLinkName;
    const auto key = options_.waitsForKey ? std::make_unique<CaptureKey>() : nullptr;
    const Stopwatch sinceStart;
    double lastProgress = 0;
    for (std::uint64_t lastCount = 0; !std::filesystem::exists(finished); pause()) {
        if (!isRunning() && !std::filesystem::exists(finished) && interruptCaught == 0) {
            throw raster::Error(
                WIFSIGNALED(status_)
                    ? fmt::format("{} crashed before a frame was captured: {}", name,
                                  sigdescr_np(WTERMSIG(status_)))
                    : fmt::format("{} ended with status {} before a frame was captured: {}", name,
                                  WEXITSTATUS(status_), whyNoFrame()));
        }
        const double seconds = sinceStart.milliseconds() / 1000;
        if (seconds >= options_.afterSeconds && (!key || key->isDown())) {
            control_->isTriggered = true;
        }
        // Frames that draw nothing are no progress, unless they are being counted.
        const std::uint64_t count = options_.frame > 0 ? control_->frames.load() : 0;
        lastProgress = !control_->isTriggered || std::exchange(lastCount, count) != count
                           ? seconds
                           : lastProgress;
        if (seconds - lastProgress > options_.timeoutSeconds) {
            throw raster::Error(
                fmt::format("{} gave no frame within {:g} seconds: {}. --timeout allows it longer",
                            name, options_.timeoutSeconds, whyNoFrame()));
        }
    }
    if (std::filesystem::exists(finished / failureFileName)) {
        throw raster::Error(fmt::format("cannot capture {}: {}", name,
                                        raster::readFile(finished / failureFileName)));
    }
    return std::filesystem::canonical(finished);
}

void RunningProgram::waitForExit() {
    while (isRunning()) {
        pause();
    }
}

}  // namespace litness
