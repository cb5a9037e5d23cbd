// Turns key presses and mouse movements into the scene's pose (its spin, camera and time), and into
// the choice of which renderer's picture is shown.
#pragma once

#include <SDL_events.h>

#include <cstdint>
#include <glm/mat3x3.hpp>
#include <optional>
#include <string>
#include <vector>

#include "raster/scene/build_frame.h"

namespace litness {

enum class Display : std::uint8_t { Cpu, OpenGl, SideBySide, Difference };

class Controls {
public:
    // Applies an event, and returns whether the picture must be drawn again.
    bool handle(const SDL_Event& event);

    // Gives a key's press or release to the shaders, and returns whether it is one that they can
    // read.
    bool passToShaders(const SDL_Event& event);

    // Advances the pose to the time `ticks`, in SDL's milliseconds. The geometry turns about the
    // screen's axes, by an angle that depends on how long each cursor key has been held.
    void spinUntil(std::uint32_t ticks, const glm::dmat3& eyeToWorld);
    bool isSpinning() const;

    // The height is needed to tell shaders where the mouse is, because SDL counts rows from the top
    // and shaders count them from the bottom.
    void setImageHeight(int pixels) { imageHeight_ = pixels; }

    raster::Pose pose;
    Display display = Display::Cpu;
    bool isPaused = false;  // This stops the clock that shaders read.

    bool wantsToQuit = false;

private:
    bool press(const SDL_KeyboardEvent& key);
    bool steer(const SDL_KeyboardEvent& key);
    void accumulateUntil(std::uint32_t ticks);
    glm::dvec2 fromBottom(int x, int y) const { return {x, imageHeight_ - 1 - y}; }

    bool left_ = false, right_ = false, up_ = false, down_ = false;
    int imageHeight_ = 0;
    std::uint32_t accumulatedUntil_ = 0;
    glm::dvec3 pendingRadians_{0};  // Spin about the eye's axes that is not yet in the pose.
};

}  // namespace litness
