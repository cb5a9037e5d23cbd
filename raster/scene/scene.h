// A scene as its user describes it. geometry.h and build_frame.h turn it into a Frame.
#pragma once

#include <functional>
#include <glm/mat4x4.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "raster/scene/camera.h"
#include "raster/scene/inset.h"
#include "raster/scene/keyboard.h"
#include "raster/scene/mistakes.h"
#include "raster/scene/model.h"
#include "raster/scene/normals.h"

namespace raster {

class Environment;
class Feedback;
class GlslShader;
class MaterialShader;
class UserShader;

// Shaders count frames at this rate, and feedback advances at it.
inline constexpr int framesPerSecond = 60;

// Each of these functions sets one uniform to the value that the user gave.
using Presets = std::vector<std::function<void(GlslShader&)>>;

struct Instance {
    glm::dmat4 instanceToModel{1};
    glm::vec4 color{1};
    std::shared_ptr<const Presets> uniforms{};
    Instances copies{};  // Its one draw may hold many copies, which the vertex shader places.
};

// Which lines are drawn to show how a mesh is made. overlays.h builds them.
struct Overlays {
    enum class Wireframe { None, Over, Only };
    enum class NormalsOf { None, Faces, Vertices };

    Wireframe wireframe = Wireframe::None;
    glm::vec3 wireColor{1};
    NormalsOf normals = NormalsOf::None;
    std::optional<double> normalLength;  // in world space; fitted to the mesh, unless given
};

struct Object {
    std::shared_ptr<const Model> model;
    glm::dmat4 modelToWorld{1};
    glm::vec4 color{1};
    std::vector<Instance> instances{Instance{}};
    Normals normals = Normals::Auto;
    double creaseDegrees = 40;
    bool fixWinding = false;
    // The model's materials, changed by the keys that the scene gives for this object.
    std::vector<Material> materials = model ? model->materials : std::vector<Material>();
    Overlays overlays{};

    // If either of these is set, it replaces the shading of all the object's materials.
    std::shared_ptr<const UserShader> shader{};
    std::shared_ptr<const MaterialShader> materialShader{};

    // The animation of the model's rig that the time plays. With none, it keeps its rest pose.
    std::optional<std::size_t> animation{};
    bool isAnimationChosen = false;  // by the scene, and not by default
};

struct Scene {
    Size size{1280, 720};
    glm::vec4 background{0, 0, 0, 1};
    double seconds = 0;  // the time that shaders are given
    Camera camera;
    std::vector<Light> lights{Light{}};
    std::vector<Object> objects;

    int samples = 1;
    bool srgb = false;
    bool isToneMapped = false;

    // If this is null, a material that needs an environment uses Environment::studio().
    std::shared_ptr<const Environment> environment;
    float environmentIntensity = 1;
    bool showsEnvironment = false;  // whether it is drawn as the background

    InsetStorage storage;

    // Only the main scene has these, and they serve its insets too. Each inset comes after those
    // that it reads. The two pointers are null unless a shader reads a previous frame or the
    // keyboard.
    std::vector<Inset> insets;
    std::vector<InsetRead> insetReads;
    std::shared_ptr<Feedback> feedback;
    std::shared_ptr<const Texture> keyboardStandIn;
    KeySet keysDown;  // These are held from frame 0 on.

    Mistakes mistakes;
    // These hold a message for each thing that the loaders left out, here or in an inset.
    std::vector<std::string> missingTextures, notDrawn;

    // Returns whether a model plays an animation, or any shader reads the time, the frame number or
    // a previous frame.
    bool isAnimated() const;

    // Returns whether a film of the scene turns it round unless asked otherwise. It does if there
    // would be no other motion, apart from an animation that merely came with a model.
    bool isFilmedOnTurntable() const;

    // Returns whether moving the mouse changes the picture even while no button is down.
    bool followsPointer() const;
};

inline Scene withoutMistakes(Scene scene) {
    scene.mistakes = {};
    return scene;
}

}  // namespace raster
