// Makes one surface of a model fit to draw: checks its winding, gives it the normals and tangents
// that it lacks, and cuts it into a mesh for each material.
#pragma once

#include <map>
#include <tuple>

#include "raster/scene/box.h"
#include "raster/scene/scene.h"
#include "raster/warn.h"

namespace raster {

struct PreparedSurface {
    std::vector<std::shared_ptr<const Mesh>> runs;
    std::vector<Box> boxes;  // of each run
    glm::dmat4 meshToSurface{1};
    std::size_t flippedTriangles = 0;
};

// What an object's shader or materials ask of a mesh.
struct Demands {
    bool normals = true, tangents = false, tangentsOfSecondSet = false;
    bool ownPositions = false;  // A user's shader may compute with them, so they must not be moved.

    Demands(const Surface& surface, const Object& object);
    auto operator<=>(const Demands&) const = default;
};

// Objects that treat a surface alike share the result, and so do the renderers' caches.
class PreparedSurfaces {
public:
    explicit PreparedSurfaces(const Warn& warn) : warn_(warn) {}

    const PreparedSurface& get(const Surface& surface, const Object& object);

private:
    const Warn& warn_;
    std::map<std::tuple<const Mesh*, Normals, double, bool, Demands>, PreparedSurface> prepared_;
};

}  // namespace raster
