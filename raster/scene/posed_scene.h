// Moves a scene to one moment of its models' animations: their parts, and the lights and the camera
// that are fixed to them.
#pragma once

#include <optional>
#include <span>

#include "raster/scene/geometry.h"

namespace raster {

// Gives an object's parts their matrices, boxes and mesh poses.
void setPose(std::span<Part> parts, const Object& object, const RigPose& pose);

// Returns the part with its mesh already bent, so that no vertex shader need bend it.
Part withMeshBent(Part part);

class PosedScene {
public:
    // A part is normally bent by its vertex shader, unless that is a user's own which cannot do it.
    // Code that reads the vertices themselves needs all the meshes bent.
    enum class Bend { WhereShadersCannot, All };

    // `seconds` is added to the scene's own time. This keeps references to the scene and the
    // geometry, and copies them only if they move.
    PosedScene(const Scene& scene, const Geometry& geometry, double seconds, Bend bend);

    const Scene& restingScene() const { return scene_; }
    const Scene& scene() const { return movedScene_ ? *movedScene_ : scene_; }
    const Geometry& geometry() const { return movedGeometry_ ? *movedGeometry_ : geometry_; }

private:
    void moveParts(std::size_t object, const RigPose& pose, Bend bend);
    void moveLightsAndCamera(std::size_t index, const RigPose& pose);

    const Scene& scene_;
    const Geometry& geometry_;
    std::optional<Scene> movedScene_;
    std::optional<Geometry> movedGeometry_;
};

}  // namespace raster
