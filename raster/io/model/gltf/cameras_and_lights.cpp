#include "raster/io/model/gltf/cameras_and_lights.h"

#include <numbers>

#include "raster/scene/box.h"

namespace raster::gltf {
namespace {

BoundingSphere roughBoundsOf(const Model& model) {
    std::vector<Box> boxes(model.surfaces.size());
    std::ranges::transform(model.surfaces, boxes.begin(), [](const Surface& surface) {
        return Box::around(surface.mesh->positions);
    });
    Box all;
    for (const Model::Placement& placement : model.placements) {
        for (const glm::dvec4& corner :
             boxes[placement.surface].cornersUnder(placement.surfaceToModel)) {
            all.include(corner);
        }
    }
    const double radius = glm::length(all.extent()) / 2;
    return radius > 0 && std::isfinite(radius) ? BoundingSphere{all.centre(), radius}
                                               : BoundingSphere{};
}

// Converts a glTF camera. Its near and far planes are ignored, and are fitted to the scene later:
// files often put them much too far apart, which wastes the depth buffer's precision.
Camera cameraAt(const Json& source, const glm::dmat4& toModel, const BoundingSphere& bounds) {
    const glm::dvec3 eye = toModel[3], ahead = -glm::normalize(glm::dvec3(toModel[2]));
    // A glTF camera has only a direction, but the viewer needs a target to orbit around.
    const double distance = std::max(glm::dot(bounds.centre - eye, ahead), bounds.radius / 4);
    Camera camera{.eye = eye, .target = eye + distance * ahead, .up = toModel[1]};
    if (source.at("type") == "orthographic") {
        camera.orthoHeight = 2 * std::abs(source.at("orthographic").at("ymag").get<double>());
    } else {
        camera.fovYDegrees = glm::degrees(source.at("perspective").at("yfov").get<double>());
    }
    if (glm::determinant(toModel) == 0 || camera.orthoHeight == 0 || camera.fovYDegrees <= 0 ||
        camera.fovYDegrees >= 180) {
        throw Malformed("a camera sees nothing");
    }
    return camera;
}

Light lightAt(const Json& source, const glm::dmat4& toModel) {
    const std::string type = source.at("type");
    const Json& spot = memberOf(source, "spot");
    // Our materials reflect pi times as much light as those of glTF, so the light is divided by pi.
    const Light light{
        .toLight = {0, 0, 1},
        .color = vectorAt(source, "color", glm::vec3(1)) * source.value("intensity", 1.0f) /
                 std::numbers::pi_v<float>,
        .type = type == "directional" ? LightType::Directional
                : type == "spot"      ? LightType::Spot
                                      : LightType::Point,
        .attenuation = {0, 0, 1},
        .range = source.value("range", 0.0) > 0 ? source["range"].get<double>() : Light().range,
        .innerDegrees = glm::degrees(spot.value("innerConeAngle", 0.0)),
        .outerDegrees = glm::degrees(spot.value("outerConeAngle", std::numbers::pi / 4)),
        .fadesBySquare = true};
    const bool hasDirection = light.type == LightType::Point || glm::length(toModel[2]) > 0;
    if (!hasDirection || !std::isfinite(light.color.r + light.color.g + light.color.b)) {
        throw Malformed("a light has no direction, or no finite intensity");
    }
    return light.transformedBy(toModel);
}

// Dims the lights together, so that they do not wash the model out. glTF gives them in lux and
// candela, often by the thousand, and expects the viewer to have an exposure control.
void expose(std::vector<Light>& lights, const BoundingSphere& bounds) {
    constexpr double brightest = 2;
    double arriving = 0;
    for (const Light& light : lights) {
        const double distance =
            light.type == LightType::Directional
                ? 1
                : std::max(glm::distance(light.position, bounds.centre), bounds.radius);
        arriving += std::max({light.color.r, light.color.g, light.color.b}) / (distance * distance);
    }
    for (Light& light : lights) {
        light.color *= brightest / std::max(arriving, brightest);
    }
}

}  // namespace

void addCamerasAndLights(const File& file, std::span<const PlacedNode> nodes, Model& model) {
    const BoundingSphere bounds = roughBoundsOf(model);
    for (std::size_t branch = 0; branch < nodes.size(); ++branch) {
        const Json* node = nodes[branch].node;
        const glm::dmat4& toModel = nodes[branch].toModel;
        if (node->contains("camera")) {
            model.cameras.push_back(
                cameraAt(file.item("cameras", node->at("camera")), toModel, bounds));
            model.cameras.back().mount = Mount{branch};
        }
        if (const Json& use = extensionIn(*node, "KHR_lights_punctual"); !use.empty()) {
            const Json& lights = extensionIn(file.root(), "KHR_lights_punctual").at("lights");
            model.lights.push_back(lightAt(lights.at(countOf(use.at("light"))), toModel));
            model.lights.back().mount = Mount{branch};
        }
    }
    expose(model.lights, bounds);
}

}  // namespace raster::gltf
