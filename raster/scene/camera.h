// From world space to eye space, where the camera looks down -z, and from there to clip space.
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <optional>

#include "raster/image.h"

namespace raster {

struct BoundingSphere {
    glm::dvec3 centre{0};
    double radius = 1;
};

// Whatever is not given is fitted to the scene.
struct Camera {
    std::optional<glm::dvec3> eye;
    std::optional<glm::dvec3> target;
    glm::dvec3 up{0, 1, 0};
    double fovYDegrees = 45;
    std::optional<double> orthoHeight;
    std::optional<double> near, far;

    // In place of the above.
    std::optional<glm::dmat4> worldToEye;
    std::optional<glm::dmat4> eyeToClip;
};

// How a viewer has moved the camera since.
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
