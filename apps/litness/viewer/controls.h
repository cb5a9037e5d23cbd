// What the keys and the mouse have asked for so far.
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
    // The keys that step through normals and light spaces start from the scene's own.
    Controls(raster::Normals sceneNormals, raster::LightSpace sceneLightSpace)
        : sceneNormals_(sceneNormals), sceneLightSpace_(sceneLightSpace) {}

    // True if the picture must be drawn again.
    bool handle(const SDL_Event& event);

    // Turns the geometry about the screen's axes, by how long each cursor key has been down.
    void spinUntil(std::uint32_t ticks, const glm::dmat3& eyeToWorld);
    bool isSpinning() const;

    static std::vector<std::string> keyList();

    raster::Pose pose;
    Display display = Display::Cpu;
    std::optional<raster::Normals> normals;        // the scene's own, until a key says otherwise
    std::optional<raster::LightSpace> lightSpace;  // likewise
    bool showsKeys = false;
    bool wantsToQuit = false;

private:
    bool press(const SDL_KeyboardEvent& key);
    bool steer(const SDL_KeyboardEvent& key);
    void accumulateUntil(std::uint32_t ticks);

    raster::Normals sceneNormals_;
    raster::LightSpace sceneLightSpace_;
    bool left_ = false, right_ = false, up_ = false, down_ = false;
    std::uint32_t accumulatedUntil_ = 0;
    glm::dvec3 pendingRadians_{0};  // about the eye's axes
};

}  // namespace litness
