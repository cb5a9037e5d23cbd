// How the keys and the mouse have posed the scene so far, and which renderers they have asked for.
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
    // True if the picture must be drawn again.
    bool handle(const SDL_Event& event);

    // Turns the geometry about the screen's axes, by how long each cursor key has been down, and
    // moves the time on.
    void spinUntil(std::uint32_t ticks, const glm::dmat3& eyeToWorld);
    bool isSpinning() const;

    // SDL counts rows from the top, and shaders from the bottom.
    void setImageHeight(int pixels) { imageHeight_ = pixels; }

    raster::Pose pose;
    Display display = Display::Cpu;
    bool isPaused = false;  // the time that shaders are given

    bool wantsToQuit = false;

private:
    bool press(const SDL_KeyboardEvent& key);
    bool steer(const SDL_KeyboardEvent& key);
    void accumulateUntil(std::uint32_t ticks);
    glm::dvec2 fromBottom(int x, int y) const { return {x, imageHeight_ - 1 - y}; }

    bool left_ = false, right_ = false, up_ = false, down_ = false;
    int imageHeight_ = 0;
    std::uint32_t accumulatedUntil_ = 0;
    glm::dvec3 pendingRadians_{0};  // about the eye's axes
};

}  // namespace litness
