// A scene as its user describes it. geometry.h and build_frame.h turn it into a Frame.
#pragma once

#include <glm/mat4x4.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "raster/scene/camera.h"
#include "raster/scene/model.h"
#include "raster/scene/normals.h"

namespace raster {

class UserShader;

// What a light's direction is fixed to.
enum class LightSpace { World, Model, View };

struct Light {
    glm::dvec3 toLight{1, 1, 1};  // of any length but zero
    glm::vec3 color{1};
    LightSpace space = LightSpace::World;
};

struct Instance {
    glm::dmat4 instanceToModel{1};
    glm::vec3 color{1};
};

struct Object {
    std::shared_ptr<const Model> model;
    glm::dmat4 modelToWorld{1};
    glm::vec3 color{1};
    std::vector<Instance> instances{Instance{}};
    Normals normals = Normals::Auto;
    double creaseDegrees = 40;
    bool fixWinding = false;
    std::optional<Cull> cull;                  // as each material says, unless given
    std::shared_ptr<const UserShader> shader;  // Lambert, unless given
};

struct Scene {
    Size size{1280, 720};
    glm::vec4 background{0, 0, 0, 1};
    double seconds = 0;  // the time that shaders are given
    Camera camera;
    std::vector<Light> lights{Light{}};
    std::vector<Object> objects;
};

}  // namespace raster
