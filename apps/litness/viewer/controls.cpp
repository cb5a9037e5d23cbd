#include "apps/litness/viewer/controls.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "apps/litness/viewer/key_codes.h"

namespace litness {
namespace {

constexpr double quarterTurn = std::numbers::pi / 2;
constexpr double spinRadiansPerSecond = quarterTurn;
constexpr double orbitRadiansPerPixel = 0.006;
constexpr double zoomPerNotch = 1.15;

}  // namespace

bool Controls::handle(const SDL_Event& event) {
    raster::CameraMove& camera = pose.camera;
    switch (event.type) {
        case SDL_QUIT:
            wantsToQuit = true;
            return false;
        case SDL_KEYDOWN:
            return event.key.repeat == 0 && (steer(event.key) || press(event.key));
        case SDL_KEYUP:
            return steer(event.key);
        case SDL_MOUSEMOTION:
            pose.pointer = fromBottom(event.motion.x, event.motion.y);
            if ((event.motion.state & SDL_BUTTON_LMASK) == 0) {
                return false;
            }
            pose.mouse = {fromBottom(event.motion.x, event.motion.y), pose.mouse.z,
                          -std::abs(pose.mouse.w)};
            camera.yawRadians += orbitRadiansPerPixel * event.motion.xrel;
            camera.pitchRadians =
                std::clamp(camera.pitchRadians + orbitRadiansPerPixel * event.motion.yrel,
                           -quarterTurn, quarterTurn);
            return true;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            if (event.button.button == SDL_BUTTON_LEFT) {
                const glm::dvec2 at = fromBottom(event.button.x, event.button.y);
                pose.mouse = event.button.state == SDL_PRESSED
                                 ? glm::dvec4(at, at)
                                 : glm::dvec4(pose.mouse.x, pose.mouse.y, -pose.mouse.z,
                                              -std::abs(pose.mouse.w));
            }
            return event.button.button == SDL_BUTTON_LEFT;
        case SDL_MOUSEWHEEL:
            camera.zoom =
                std::clamp(camera.zoom * std::pow(zoomPerNotch, event.wheel.y), 0.01, 1e4);
            return true;
        case SDL_WINDOWEVENT:
            // SDL_QUIT may not follow this, if the OpenGL twin has a hidden window open.
            wantsToQuit = wantsToQuit || event.window.event == SDL_WINDOWEVENT_CLOSE;
            return event.window.event == SDL_WINDOWEVENT_EXPOSED ||
                   event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED;
        default:
            return false;
    }
}

bool Controls::passToShaders(const SDL_Event& event) {
    const bool isKey = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
    const std::optional<int> code = isKey ? javaScriptCodeOf(event.key.keysym.sym) : std::nullopt;
    if (code && event.type == SDL_KEYUP) {
        pose.keyboard.held.reset(*code);
    }
    // With Ctrl held, a key keeps its meaning for the window.
    if (!code || (event.key.keysym.mod & KMOD_CTRL) != 0) {
        return false;
    }
    if (event.type == SDL_KEYDOWN && event.key.repeat == 0) {
        pose.keyboard.press(*code);
    }
    return true;
}

bool Controls::press(const SDL_KeyboardEvent& key) {
    // We recognize the digit keys by their position, because some keyboard layouts need Shift to
    // type a digit.
    if (key.keysym.scancode >= SDL_SCANCODE_1 && key.keysym.scancode <= SDL_SCANCODE_4) {
        display = static_cast<Display>(key.keysym.scancode - SDL_SCANCODE_1);
        return true;
    }
    switch (key.keysym.sym) {
        case SDLK_ESCAPE:
            wantsToQuit = true;
            return false;
        case SDLK_r:
            pose = {};
            return true;
        case SDLK_SPACE:
            accumulateUntil(key.timestamp);
            isPaused = !isPaused;
            return true;
        default:
            return false;
    }
}

bool Controls::steer(const SDL_KeyboardEvent& key) {
    const SDL_Keycode code = key.keysym.sym;
    bool* isDown = code == SDLK_LEFT    ? &left_
                   : code == SDLK_RIGHT ? &right_
                   : code == SDLK_UP    ? &up_
                   : code == SDLK_DOWN  ? &down_
                                        : nullptr;
    if (isDown == nullptr) {
        return false;
    }
    accumulateUntil(key.timestamp);
    *isDown = key.state == SDL_PRESSED;
    return true;
}

void Controls::accumulateUntil(std::uint32_t ticks) {
    const double seconds =
        std::max(0, static_cast<std::int32_t>(ticks - accumulatedUntil_)) / 1000.0;
    pendingRadians_ +=
        (glm::dvec3(down_, right_, 0) - glm::dvec3(up_, left_, 0)) * seconds * spinRadiansPerSecond;
    pose.seconds += isPaused ? 0 : seconds;
    accumulatedUntil_ = ticks;
}

void Controls::spinUntil(std::uint32_t ticks, const glm::dmat3& eyeToWorld) {
    accumulateUntil(ticks);
    if (const double radians = glm::length(pendingRadians_); radians > 0) {
        pose.spin = glm::rotate(glm::dmat4(1), radians, eyeToWorld * pendingRadians_) * pose.spin;
    }
    pendingRadians_ = glm::dvec3(0);
}

bool Controls::isSpinning() const {
    return left_ != right_ || up_ != down_;
}

}  // namespace litness
