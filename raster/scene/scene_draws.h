// Makes the draws of one scene in their order, with the passes for its shadows and its glass.
#pragma once

#include <vector>

#include "raster/scene/build_frame.h"

namespace raster {

// One scene as it is to be drawn in one frame. What these members refer to must outlive it.
struct SceneView {
    const Scene& scene;
    const Geometry& geometry;
    const Pose& pose;
    Size size;
    const RealTextures& textures;
};

// Returns the draws, and appends the passes that must come before them.
std::vector<DrawCall> drawsOf(const SceneView& resting, std::vector<Pass>& passes);

// Returns the part that each of those draws shows, or null for a draw that shows the environment
// or maps the tones. The scene and the geometry must be those of a PosedScene.
std::vector<const Part*> partsInOrder(const SceneView& view);

}  // namespace raster
