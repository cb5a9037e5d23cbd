#include "raster/io/scene/scene_camera.h"

#include <algorithm>

#include "raster/io/scene/scene_values.h"
#include "raster/scene/framing.h"

namespace raster {
namespace {

double fieldOfViewOf(const Value& value) {
    if (value.number() <= 0 || value.number() >= 180) {
        value.mustBe("between 0 and 180 degrees");
    }
    return value.number();
}

bool isTight(const Table& table) {
    const std::optional<Value> fit = table.find("fit");
    return fit && fit->oneOf<bool>({{"sphere", false}, {"tight", true}});
}

bool isPlaced(const Table& table) {
    return std::ranges::any_of(
        std::array{"eye", "target", "up", "view", "azimuth", "elevation", "fit"},
        [&](const char* key) { return table.find(key).has_value(); });
}

// Refuses a camera from which no view can be built.
void checkCamera(const Table& table, const Camera& camera) {
    const auto blame = [&](std::string_view key, std::string_view problem) {
        if (const std::optional<Value> value = table.find(key)) {
            value->fail(problem);
        }
    };
    if (camera.near && camera.far && *camera.near >= *camera.far) {
        blame("far", R"("far" must be greater than "near")");
    }
    if (camera.eyeToClip && glm::determinant(*camera.eyeToClip) == 0) {
        blame("projection", "\"projection\" flattens space; give a matrix that has an inverse");
    }
    if (camera.worldToEye) {
        if (glm::determinant(*camera.worldToEye) == 0) {
            blame("view", "\"view\" flattens space; give a matrix that has an inverse");
        }
        return;
    }
    const glm::dvec3 backward =
        camera.eye ? *camera.eye - camera.target.value_or(glm::dvec3(0)) : camera.toEye;
    if (glm::length(backward) == 0) {
        blame("eye", R"("eye" is at "target", so the camera looks nowhere; move one of them)");
    }
    if (glm::length(glm::cross(glm::normalize(backward), glm::normalize(camera.up))) < 1e-9) {
        for (const char* key : {"up", "eye"}) {
            blame(key,
                  "the camera looks along \"up\", which must point across the view; to look "
                  "straight down, set up = [0, 0, -1]");
        }
    }
}

std::vector<Camera> camerasOf(const std::vector<Object>& objects) {
    std::vector<Camera> cameras;
    for (const Object& object : objects) {
        for (const Camera& camera : object.model->cameras) {
            if (std::optional<Mount>& mount =
                    cameras.emplace_back(camera.transformedBy(object.modelToWorld)).mount) {
                mount->object = &object - objects.data();
            }
        }
    }
    return cameras;
}

}  // namespace

Camera cameraOf(const Table& table, const Warn& warn) {
    table.allowOnly({"eye", "target", "up", "fov_y", "ortho_height", "near", "far", "view",
                     "projection", "from_model", "azimuth", "elevation", "fit"});
    Camera camera;
    read(table, "eye", camera.eye, vectorOf);
    read(table, "target", camera.target, vectorOf);
    double azimuth = 0, elevation = 0;
    read(table, "azimuth", azimuth, &Value::number);
    read(table, "elevation", elevation, numberWithin(-90, 90));
    if (!camera.eye) {
        lookFrom(azimuth, elevation, camera);
    }
    read(table, "up", camera.up, directionOf);
    read(table, "fov_y", camera.fovYDegrees, fieldOfViewOf);
    read(table, "ortho_height", camera.orthoHeight, positiveOf);
    // An orthographic camera does not divide by depth, so its planes may lie behind the eye.
    const auto distanceOf = [&](const Value& value) {
        return camera.orthoHeight ? value.number() : positiveOf(value);
    };
    read(table, "near", camera.near, distanceOf);
    read(table, "far", camera.far, distanceOf);
    read(table, "view", camera.worldToEye, affineMatrixOf);
    read(table, "projection", camera.eyeToClip, matrixOf);
    warnOfReplaced(table, "ortho_height", {"fov_y"}, warn);
    warnOfReplaced(table, "view", {"eye", "target", "up", "azimuth", "elevation", "fit"}, warn);
    warnOfReplaced(table, "eye", {"azimuth", "elevation", "fit"}, warn);
    if (isTight(table) && table.find("target")) {
        warnOfReplaced(table, "fit", {"target"}, warn);
    }
    warnOfReplaced(table, "projection", {"fov_y", "ortho_height", "near", "far"}, warn);
    checkCamera(table, camera);
    return camera;
}

void takeModelCamera(const Table& table, Scene& scene) {
    const std::vector<Camera> cameras = camerasOf(scene.objects);
    const auto isGiven = [&](std::string_view key) { return table.find(key).has_value(); };
    const std::optional<Value> choice = table.find("from_model");
    // Someone who turns or moves a model wants to see it from a new side. The model's own camera
    // would move with it and show no change, so it is not the default then.
    const bool isAsSaved =
        scene.objects.size() == 1 && scene.objects[0].modelToWorld == glm::dmat4(1);
    if (choice ? choice->isBoolean() && !choice->boolean()
               : isPlaced(table) || !isAsSaved || cameras.empty()) {
        return;
    }
    const int index = !choice || choice->isBoolean() ? 0 : choice->integer();
    if (choice && (index < 0 || index >= std::ssize(cameras))) {
        choice->fail(
            fmt::format("there is no camera {}: the scene's models have {}, counted from 0", index,
                        cameras.size()));
    }
    if (choice && isPlaced(table)) {
        choice->fail(
            R"("from_model" places the camera, and so does "eye", "target", "up", "view", "azimuth", "elevation" or "fit"; remove one)");
    }
    const Camera& own = cameras[index];
    Camera& camera = scene.camera;
    std::tie(camera.eye, camera.target, camera.up, camera.mount) =
        std::tie(own.eye, own.target, own.up, own.mount);
    if (!isGiven("fov_y") && !isGiven("ortho_height")) {
        camera.fovYDegrees = own.fovYDegrees;
        camera.orthoHeight = own.orthoHeight;
    }
}

void fitCamera(const Table& table, Scene& scene) {
    if (isTight(table) && !scene.camera.eye) {
        scene.camera = tightCameraOf(
            scene, prepareGeometry(scene.objects, [](const std::string& /*saidLater*/) {}));
    }
}

void faceIfEdgeOn(const Table& root, Scene& scene) {
    const Object& object = scene.objects.at(0);
    if (isPlaced(root.table("camera")) || scene.camera.eye || object.shader ||
        object.modelToWorld != glm::dmat4(1) || object.instances.size() > 1) {
        return;
    }
    if (const std::optional<glm::dvec3> normal = normalIfEdgeOn(*object.model)) {
        const bool isLevel = std::abs(normal->y) > 0.9999;
        lookFrom(isLevel ? 0 : glm::degrees(std::atan2(normal->x, normal->z)),
                 isLevel ? std::copysign(90, normal->y) : glm::degrees(std::asin(normal->y)),
                 scene.camera);
        // The default light goes with the camera, so the picture is that of a model that was
        // turned.
        if (object.model->lights.empty() && root.valuesUnder("light").empty()) {
            scene.lights = {{.space = LightSpace::View}};
        }
    }
}

}  // namespace raster
