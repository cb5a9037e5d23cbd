// A mesh cut into clusters: runs of consecutive triangles that use at most 64 vertices. A cluster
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
inline constexpr int maxClusterTriangles = 128;

// One float of every vertex in a cluster.
struct alignas(64) VertexRow {
    float lanes[maxClusterVertices];
};

struct Cluster {
    ClusterBounds bounds;
    int firstTriangle = 0;  // in the mesh
    int vertexCount = 0;
    int triangleCount = 0;
    std::uint8_t corners[maxClusterTriangles][3] = {};  // indices among the cluster's vertices
};

class ClusteredMesh {
public:
    // Keeps the first `inputCount` of a vertex shader's inputs. Throws Error if the mesh is
    // invalid.
    ClusteredMesh(const Mesh& mesh, int inputCount, int threads);

    int inputCount() const { return inputCount_; }

    std::span<const Cluster> clusters() const { return clusters_; }

    // Which of a vertex shader's inputs the mesh has, in rising order; and a cluster's row for
    // each.
    std::span<const int> inputs() const { return inputs_; }
    const VertexRow* rowsOf(std::size_t cluster) const {
        return rows_.get() + cluster * inputs_.size();
    }

private:
    void fill(std::size_t cluster, const Mesh& mesh, std::span<const glm::uvec3> triangles);

    std::vector<Cluster> clusters_;
    int inputCount_;
    std::vector<int> inputs_;
    std::unique_ptr<VertexRow[]> rows_;
};

}  // namespace raster::fast
