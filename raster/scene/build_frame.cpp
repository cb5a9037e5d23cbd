#include "raster/scene/build_frame.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "raster/scene/user_shader.h"
#include "raster/shaders/lambert.h"

namespace raster {
namespace {

// A normal is perpendicular to its surface, and stays so only under the inverse transpose: stretch
// a ball sideways, and its normals lean away from the stretch, not towards it. The shader
// normalizes, so the scale is ours to choose, and we choose one that floats can hold.
glm::mat3 normalMatrixOf(const glm::dmat3& modelToWorld) {
    const glm::dmat3 cofactors = cofactorsOf(modelToWorld);
    const double size =
        std::max({glm::length(cofactors[0]), glm::length(cofactors[1]), glm::length(cofactors[2])});
    return size > 0 ? cofactors / (glm::determinant(modelToWorld) < 0 ? -size : size) : cofactors;
}

// Clip coordinates mean the same at any positive scale. This power of two brings the scene's w
// near 1, whether it is measured in nanometres or light years, and changes no digit.
glm::dmat4 withModestW(const glm::dmat4& worldToClip, const BoundingSphere& scene) {
    const glm::dvec4 wRow = glm::transpose(worldToClip)[3];
    const double greatestW = std::abs(glm::dot(wRow, glm::dvec4(scene.centre, 1))) +
                             glm::length(glm::dvec3(wRow)) * scene.radius;
    return greatestW > 0 ? worldToClip * std::ldexp(1.0, -std::ilogb(greatestW)) : worldToClip;
}

Lambert::Light inWorldSpace(const Light& light, const glm::dmat4& modelToWorld,
                            const glm::dmat4& eyeToWorld) {
    const glm::dmat4 toWorld = light.space == LightSpace::Model  ? modelToWorld
                               : light.space == LightSpace::View ? eyeToWorld
                                                                 : glm::dmat4(1);
    // A direction has w = 0, which cancels the translation.
    const glm::dvec3 toLight = toWorld * glm::dvec4(light.toLight, 0);
    const double length = glm::length(toLight);
    return {length > 0 ? toLight / length : toLight, light.color};
}

DrawFacts factsOf(const Lambert& lambert, const glm::dmat4& modelToWorld,
                  const CameraMatrices& camera, const Scene& scene, const Geometry& geometry,
                  const Pose& pose) {
    // A directional light has no place. To a shader that asks for one, it is far away.
    const double lightDistance = 100 * geometry.sphere.radius;
    const Lambert::Light light =
        lambert.lights.empty() ? Lambert::Light{.color = glm::vec3(0)} : lambert.lights.front();
    return {
        .modelToWorld = modelToWorld,
        .worldToEye = camera.worldToEye,
        .eyeToClip = camera.eyeToClip,
        .imageSize = scene.size,
        .seconds = scene.seconds + pose.seconds,
        .mouse = pose.mouse,
        .objectColor = lambert.color,
        .lightColor = light.color,
        .lightPosition = geometry.sphere.centre + lightDistance * glm::dvec3(light.worldToLight),
        .toLight = light.worldToLight};
}

}  // namespace

Frame buildFrame(const Scene& scene, const Geometry& geometry, const Pose& pose) {
    const CameraMatrices camera =
        matricesOf(scene.camera, geometry.sphere, scene.size, pose.camera);
    const glm::dmat4 worldToClip =
        withModestW(camera.eyeToClip * camera.worldToEye, geometry.sphere);
    const glm::dmat4 eyeToWorld = glm::inverse(camera.worldToEye);
    const glm::dmat4 spin = rotationAbout(geometry.sphere.centre, pose.spin);

    Frame frame{.size = scene.size, .background = scene.background};
    frame.draws.reserve(geometry.parts.size());
    for (const Part& part : geometry.parts) {
        const glm::dmat4 meshToWorld = spin * part.meshToWorld;
        Lambert lambert{.modelToClip = worldToClip * meshToWorld,
                        .normalToWorld = normalMatrixOf(meshToWorld),
                        .color = part.color,
                        .useVertexColors = !part.mesh->colors.empty()};
        for (const Light& light : scene.lights) {
            lambert.lights.push_back(inWorldSpace(light, spin * part.objectToWorld, eyeToWorld));
        }
        const Shader shader =
            part.shader
                ? part.shader->forDraw(factsOf(lambert, meshToWorld, camera, scene, geometry, pose))
                : lambertShader(lambert);
        // In a mirror, counter-clockwise corners run clockwise.
        const bool isMirrored = glm::determinant(glm::dmat3(meshToWorld)) < 0;
        frame.draws.push_back(
            {.mesh = part.mesh,
             .shader = shader,
             .cull = part.cull,
             .frontFace = isMirrored ? Winding::Clockwise : Winding::CounterClockwise});
    }
    return frame;
}

}  // namespace raster
