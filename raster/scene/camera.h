// The camera and its two matrices. The view matrix leads from world space to eye space, where the
// camera looks down -z. The projection matrix leads from there to clip space.
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <optional>

#include "raster/image.h"
#include "raster/scene/rig.h"

namespace raster {

struct BoundingSphere {
    glm::dvec3 centre{0};
    double radius = 1;
    // An animation can take a model outside its sphere. The camera stays as it was fitted, but its
    // near and far planes and the shadow maps must reach this far from the centre.
    double movedRadius = 0;

    double reach() const { return glm::max(radius, movedRadius); }
};

// A camera as a scene describes it. Any optional value that is not given is fitted to the scene.
struct Camera {
    std::optional<glm::dvec3> eye;
    std::optional<glm::dvec3> target;
    glm::dvec3 up{0, 1, 0};
    double fovYDegrees = 45;
    std::optional<double> orthoHeight;
    std::optional<double> near, far;

    // If either matrix is given, it replaces the one that the values above would produce.
    std::optional<glm::dmat4> worldToEye;
    std::optional<glm::dmat4> eyeToClip;

    glm::dvec3 toEye{0, 0, 1};  // If there is no `eye`, it stands on this side of the target.
    std::optional<Mount> mount{};

    // Returns a copy of a camera that has an eye and a target, moved by the matrix.
    Camera transformedBy(const glm::dmat4& matrix) const;
};

// How the user has orbited and zoomed the camera in the viewer, starting from the scene's Camera.
struct CameraMove {
    double yawRadians = 0, pitchRadians = 0;  // around the target
    double zoom = 1;
};

struct CameraMatrices {
    glm::dmat4 worldToEye, eyeToClip;
};

CameraMatrices matricesOf(const Camera& camera, const BoundingSphere& scene, Size imageSize,
                          const CameraMove& move = {});

glm::dmat4 rotationAbout(const glm::dvec3& pivot, const glm::dmat4& rotation);

}  // namespace raster
