#include "apps/litness/viewer/workbench.h"

#include <fmt/format.h>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "raster/error.h"
#include "raster/scene/framing.h"

namespace litness {
namespace {

template <class Glm>
std::string listOf(const Glm& value) {
    const auto* first = glm::value_ptr(value);
    return fmt::format("[{}]", fmt::join(first, first + sizeof value / sizeof *first, ", "));
}

std::string tableOf(const raster::Light& light) {
    using enum raster::LightType;
    std::string text =
        fmt::format(R"({{type = "{}", color = {}, space = "{}")",
                    raster::lightTypeNames[static_cast<int>(light.type)], listOf(light.color),
                    lightSpaceNames[static_cast<int>(light.space)]);
    text += light.type == Directional ? ", to_light = " + listOf(light.toLight) : "";
    if (light.type == Point || light.type == Spot) {
        text += fmt::format(", position = {}, attenuation = {}", listOf(light.position),
                            listOf(light.attenuation));
        text += std::isfinite(light.range) ? fmt::format(", range = {}", light.range) : "";
    }
    text += light.type == Spot
                ? fmt::format(", direction = {}, cone = [{}, {}]", listOf(light.direction),
                              light.innerDegrees, light.outerDegrees)
                : "";
    text += light.type == Spot && light.fadesBySquare ? R"(, falloff = "square")" : "";
    return text + (light.castsShadows
                       ? fmt::format(", shadows = true, shadow_size = {}}}", light.shadowSize)
                       : "}");
}

// Writes the moved camera as a TOML table. It uses the keys that are easy to edit, such as the eye
// and the target, unless the scene gave its camera as matrices.
std::string cameraTableOf(const raster::Scene& scene, const raster::BoundingSphere& sphere,
                          const raster::CameraMove& move) {
    const raster::Camera& camera = scene.camera;
    const raster::CameraMatrices matrices = raster::matricesOf(camera, sphere, scene.size, move);
    const glm::dmat4 eyeToWorld = glm::inverse(matrices.worldToEye);
    const glm::dvec3 eye = eyeToWorld[3];
    const glm::dvec3 target = camera.target.value_or(camera.eye ? glm::dvec3(0) : sphere.centre);
    std::string text = camera.worldToEye
                           ? "{view = " + listOf(matrices.worldToEye)
                           : fmt::format("{{eye = {}, target = {}, up = {}", listOf(eye),
                                         listOf(target), listOf(glm::dvec3(eyeToWorld[1])));
    if (camera.eyeToClip) {
        return text + fmt::format(", projection = {}}}", listOf(matrices.eyeToClip));
    }
    text += camera.near ? fmt::format(", near = {}", *camera.near) : "";
    text += camera.far ? fmt::format(", far = {}", *camera.far) : "";
    return text + (camera.orthoHeight
                       ? fmt::format(", ortho_height = {}}}", *camera.orthoHeight / move.zoom)
                       : fmt::format(", fov_y = {}}}",
                                     2 * glm::degrees(std::atan(1 / matrices.eyeToClip[1][1]))));
}

}  // namespace

Workbench::Workbench(std::string input, Options options)
    : input_(std::move(input)),
      options_(std::move(options)),
      source_(load(input_, options_, &files_)) {}

Workbench::Workbench(std::string input, FrameSource source)
    : input_(std::move(input)), source_(std::move(source)) {}

void Workbench::open(const std::string& input) {
    *this = Workbench(input, {.threads = options_.threads});
}

void Workbench::reload(bool keepsChanges) {
    source_ = load(input_, keepsChanges && hasScene() ? Options{settings()} : options_, &files_);
    changes_ = keepsChanges ? changes_ : decltype(changes_)();
    editor_.reset();
    pending_ = Change::Frame;
}

raster::FrameEditor* Workbench::editor() {
    if (!editor_ && captured() != nullptr) {
        editor_.emplace(source_.sharedCaptured());
    }
    return editor_ ? &*editor_ : nullptr;
}

void Workbench::edit(const std::function<void(raster::FrameEditor&)>& change) {
    try {
        change(*editor());
        source_.replaceFrame(editor_->frame());
        pending_ = Change::Frame;
        editError_ = "";
    } catch (const raster::Error& error) {
        editError_ = error.what();
    }
}

// Returns the command line's settings, followed by the user's edits. An edit replaces the whole
// list of lights, so it also drops the command line's settings for lights.
std::vector<std::string> Workbench::settings() const {
    std::vector<std::string> all = options_.settings;
    std::erase_if(all, [&](const std::string& setting) {
        return setting.starts_with("light.") && changes_.contains("light");
    });
    for (const auto& [key, value] : changes_) {
        all.push_back(fmt::format("{}={}", key, value));
    }
    return all;
}

void Workbench::changed(const std::string& key, const std::string& value, Change change) {
    changes_[key] = value;
    pending_ = std::max(pending_, change);
}

void Workbench::lightsChanged() {
    std::vector<std::string> tables;
    std::ranges::transform(scene().lights, std::back_inserter(tables), tableOf);
    changed("light", fmt::format("[{}]", fmt::join(tables, ", ")), Change::Frame);
}

const FrameSource& Workbench::upToDateSource() {
    LoadedScene* loaded = source_.loadedScene();
    if (pending_ == Change::Meshes) {
        loaded->geometry = {};  // This comes first, so that a big mesh is not held twice.
        loaded->geometry =
            raster::prepareGeometry(scene().objects, [](const std::string& /*saidAtLoad*/) {});
    } else if (pending_ == Change::Style) {
        raster::restyle(loaded->geometry, scene().objects);
    }
    pending_ = Change::None;
    return source_;
}

glm::dmat3 Workbench::eyeToWorld(const raster::CameraMove& move) const {
    const LoadedScene* loaded = source_.loadedScene();
    if (loaded == nullptr) {
        return glm::identity<glm::dmat3>();
    }
    return glm::inverse(
        glm::dmat3(raster::matricesOf(loaded->scene.camera, sphere(), size(), move).worldToEye));
}

std::string_view Workbench::toggleFlatNormals() {
    std::vector<raster::Object>& objects = scene().objects;
    const raster::Normals next = !objects.empty() && objects[0].normals == raster::Normals::Flat
                                     ? raster::Normals::Smooth
                                     : raster::Normals::Flat;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        objects[i].normals = next;
        changed(fmt::format("object.{}.normals", i),
                std::string(normalsNames[static_cast<int>(next)]), Change::Meshes);
    }
    return normalsNames[static_cast<int>(next)];
}

