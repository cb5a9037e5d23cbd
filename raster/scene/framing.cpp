#include "raster/scene/framing.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "raster/scene/posed_scene.h"

namespace raster {
namespace {

constexpr double tightMargin = 1.05;

template <class Visit>
void forEachVertexEver(const Scene& scene, const Geometry& geometry, Visit visit) {
    double longest = 0;
    for (const Object& object : scene.objects) {
        if (object.animation) {
            longest = std::max(longest, object.model->rig->animations[*object.animation].seconds);
        }
    }
    constexpr int steps = 24;
    for (int step = 0; step <= (longest > 0 ? steps : 0); ++step) {
        const PosedScene posed(scene, geometry, longest * step / steps - scene.seconds,
                               PosedScene::Bend::All);
        for (const Part& part : posed.geometry().parts) {
            for (std::size_t i = 0; i < part.mesh->positions.size() && !part.isFullScreen(); ++i) {
                visit(glm::dvec3(part.meshToWorld * glm::dvec4(part.mesh->positions[i], 1)));
            }
        }
    }
}

}  // namespace

void lookFrom(double azimuthDegrees, double elevationDegrees, Camera& camera) {
    const double azimuth = glm::radians(azimuthDegrees), elevation = glm::radians(elevationDegrees);
    const glm::dvec3 level(std::sin(azimuth), 0, std::cos(azimuth));
    camera.toEye = level * std::cos(elevation) + glm::dvec3(0, std::sin(elevation), 0);
    // From straight above or below, y cannot be up in the image.
    if (std::abs(elevationDegrees) > 89.9) {
        camera.up = elevationDegrees > 0 ? -level : level;
    }
}

// The view is a pyramid. Each of its four sides is pushed in until it touches a vertex, and the eye
// is then put where two opposite sides meet.
Camera tightCameraOf(const Scene& scene, const Geometry& geometry) {
    Camera camera = scene.camera;
    const glm::dmat3 worldToEye = glm::lookAt(camera.toEye, glm::dvec3(0), camera.up);
    const glm::dvec2 shape(static_cast<double>(scene.size.width) / scene.size.height, 1);
    const glm::dvec2 slope =
        shape *
        (camera.orthoHeight ? 0 : std::tan(glm::radians(camera.fovYDegrees) / 2) / tightMargin);
    Box box;  // x and y hold where the pyramid's sides cross z = 0
    forEachVertexEver(scene, geometry, [&](const glm::dvec3& position) {
        const glm::dvec3 point = worldToEye * (position - geometry.sphere.centre);
        box.lowest = glm::min(box.lowest, {glm::dvec2(point) - slope * point.z, point.z});
        box.highest = glm::max(box.highest, {glm::dvec2(point) + slope * point.z, point.z});
    });
    if (!std::isfinite(box.extent().z)) {
        return camera;
    }
    const double radius = geometry.sphere.radius;
    double distance = box.highest.z + (camera.orthoHeight ? radius : radius / 20);
    if (camera.orthoHeight) {
        camera.orthoHeight =
            tightMargin * std::max({box.extent().x / shape.x, box.extent().y, radius / 20});
    } else {
        distance = std::max({distance, box.extent().x / 2 / slope.x, box.extent().y / 2 / slope.y});
    }
    const glm::dmat3 eyeToWorld = glm::transpose(worldToEye);
    camera.target = geometry.sphere.centre + eyeToWorld * box.centre();
    camera.eye =
        geometry.sphere.centre + eyeToWorld * glm::dvec3(glm::dvec2(box.centre()), distance);
    return camera;
}

std::optional<glm::dvec3> normalIfEdgeOn(const Model& model) {
    constexpr double slightSine = 0.02;
    glm::dvec3 sum(0);
    for (const Model::Placement& placement : model.placements) {
        const Mesh& mesh = *model.surfaces[placement.surface].mesh;
        const glm::dmat3 normalToModel = normalMatrixOf(placement.surfaceToModel);
        for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
            const glm::dvec3 normal = normalToModel * faceCross(mesh, triangle);
            // Most models end here at their first triangle.
            if (placement.skin || std::abs(normal.z) > slightSine * glm::length(normal) ||
                glm::length(glm::cross(normal, sum)) >
                    slightSine * glm::length(normal) * glm::length(sum)) {
                return std::nullopt;
            }
            sum += glm::dot(normal, sum) < 0 ? -normal : normal;  // It may have two sides.
        }
    }
    return glm::length(sum) > 0 ? std::optional(glm::normalize(sum)) : std::nullopt;
}

}  // namespace raster
