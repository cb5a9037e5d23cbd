#include "apps/litness/viewer/viewer.h"

#include <fmt/format.h>

#include "apps/litness/common/legend.h"
#include "raster/error.h"
#include "raster/io/common/files.h"
#include "raster/io/image/png.h"

namespace litness {
namespace {

// We do not wait for the screen's vertical sync, so this limits the frame rate instead. Frames that
// came any faster would not be seen.
constexpr int millisecondsPerFrame = 8;

// ImGui reacts to an event one frame later, and needs another frame to lay out what has changed.
constexpr int framesForAnEvent = 3;

// Returns a name such as "litness-1.png" that no file in the working directory has.
std::filesystem::path unusedName(std::string_view extension) {
    std::filesystem::path path;
    for (int number = 1; path.empty() || std::filesystem::exists(path); ++number) {
        path = fmt::format("litness-{}{}", number, extension);
    }
    return path;
}

bool isPressOrRelease(const SDL_Event& event) {
    return event.type == SDL_KEYDOWN || event.type == SDL_KEYUP ||
           event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

}  // namespace

Viewer::Viewer(const std::string& input, const Options& options, const std::string& show,
               std::optional<float> scale)
    : workbench_(input, options), window_(workbench_.size(), scale), painter_(options.threads) {
    inspector_.showing.view = show;
    load([] {});
}

void Viewer::run() {
    while (!controls_.wantsToQuit) {
        const std::uint32_t start = SDL_GetTicks();
        if (const raster::FilesRead saved = watch_.changed(); !saved.empty()) {
            // If the scene file itself was saved, we drop the edits made in the panel, because they
            // would override what the file now says.
            load([&] { workbench_.reload(/*keepsChanges=*/!saved.contains(workbench_.input())); });
        }
        const bool isMoving = isDrawable_ && (controls_.isSpinning() ||
                                              (workbench_.isAnimated() && !controls_.isPaused));
        if (isStale_ || isMoving) {
            advancePose(start);
            repaint();
            // A key counts as newly pressed for one frame, so another must follow.
            isStale_ = std::exchange(controls_.pose.keyboard.pressed, {}).any() || isStale_;
        }
        if (framesToSettle_ > 0) {
            --framesToSettle_;
            inspector_.seconds = controls_.pose.seconds;
            inspector_.show();
            serveRequests();
        }
        // While nothing moves, this sleeps until an event arrives or the files are due to be
        // checked.
        const int spare = millisecondsPerFrame - static_cast<int>(SDL_GetTicks() - start);
        SDL_WaitEventTimeout(nullptr, isMoving || isStale_ || framesToSettle_ > 0
                                          ? std::max(spare, 0)
                                      : watch_.isEmpty() ? -1
                                                         : FileWatch::millisecondsBetweenLooks);
        handleEvents();
    }
}

// A scene with feedback must draw every frame, so its clock runs no faster than it is drawn. Its
// textures are lost when the picture changes size, so it then starts again.
void Viewer::advancePose(std::uint32_t ticks) {
    double& seconds = controls_.pose.seconds;
    const double latest = seconds + 1.0 / raster::framesPerSecond;
    controls_.spinUntil(ticks, workbench_.eyeToWorld(controls_.pose.camera));
    const std::pair layout(inspector_.pictureSize(), controls_.display == Display::SideBySide);
    if (const bool isResized = std::exchange(lastLayout_, layout) != layout;
        workbench_.hasFeedback()) {
        seconds = isResized ? 0 : std::min(seconds, latest);
    }
}

// ImGui sees the state of the keys and buttons only once in each frame. We therefore give every
// press and release a frame of its own, or it would miss a quick click.
void Viewer::handleEvents() {
    SDL_PumpEvents();
    SDL_Event event;
    for (bool isFirst = true;
         SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;
         isFirst = false) {
        if (isPressOrRelease(event) && !isFirst) {
            return;
        }
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        if (event.type != SDL_POLLSENTINEL) {
            handle(event);
        }
        if (isPressOrRelease(event)) {
            return;
        }
    }
}

void Viewer::handle(SDL_Event& event) {
    framesToSettle_ = framesForAnEvent;
    if (event.type == SDL_DROPFILE) {
        const std::unique_ptr<char, void (*)(void*)> path(event.drop.file, SDL_free);
        return load([&] {
            workbench_.open(path.get());
            watch_ = {};
            controls_.pose = {};
            inspector_.showing = {};
        });
    }
    if (!window_.route(event)) {
        return;
    }
    if (workbench_.readsKeyboard() && controls_.passToShaders(event)) {
        isStale_ = true;
        return;
    }
    if (!inspector_.handle(event)) {
        return;
    }
    isStale_ = controls_.handle(event) || isStale_ ||
               (event.type == SDL_MOUSEMOTION && workbench_.followsPointer());
    const SDL_Keycode key =
        event.type == SDL_KEYDOWN && event.key.repeat == 0 ? event.key.keysym.sym : SDLK_UNKNOWN;
    if (key == SDLK_n && workbench_.hasScene()) {
        inspector_.status = fmt::format("normals: {}", workbench_.toggleFlatNormals());
    } else if (key == SDLK_l && workbench_.hasScene()) {
        inspector_.status = fmt::format("lights in {} space", workbench_.nextLightSpace());
    } else if (key == SDLK_f && workbench_.hasScene()) {
        workbench_.fitCamera();
        controls_.pose.camera = {};
        controls_.pose.spin = glm::dmat4(1);
    } else if (key == SDLK_r && workbench_.hasChanges()) {
        inspector_.status.clear();
        load([&] { workbench_.reload(/*keepsChanges=*/false); });
    }
    isStale_ = isStale_ || workbench_.needsRepaint();
}

void Viewer::load(const std::function<void()>& action) {
    inspector_.forgetFrame();
    inspector_.forgetEdits();
    painter_.forgetFrame();
    try {
        action();
        inspector_.error.clear();
        isDrawable_ = true;
        lastLayout_ = {};  // This starts a scene with feedback again.
    } catch (const raster::Error& error) {
        report(error.what());
    }
    watch_.watch(workbench_.files());
    window_.setTitle("Litness: " + workbench_.input());
    isStale_ = true;
}

// If the scene cannot be drawn, the last good picture stays, with the message over it.
void Viewer::repaint() {
    isStale_ = false;
    framesToSettle_ = framesForAnEvent;
    if (!isDrawable_) {
        return;
    }
    inspector_.forgetFrame();
    controls_.setImageHeight(inspector_.pictureSize().height);
    try {
        painter_.paint(workbench_, controls_, inspector_.showing, inspector_.pictureSize());
    } catch (const raster::Error& error) {
        if (painter_.picture().image.pixels.empty()) {
            throw;
        }
        report(error.what());
        painter_.forgetFrame();
        // A debug view or a target that was chosen may be the cause, so we try again without them.
        Showing& showing = inspector_.showing;
        isStale_ = isDrawable_ = !showing.view.empty() || showing.target.pass;
        showing = {.primitives = showing.primitives};
    }
}

void Viewer::serveRequests() {
    const Inspector::Requests requests = std::exchange(inspector_.requests, {});
    isStale_ = isStale_ || requests.repaint || (isDrawable_ && workbench_.needsRepaint());
    controls_.pose.seconds = requests.setTime ? inspector_.seconds : controls_.pose.seconds;
    if (requests.pause && workbench_.isAnimated()) {
        controls_.isPaused = true;
        inspector_.status = "Time has stopped; Space starts it";
    }
    if (!requests.savePicture && !requests.saveScene) {
        return;
    }
    try {
        const std::filesystem::path path = unusedName(requests.saveScene ? ".toml" : ".png");
        if (requests.saveScene) {
            raster::writeFile(path, workbench_.asFile(controls_.pose, "."));
        } else {
            Picture picture = painter_.picture();
            if (picture.legend) {
                addLegend(picture.image, *picture.legend);
            }
            raster::writePng(path, picture.image);
        }
        inspector_.status = "Saved " + std::filesystem::absolute(path).string();
        framesToSettle_ = framesForAnEvent;
    } catch (const raster::Error& error) {
        report(error.what());
    }
}

void Viewer::report(const std::string& error) {
    fmt::print(stderr, "litness: {}\n", error);
    inspector_.error = error;
    framesToSettle_ = framesForAnEvent;
}

}  // namespace litness
