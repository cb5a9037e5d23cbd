// A model is the meshes and materials that come from a model file, a built-in shape or a list of
// positions in a scene file.
#pragma once

#include <glm/mat4x4.hpp>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "raster/scene/camera.h"
#include "raster/scene/deformable_mesh.h"
#include "raster/scene/light.h"
#include "raster/scene/material.h"

namespace raster {

// One mesh, whose triangles form consecutive runs with a material each. The runs are kept in one
// mesh so that normals and winding can be worked out across the seams between them.
struct Surface {
    struct Run {
        std::size_t triangleCount;  // Lines and points make a single run.
        std::size_t material;
    };
    std::shared_ptr<const Mesh> mesh;
    std::vector<Run> runs;

    // The smoothing group of each triangle, if an OBJ file gives them. See withNormals().
    std::vector<unsigned> smoothingGroups{};
    bool isFlatByDefault = false;  // glTF asks for flat normals where a mesh has none.

    std::shared_ptr<const Deformation> deformation{};  // null unless it can bend
};

struct Model {
    // One use of a surface. The nodes of a model file may place the same surface many times.
    struct Placement {
        std::size_t surface = 0;
        glm::dmat4 surfaceToModel{1};  // in the rest pose

        // If the model has a rig, the surface moves with one of its branches, or with a skin.
        std::size_t branch = 0;
        glm::dmat4 surfaceToBranch{1};
        std::optional<std::size_t> skin{};
    };

    std::string name;  // for messages
    std::vector<Material> materials;
    std::vector<Surface> surfaces;
    std::vector<Placement> placements;
    bool isBuiltIn = false;  // Built-in shapes are known to be wound consistently and outward.
    bool isConvex = false;   // false if it is not known

    // The lights and cameras that a glTF file contains, in model space.
    std::vector<Light> lights{};
    std::vector<Camera> cameras{};

    std::optional<Rig> rig{};             // Only a model that can move or bend has one.
    std::vector<std::string> variants{};  // the names of its other sets of materials

    static Model ofMesh(std::string name, Mesh mesh, Cull cull) {
        const Surface::Run all{mesh.triangles.size(), 0};
        return {.name = std::move(name),
                .materials = {{.cull = cull}},
                .surfaces = {{std::make_shared<const Mesh>(std::move(mesh)), {all}}},
                .placements = {{}}};
    }
};

}  // namespace raster
