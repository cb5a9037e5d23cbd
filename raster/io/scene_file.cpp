#include "raster/io/scene_file.h"

#include "raster/io/files.h"
#include "raster/io/scene_objects.h"
#include "raster/io/scene_values.h"
#include "raster/io/shader_files.h"

namespace raster {
namespace {

constexpr int formatVersion = 1;

Size sizeOf(const Value& value) {
    value.numbers(2);
    const Size size{value.list()[0].integer(), value.list()[1].integer()};
    if (!size.isDrawable()) {
        value.mustBe(fmt::format("a width and a height from 1 to {}", maxImageSide));
    }
    return size;
}

double fieldOfViewOf(const Value& value) {
    if (value.number() <= 0 || value.number() >= 180) {
        value.mustBe("between 0 and 180 degrees");
    }
    return value.number();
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
        camera.eye ? *camera.eye - camera.target.value_or(glm::dvec3(0)) : glm::dvec3(0, 0, 1);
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

Camera cameraOf(const Table& table, const Warn& warn) {
    table.allowOnly(
        {"eye", "target", "up", "fov_y", "ortho_height", "near", "far", "view", "projection"});
    Camera camera;
    read(table, "eye", camera.eye, vectorOf);
    read(table, "target", camera.target, vectorOf);
    read(table, "up", camera.up, directionOf);
    read(table, "fov_y", camera.fovYDegrees, fieldOfViewOf);
    read(table, "ortho_height", camera.orthoHeight, positiveOf);
    // With no perspective to divide by, the planes may lie behind the eye.
    const auto distanceOf = [&](const Value& value) {
        return camera.orthoHeight ? value.number() : positiveOf(value);
    };
    read(table, "near", camera.near, distanceOf);
    read(table, "far", camera.far, distanceOf);
    read(table, "view", camera.worldToEye, affineMatrixOf);
    read(table, "projection", camera.eyeToClip, matrixOf);
    warnOfReplaced(table, "ortho_height", {"fov_y"}, warn);
    warnOfReplaced(table, "view", {"eye", "target", "up"}, warn);
    warnOfReplaced(table, "projection", {"fov_y", "ortho_height", "near", "far"}, warn);
    checkCamera(table, camera);
    return camera;
}

Light lightOf(const Table& table) {
    table.allowOnly({"type", "to_light", "color", "space"});
    if (const std::optional<Value> type = table.find("type")) {
        type->indexAmong({"directional"});
    }
    Light light;
    read(table, "to_light", light.toLight, directionOf);
    read(table, "color", light.color, vectorOf);
    read(table, "space", light.space, [](const Value& value) {
        using enum LightSpace;
        return value.oneOf<LightSpace>({{"world", World}, {"model", Model}, {"view", View}});
    });
    return light;
}

Table rootOf(const std::string& input, FilesRead& files) {
    if (extensionOf(input) == ".toml") {
        files.insert(input);
        return Table::ofFile(input);
    }
    const std::optional<ShaderPaths> shader = shaderPathsOf(input);
    if (!shader) {
        return Table::ofOneObject({{"mesh", input}});
    }
    return shader->vertex ? Table::ofOneObject({{"fragment_shader", shader->fragment},
                                                {"vertex_shader", *shader->vertex}})
                          : Table::ofOneObject({{"fragment_shader", shader->fragment}});
}

}  // namespace

Scene loadScene(const std::string& input, const std::vector<std::string>& settings,
                const Warn& warn, FilesRead* filesRead) {
    FilesRead unwanted;
    FilesRead& files = filesRead != nullptr ? *filesRead : unwanted;
    Table root = rootOf(input, files);
    for (const std::string& setting : settings) {
        root.override(setting);
    }
    // First, since a later version's keys would be unknown here.
    if (const auto version = root.find("version"); version && version->integer() != formatVersion) {
        version->fail(fmt::format(
            "this Litness reads scenes of version {}, not {}; a later one needs a newer Litness",
            formatVersion, version->integer()));
    }
    root.allowOnly({"version", "time", "image", "camera", "light", "object"});

    Scene scene;
    read(root, "time", scene.seconds, &Value::number);
    const Table image = root.table("image");
    image.allowOnly({"size", "background"});
    read(image, "size", scene.size, sizeOf);
    read(image, "background", scene.background, rgbaOf);
    scene.camera = cameraOf(root.table("camera"), warn);
    scene.lights.clear();
    for (const Table& light : root.tables("light", /*atLeast=*/1)) {
        scene.lights.push_back(lightOf(light));
    }
    scene.objects = objectsOf(root.tables("object"), warn, files);
    if (scene.objects.empty()) {
        warn(
            fmt::format("{}: the scene has no [[object]], so only the background is drawn", input));
    }
    return scene;
}

}  // namespace raster
