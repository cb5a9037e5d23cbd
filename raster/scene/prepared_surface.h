// Makes one surface of a model ready to draw. It checks the winding, computes the normals and
// tangents that are missing, and splits the surface into one mesh for each material.
#pragma once

#include <map>
#include <tuple>

#include "raster/scene/box.h"
#include "raster/scene/scene.h"
#include "raster/warn.h"

namespace raster {

struct PreparedSurface {
    std::vector<std::shared_ptr<const Mesh>> runs;
    std::vector<Box> boxes;  // the bounding box of each run
    glm::dmat4 meshToSurface{1};
    std::size_t flippedTriangles = 0;
    std::shared_ptr<const DeformableMesh> deformable{};  // A surface that can bend has one run.
};

// What an object's shader or materials require of a mesh.
struct Demands {
    bool normals = true, tangents = false, tangentsOfSecondSet = false;
    // A rig or a user's shader computes with the positions, so the mesh must not be moved to the
    // origin.
    bool ownPositions = false;

    Demands(const Surface& surface, const Object& object);
    auto operator<=>(const Demands&) const = default;
};

// A cache of prepared surfaces. Objects that treat a surface alike get the same meshes, and so also
// share whatever the renderers cache for each mesh.
class PreparedSurfaces {
public:
    explicit PreparedSurfaces(const Warn& warn) : warn_(warn) {}

    const PreparedSurface& get(const Surface& surface, const Object& object);

private:
    const Warn& warn_;
    std::map<std::tuple<const Mesh*, Normals, double, bool, Demands>, PreparedSurface> prepared_;
};

}  // namespace raster
