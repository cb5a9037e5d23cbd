// The slow half of turning a Scene into a Frame, done once: winding, normals and bounds.
#pragma once

#include <glm/mat4x4.hpp>
#include <memory>
#include <vector>

#include "raster/scene/scene.h"
#include "raster/warn.h"

namespace raster {

// What will be one draw call.
struct Part {
    std::shared_ptr<const Mesh> mesh;
    glm::dmat4 meshToWorld;
    glm::dmat4 objectToWorld;  // what a light in model space turns with
    glm::vec3 color;
    Cull cull;
    std::shared_ptr<const UserShader> shader;
};

struct Geometry {
    std::vector<Part> parts;
    glm::dvec3 lowest{0}, highest{0};  // in world space
    BoundingSphere sphere;
    std::size_t flippedTriangles = 0;

    std::size_t triangleCount() const;
    double area() const;
};

Geometry prepareGeometry(const std::vector<Object>& objects, const Warn& warn);

}  // namespace raster