std::string_view Workbench::nextLightSpace() {
    const std::size_t next =
        (static_cast<int>(scene().lights[0].space) + 1) % lightSpaceNames.size();
    for (raster::Light& light : scene().lights) {
        light.space = static_cast<raster::LightSpace>(next);
    }
    lightsChanged();
    return lightSpaceNames[next];
}

void Workbench::fitCamera() {
    constexpr double azimuth = 30, elevation = 20;
    scene().camera = {};
    raster::lookFrom(azimuth, elevation, scene().camera);
    scene().camera = raster::tightCameraOf(scene(), upToDateSource().loadedScene()->geometry);
    changed("camera",
            fmt::format(R"({{azimuth = {}, elevation = {}, fit = "tight"}})", azimuth, elevation),
            Change::Frame);
}

std::string Workbench::asFile(const raster::Pose& pose, const std::filesystem::path& folder) {
    const raster::Scene& now = source_.sceneFor("saving a scene file").scene;
    // If the command line changed the lights, we save the whole list. A single [[light]] in the
    // file would replace all the lights that come with the scene's models.
    // A flat model that was given alone has a camera and a light that a scene file would not get.
    const bool isTurned = !now.camera.eye && now.camera.toEye != raster::Camera().toEye;
    if (isTurned || std::ranges::any_of(options_.settings, [](const std::string& setting) {
            return setting.starts_with("light.");
        })) {
        lightsChanged();
    }
    std::vector<std::string> all = settings(), removed;
    all.push_back(fmt::format("image.size={},{}", now.size.width, now.size.height));
    if (now.isAnimated()) {
        all.push_back(fmt::format("time={}", now.seconds + pose.seconds));
    }
    const bool isSpun = pose.spin != glm::dmat4(1);

    if (isSpun || isTurned || pose.camera.yawRadians != 0 || pose.camera.pitchRadians != 0 ||
        pose.camera.zoom != 1) {
        all.push_back("camera=" + cameraTableOf(now, sphere(), pose.camera));
    }
    for (std::size_t i = 0; isSpun && i < now.objects.size(); ++i) {
        all.push_back(fmt::format("object.{}.matrix={}", i,
                                  listOf(raster::rotationAbout(sphere().centre, pose.spin) *
                                         now.objects[i].modelToWorld)));
        removed = {"object.scale", "object.rotate", "object.translate"};
    }
    return raster::sceneFileOf(input_, all, removed, folder);
}

}  // namespace litness
