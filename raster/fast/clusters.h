// Cuts a mesh into clusters, also known as meshlets: runs of at most 64 consecutive triangles that
// use at most 64 vertices. A cluster is shaded and assembled without leaving the L1 cache, and can
// be culled as a whole. GPUs batch vertices in the same way. Consecutive runs keep the order of
// submission, and are very cheap to find.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "raster/fast/cluster_culling.h"
#include "raster/program.h"

namespace raster::fast {

inline constexpr int maxClusterVertices = 64;
inline constexpr int maxClusterTriangles = 64;

using TriangleSet = std::uint64_t;  // a bit for each triangle of a cluster

// One triangle in four bytes, so that it fits in a lane. The first three are the indices of its
// vertices within the cluster, and the fourth is its own index within the cluster.
using PackedCorners = std::int32_t;
inline constexpr int cornerBits = 8;

constexpr PackedCorners packCorners(int first, int second, int third, int triangle) {
    return first | second << cornerBits | third << 2 * cornerBits | triangle << 3 * cornerBits;
}
constexpr int cornerOf(PackedCorners corners, int corner) {
    return corners >> corner * cornerBits & 0xff;
}

// One row of a packet: the same float of every vertex in a cluster.
struct alignas(64) VertexRow {
    float lanes[maxClusterVertices];
};

struct alignas(64) Cluster {
    PackedCorners corners[maxClusterTriangles] = {};
    int firstTriangle = 0;  // an index into the mesh's triangles
    int vertexCount = 0;
    int triangleCount = 0;
};

class ClusteredMesh {
public:
    // Stores the mesh's own attributes, but only the first `inputCount` floats of a Vertex. Throws
    // Error if the mesh is invalid.
    ClusteredMesh(const Mesh& mesh, int inputCount, int threads);

    int inputCount() const { return inputCount_; }

    std::span<const Cluster> clusters() const { return clusters_; }
    std::span<const ClusterBounds> bounds() const { return bounds_; }

    // rowsOf() returns a cluster's rows. The other two say which of those holds a float of a
    // Vertex, or a scalar of one of the mesh's own attributes. They return -1 if the mesh lacks it.
    const VertexRow* rowsOf(std::size_t cluster) const { return rows_.get() + cluster * rowCount_; }
    int rowOf(int standardRow) const { return standardRows_[standardRow]; }
    int rowOf(std::size_t attribute, const detail::VertexInput& input) const;

private:
    void fill(std::size_t cluster, const Mesh& mesh, std::span<const glm::uvec3> triangles);

    std::vector<Cluster> clusters_;
    // The bounds are stored apart from the clusters, because nothing else is read of a culled
    // cluster.
    std::vector<ClusterBounds> bounds_;
    int inputCount_;
    std::array<int, detail::vertexInputCount> standardRows_;
    // An attribute of integers has two sets of rows: one as floats, and then one as they are.
    struct AttributeRows {
        int first, columns, components;
    };
    std::vector<AttributeRows> attributeRows_;
    int rowCount_ = 0;
    std::unique_ptr<VertexRow[]> rows_;
};

}  // namespace raster::fast
