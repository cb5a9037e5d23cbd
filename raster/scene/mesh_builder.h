#pragma once

#include <vector>

#include "raster/mesh.h"

namespace raster {

// Copies one vertex. The two meshes may be the same.
void appendAllButNormal(const Mesh& from, unsigned vertex, Mesh& to);

// Builds meshes from the vertices of another, giving each corner a normal of its own. Corners that
// agree share a vertex.
class MeshBuilder {
public:
    explicit MeshBuilder(const Mesh& source)
        : source_(source), newestCopy_(source.positions.size(), none) {}

    // Growing by doubling would hold a large mesh nearly three times over.
    void reserve(std::size_t vertices, std::size_t triangles);

    // Every three make a triangle.
    void addCorner(unsigned sourceVertex, glm::vec3 normal);

    // The mesh so far. The builder is then ready for the next.
    Mesh take();

private:
    static constexpr unsigned none = ~0U;

    unsigned copyOf(unsigned sourceVertex, glm::vec3 normal);

    struct Copy {
        unsigned sourceVertex, olderCopy;
    };
    const Mesh& source_;
    Mesh built_;
    int nextCorner_ = 0;
    std::vector<unsigned> newestCopy_;  // for each source vertex
    std::vector<Copy> copies_;          // for each built vertex
};

}  // namespace raster
