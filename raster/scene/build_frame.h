// Builds a Frame from a Scene and its prepared Geometry. This is the quick half of the work, which
// is done for every frame: matrices, lights and the order of the draws. geometry.h is the slow
// half.
#pragma once

#include <glm/mat4x4.hpp>

#include "raster/frame.h"
#include "raster/scene/geometry.h"
#include "raster/scene/scene.h"

namespace raster {

// What a viewer or a benchmark changes from one frame to the next.
struct Pose {
    glm::dmat4 spin{1};  // a rotation of all the geometry, as one body, about its centre
    CameraMove camera;
    double seconds = 0;  // added to the scene's own time

    // The mouse as Shadertoy's iMouse gives it, in pixels from the bottom left. x and y are where
    // the pointer was last dragged to, and z and w are where that drag began. z and w are negative
    // while the button is up.
    glm::dvec4 mouse{0};
    glm::dvec2 pointer{0};  // where the pointer is now, whether or not a button is down
    Keyboard keyboard{};
};

// If the scene reads a previous frame, this first draws the frames before it; see feedback.h.
Frame buildFrame(const Scene& scene, const Geometry& geometry, const Pose& pose = {});

// Returns the part that each draw of buildFrame()'s frame shows, as partsInOrder() does.
std::vector<const Part*> drawnParts(const Scene& scene, const Geometry& geometry, const Pose& pose);

// Adds the keyboard's texture, if a shader reads it.
void addKeyboard(const Scene& scene, const Pose& pose, RealTextures& textures);

}  // namespace raster
