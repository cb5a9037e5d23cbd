// The slow half of turning a Scene into a Frame, done once: winding, normals and bounds.
#pragma once

#include <glm/mat4x4.hpp>
#include <memory>
#include <vector>

#include "raster/scene/box.h"
#include "raster/scene/scene.h"
#include "raster/warn.h"

namespace raster {

// What will be one draw call.
struct Part {
    std::shared_ptr<const Mesh> mesh;
    glm::dmat4 meshToWorld;
    glm::dmat4 objectToWorld;  // what a light in model space turns with
    glm::vec4 tint;            // the object's colour times the instance's
    std::shared_ptr<const Material> material;
    std::shared_ptr<const UserShader> shader{};
    std::shared_ptr<const MaterialShader> materialShader{};

    Box box{};  // in the mesh's space
    bool isConvex = false;
    bool isHidden = false;  // and only its wireframe drawn

    // Where in the scene it comes from.
    struct Source {
        std::size_t object = 0, instance = 0, material = 0;
        std::size_t firstTriangle = 0;  // among its model's, in the order in which they were loaded
    } source{};

    bool isBackdrop() const;
    double area() const;
};

struct Geometry {
    std::vector<Part> parts;
    std::vector<Part> overlays;        // wireframes and normals, which count for nothing below
    glm::dvec3 lowest{0}, highest{0};  // in world space
    BoundingSphere sphere;
    std::size_t flippedTriangles = 0;

    std::size_t triangleCount() const;
    double area() const;
};

Geometry prepareGeometry(const std::vector<Object>& objects, const Warn& warn);

// Takes the objects' colours, materials and uniforms anew. Their meshes stay as they were prepared.
void restyle(Geometry& geometry, const std::vector<Object>& objects);

}  // namespace raster
