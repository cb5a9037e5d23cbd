// Which triangles touch. Vertices count as one when their positions are equal, whatever their
// indices: STL files share no vertices, and a texture seam splits them.
//
// Corner 3t + i is corner i of triangle t. It also names the edge from there to the next corner.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "raster/mesh.h"

namespace raster {

using Corner = std::uint32_t;

constexpr Corner nextCorner(Corner corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

inline unsigned vertexAt(const Mesh& mesh, Corner corner) {
    return mesh.triangles[corner / 3][static_cast<int>(corner % 3)];
}

class Topology {
public:
    // Keeps a reference to the mesh.
    explicit Topology(const Mesh& mesh);

    // A number for each distinct position.
    unsigned pointAt(Corner corner) const { return pointOfVertex_[vertexAt(mesh_, corner)]; }
    std::size_t pointCount() const { return pointCount_; }

    // Calls `visit` with the corners that name each edge: two inside a surface, one on its
    // border. Triangles with two corners at one point are left out.
    void forEachEdge(const std::function<void(std::span<const Corner>)>& visit) const;

private:
    const Mesh& mesh_;
    std::vector<unsigned> pointOfVertex_;
    std::size_t pointCount_;
};

}  // namespace raster
