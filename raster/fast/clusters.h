// A mesh cut into clusters: runs of at most 64 triangles and 64 vertices. A cluster
// is shaded and set up without leaving the L1 cache, and can be culled whole. GPUs batch vertices
// in the same way. Runs keep the order of submission, and cost next to nothing to find.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "raster/fast/cluster_culling.h"
#include "raster/mesh.h"

namespace raster::fast {

inline constexpr int maxClusterVertices = 64;
inline constexpr int maxClusterTriangles = 64;

using TriangleSet = std::uint64_t;  // a bit for each triangle of a cluster

// A triangle's three indices among its cluster's vertices and then its own among the cluster's
// triangles, small enough for a lane.
using PackedCorners = std::int32_t;
inline constexpr int cornerBits = 8;

constexpr PackedCorners packCorners(int first, int second, int third, int triangle) {
    return first | second << cornerBits | third << 2 * cornerBits | triangle << 3 * cornerBits;
}
constexpr int cornerOf(PackedCorners corners, int corner) {
    return corners >> corner * cornerBits & 0xff;
}

// One float of every vertex in a cluster.
struct alignas(64) VertexRow {
    float lanes[maxClusterVertices];
};

struct alignas(64) Cluster {
    PackedCorners corners[maxClusterTriangles] = {};
    int firstTriangle = 0;  // in the mesh
    int vertexCount = 0;
    int triangleCount = 0;
};

class ClusteredMesh {
public:
    // Keeps the first `inputCount` of a vertex shader's inputs. Throws Error if the mesh is
    // invalid.
    ClusteredMesh(const Mesh& mesh, int inputCount, int threads);

    int inputCount() const { return inputCount_; }

    std::span<const Cluster> clusters() const { return clusters_; }
    std::span<const ClusterBounds> bounds() const { return bounds_; }

    // Which of a vertex shader's inputs the mesh has, in rising order; and a cluster's row for
    // each.
    std::span<const int> inputs() const { return inputs_; }
    const VertexRow* rowsOf(std::size_t cluster) const {
        return rows_.get() + cluster * inputs_.size();
    }

private:
    void fill(std::size_t cluster, const Mesh& mesh, std::span<const glm::uvec3> triangles);

    std::vector<Cluster> clusters_;
    std::vector<ClusterBounds> bounds_;  // apart, since for most clusters nothing else is read
    int inputCount_;
    std::vector<int> inputs_;
    std::unique_ptr<VertexRow[]> rows_;
};

}  // namespace raster::fast
