// Walks the tree of nodes that places a file's meshes, lights and cameras (3.5).
#pragma once

#include <span>
#include <vector>

#include "raster/io/model/gltf/file.h"
#include "raster/scene/rig.h"

namespace raster::gltf {

struct PlacedNode {
    const Json* node;
    glm::dmat4 toModel;
    Rig::Branch branch;  // Its parent is counted in the list that nodesOf() returns.
};

// Returns the nodes of the default scene. Each comes before its children.
std::vector<PlacedNode> nodesOf(const File& file);

// Returns a transform for each copy of the node's mesh, in the node's own space. There is one copy,
// unless the node uses EXT_mesh_gpu_instancing.
std::vector<glm::dmat4> instancesOf(File& file, const PlacedNode& placed);

// Returns the file's nodes and skins. Its first branches are those of `placed`, in the same order.
Rig rigOf(File& file, std::span<const PlacedNode> placed);

}  // namespace raster::gltf
