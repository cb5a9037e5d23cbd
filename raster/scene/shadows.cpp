#include "raster/scene/shadows.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "raster/scene/cube_faces.h"

namespace raster {
namespace {

constexpr double widestConeDegrees = 80;  // A perspective projection cannot span a hemisphere.

// Returns a camera at the light that sees as much of the scene as the light can reach.
CameraMatrices cameraAt(const Light& light, const BoundingSphere& scene) {
    const double radius = 1.05 * scene.reach();
    const bool isSpot = light.type == LightType::Spot;
    const glm::dvec3 ahead = isSpot ? light.direction : -light.toLight;
    const glm::dvec3 up = std::abs(ahead.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1);
    const glm::dmat4 worldToEye = glm::translate(glm::lookAt(glm::dvec3(0), ahead, up),
                                                 isSpot ? -light.position : -scene.centre);
    if (!isSpot) {
        return {worldToEye, glm::ortho(-radius, radius, -radius, radius, -radius, radius)};
    }
    const double centreDepth = glm::dot(scene.centre - light.position, ahead);
    const double far = std::max(centreDepth + radius, radius);
    return {worldToEye,
            glm::perspective(2 * glm::radians(std::min(light.outerDegrees, widestConeDegrees)), 1.0,
                             std::max(centreDepth - radius, far / 2000), far)};
}

// Returns the largest part if it is flat or convex, and otherwise null. Such a part is usually a
// floor, far larger than what stands on it. It cannot shadow itself, so the shadow map only needs
// to span the other parts.
const Part* floorOf(const Geometry& geometry) {
    const auto sizeOf = [](const Part& part) {
        return glm::length(glm::dmat3(part.meshToWorld) * part.box.extent());
    };
    const Part& largest = *std::ranges::max_element(geometry.parts, {}, sizeOf);
    const glm::dvec3 extent = largest.box.extent();
    const bool isFlat = std::min({extent.x, extent.y, extent.z}) <= 1e-6 * glm::length(extent);
    return largest.isConvex || isFlat ? &largest : nullptr;
}

// Returns the bounds of the shadow casters in the light's normalized device coordinates.
Box castersIn(const glm::dmat4& worldToClip, const Geometry& geometry) {
    const Box whole{glm::dvec3(-1), glm::dvec3(1)};
    const Part* floor = geometry.parts.empty() ? nullptr : floorOf(geometry);
    Box box;
    for (const Part& part : geometry.parts) {
        if (&part == floor || !castsShadow(part)) {
            continue;
        }
        for (const glm::dvec4& corner : part.box.cornersUnder(worldToClip * part.meshToWorld)) {
            if (corner.w <= 0 || part.shader) {  // A user's shader may move vertices anywhere.
                return whole;
            }
            box.include(glm::clamp(glm::dvec3(corner) / corner.w, -1.0, 1.0));
        }
    }
    return std::max(box.extent().x, box.extent().y) > 1e-6 ? box : whole;
}

// A point light shines every way, so its shadow map is a cube map.
Shadow cubeShadowOf(const Light& light, const BoundingSphere& scene) {
    const double distance = glm::distance(light.position, scene.centre),
                 radius = 1.05 * scene.reach();
    const double far = distance + radius,
                 near = std::max((distance - radius) / std::numbers::sqrt3, far / 2000);
    Shadow shadow{
        light,
        {},
        Texture::ofTarget(
            {{light.shadowSize, light.shadowSize}, TexelFormat::Depth, TextureKind::Cube, 6})};
    for (int face = 0; face < 6; ++face) {
        glm::dmat3 eyeToWorld = axesOfCubeFace(face);
        eyeToWorld[2] *= -1;  // A camera looks along its negative z.
        shadow.cameras.push_back(
            {glm::translate(glm::dmat4(glm::transpose(eyeToWorld)), -light.position),
             glm::perspective(glm::radians(90.0), 1.0, near, far)});
    }
    return shadow;
}

}  // namespace

bool castsShadow(const Part& part) {
    // Glass casts none, unless a map may make some of it opaque.
    const Layer* glass = part.material->layerNamed(transmissionLayer);
    return (glass == nullptr || !glass->maps.empty()) && part.material->blend == Blend::None &&
           !part.isHidden && !part.isFullScreen() && !part.mesh->triangles.empty() &&
           part.material->otherState.colorMasks[0].bits() != 0;
}

Shadow shadowOf(const Light& light, const Geometry& geometry, const glm::dmat4& spin) {
    if (light.type == LightType::Point) {
        return cubeShadowOf(light, geometry.sphere);
    }
    CameraMatrices camera = cameraAt(light, geometry.sphere);
    const Box casters = castersIn(camera.eyeToClip * camera.worldToEye * spin, geometry);

    // The zoom leaves a margin for the filter. It is the same in x and y, so that texels stay
    // square.
    const double zoom =
        2 / std::max(casters.extent().x, casters.extent().y) / (1 + 8.0 / light.shadowSize);
    const glm::dmat4 crop = glm::translate(glm::scale(glm::dmat4(1), {zoom, zoom, 1}),
                                           {-casters.centre().x, -casters.centre().y, 0});
    camera.eyeToClip = crop * camera.eyeToClip;
    return {light,
            {camera},
            Texture::ofPass({light.shadowSize, light.shadowSize}, Texture::Format::Depth)};
}

}  // namespace raster
