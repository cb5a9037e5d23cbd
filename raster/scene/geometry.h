// Prepares a scene's meshes for drawing: winding, normals and bounds. This is the slow half of
// turning a Scene into a Frame, and is done only once. build_frame.h is the quick half.
#pragma once

#include <glm/mat4x4.hpp>
#include <memory>
#include <vector>

#include "raster/scene/box.h"
#include "raster/scene/scene.h"
#include "raster/warn.h"

namespace raster {

// One mesh with one material and one transform. Each part becomes one draw call.
struct Part {
    std::shared_ptr<const Mesh> mesh;
    glm::dmat4 meshToWorld;
    glm::dmat4 objectToWorld;  // Lights in model space are transformed by this.
    glm::vec4 tint;            // the object's colour times the instance's
    std::shared_ptr<const Material> material;
    std::shared_ptr<const UserShader> shader{};
    std::shared_ptr<const MaterialShader> materialShader{};
    std::shared_ptr<const Presets> uniforms{};  // the instance's own
    Instances copies{};

    // If the mesh can bend, these say how, and how it is bent now.
    std::shared_ptr<const DeformableMesh> deformable{};
    std::shared_ptr<const MeshPose> pose{};
    bool isMirroredBySkin = false;

    Box box{};  // in the mesh's space
    bool isConvex = false;
    bool isHidden = false;  // true if only its wireframe is drawn

    // The indices of the object, instance and material that this part comes from.
    struct Source {
        std::size_t object = 0, instance = 0, material = 0;
        std::size_t firstTriangle = 0;  // counted through the whole model, in the order of loading
        std::size_t placement = 0;
    } source{};

    bool isFullScreen() const;
    double area() const;
};

struct Geometry {
    std::vector<Part> parts;
    std::vector<Part> overlays;        // wireframes and normals; not in the bounds or the counts
    glm::dvec3 lowest{0}, highest{0};  // in world space
    BoundingSphere sphere;
    std::size_t flippedTriangles = 0;

    std::size_t triangleCount() const;
    double area() const;
};

// Models are in their rest poses. posed_scene.h moves them from there.
Geometry prepareGeometry(const std::vector<Object>& objects, const Warn& warn);

// Sets the bounds and the bounding sphere from the parts' vertices.
void measureBounds(Geometry& geometry);

// Updates the parts from the objects' current colours, materials and uniforms, without preparing
// their meshes again.
void restyle(Geometry& geometry, const std::vector<Object>& objects);

}  // namespace raster
