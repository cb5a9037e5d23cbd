// The quick half of turning a Scene into a Frame, done for every frame: matrices and lights.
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
    double seconds = 0;  // since the scene's own time

    // As Shadertoy's iMouse, in pixels from the bottom left: where the pointer was last dragged,
    // and where that drag began. The last two are negative while the button is up.
    glm::dvec4 mouse{0};
};

Frame buildFrame(const Scene& scene, const Geometry& geometry, const Pose& pose = {});

// The part that each of that frame's draws shows, or null for the environment.
std::vector<const Part*> drawnParts(const Scene& scene, const Geometry& geometry, const Pose& pose);

}  // namespace raster
