#include "raster/scene/camera.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

namespace raster {
namespace {

// This factor keeps a fitted scene clear of the image's border and of the near and far planes.
constexpr double margin = 1.05;

glm::dvec3 targetOf(const Camera& camera, const BoundingSphere& scene) {
    return camera.target.value_or(camera.eye ? glm::dvec3(0) : scene.centre);
}

// Returns an eye position that is just far enough away for the scene's whole bounding sphere to be
// in view.
glm::dvec3 framingEye(const Camera& camera, const BoundingSphere& scene, double aspect) {
    const glm::dvec3 target = targetOf(camera, scene);
    const double radius = margin * (scene.radius + glm::distance(target, scene.centre));
    const double halfAngle =
        std::atan(std::tan(glm::radians(camera.fovYDegrees) / 2) * std::min(aspect, 1.0));
    return target + camera.toEye * (radius / std::sin(halfAngle));
}

glm::dmat4 orbited(const glm::dmat4& worldToEye, const glm::dvec3& target, const glm::dvec3& up,
                   const CameraMove& move) {
    if (move.yawRadians == 0 && move.pitchRadians == 0) {
        return worldToEye;
    }
    const glm::dmat4 identity(1);
    return rotationAbout(worldToEye * glm::dvec4(target, 1),
                         glm::rotate(identity, move.pitchRadians, {1, 0, 0})) *
           worldToEye * rotationAbout(target, glm::rotate(identity, move.yawRadians, up));
}

glm::dmat4 projectionOf(const Camera& camera, const BoundingSphere& scene,
                        const glm::dmat4& worldToEye, double aspect) {
    const auto toEyeSpace = [&](glm::dvec3 point) { return worldToEye * glm::dvec4(point, 1); };
    const double depthPerUnit = glm::length(glm::transpose(glm::dmat3(worldToEye))[2]);
    const double radius = margin * scene.reach() * depthPerUnit;
    const double centreDepth = -toEyeSpace(scene.centre).z;

    double far = camera.far.value_or(std::max(centreDepth + radius, radius));
    // When the eye is inside the scene, the near plane must not come too close to it. Perspective
    // depth spends most of its precision just behind that plane, which would leave little for the
    // rest.
    const double toTarget = glm::length(glm::dvec3(toEyeSpace(targetOf(camera, scene))));
    const double leastNear =
        camera.orthoHeight ? 0 : std::clamp(toTarget / 100, far / 1e7, far / 1e3);
    double near = camera.near.value_or(std::max(centreDepth - radius, leastNear));
    // If only one plane was given, it can lie on the wrong side of the fitted one, which then
    // moves.
    if (near >= far && camera.far) {
        near = far > 0 ? far / 2 : far - radius;
    } else if (near >= far) {
        far = 2 * near;
    }

    if (camera.orthoHeight) {
        const double top = *camera.orthoHeight / 2;
        return glm::ortho(-top * aspect, top * aspect, -top, top, near, far);
    }
    return glm::perspective(glm::radians(camera.fovYDegrees), aspect, near, far);
}

}  // namespace

Camera Camera::transformedBy(const glm::dmat4& matrix) const {
    Camera camera = *this;
    for (std::optional<glm::dvec3>* point : {&camera.eye, &camera.target}) {
        *point = matrix * glm::dvec4(point->value_or(glm::dvec3(0)), 1);
    }
    if (camera.orthoHeight) {
        *camera.orthoHeight *= glm::length(matrix[1]);
    }
    camera.up = glm::dmat3(matrix) * up;
    return camera;
}

glm::dmat4 rotationAbout(const glm::dvec3& pivot, const glm::dmat4& rotation) {
    glm::dmat4 result = rotation;
    result[3] = glm::dvec4(pivot - glm::dmat3(rotation) * pivot, 1);
    return result;
}

CameraMatrices matricesOf(const Camera& camera, const BoundingSphere& scene, Size imageSize,
                          const CameraMove& move) {
    const double aspect = static_cast<double>(imageSize.width) / imageSize.height;
    const glm::dvec3 target = targetOf(camera, scene);
    const glm::dvec3 eye = camera.eye.value_or(framingEye(camera, scene, aspect));
    const glm::dmat4 worldToEye = orbited(
        camera.worldToEye.value_or(glm::lookAt(eye, target, camera.up)), target, camera.up, move);
    const glm::dmat4 eyeToClip =
        camera.eyeToClip.value_or(projectionOf(camera, scene, worldToEye, aspect));
    return {worldToEye, glm::scale(glm::dmat4(1), {move.zoom, move.zoom, 1}) * eyeToClip};
}

}  // namespace raster
