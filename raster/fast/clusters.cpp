// Finds where each cluster starts, and copies its vertices into rows that a vertex shader can read.

#include "raster/fast/clusters.h"

#include <algorithm>
#include <array>
#include <bit>

#include "raster/stages/vertex_fetch.h"

namespace raster::fast {
namespace {

// Gives a mesh's vertices their indices within a cluster, in the order in which the cluster first
// uses them.
class VertexNumbering {
public:
    VertexNumbering() { slots_.fill(emptySlot); }

    std::uint8_t numberOf(unsigned meshVertex) {
        // This is a hash table with linear probing, about a quarter full at most. The multiplier is
        // 2³² divided by the golden ratio (Fibonacci hashing).
        auto slot = static_cast<std::uint8_t>(meshVertex * 0x9e3779b9U >> 24);
        while (slots_[slot] != emptySlot && meshVertices_[slots_[slot]] != meshVertex) {
            ++slot;
        }
        if (slots_[slot] == emptySlot) {
            slots_[slot] = count_;
            meshVertices_[count_++] = meshVertex;
        }
        return slots_[slot];
    }

    int count() const { return count_; }
    unsigned meshVertex(int number) const { return meshVertices_[number]; }

private:
    static constexpr std::uint8_t emptySlot = 255;

    std::array<std::uint8_t, 256> slots_;
    // There is room for the vertices of the first triangle that does not fit.
    std::array<unsigned, maxClusterVertices + 3> meshVertices_;
    std::uint8_t count_ = 0;
};

// Returns how many of the leading triangles fit in one cluster.
std::size_t runLength(std::span<const glm::uvec3> triangles) {
    VertexNumbering vertices;
    const std::size_t most = std::min<std::size_t>(triangles.size(), maxClusterTriangles);
    for (std::size_t i = 0; i < most; ++i) {
        for (int corner = 0; corner < 3; ++corner) {
            vertices.numberOf(triangles[i][corner]);
        }
        if (vertices.count() > maxClusterVertices) {
            return i;
        }
    }
    return most;
}

// Returns the first triangle of each cluster, followed by the total number of triangles.
std::vector<std::size_t> findRuns(std::span<const glm::uvec3> triangles, int threads) {
    // Each segment starts a new cluster, so that threads can work on the segments independently.
    constexpr std::size_t segmentLength = 8192;
    std::vector<std::uint8_t> lengthFrom(triangles.size());
#pragma omp parallel for num_threads(threads) if (triangles.size() > segmentLength)
    for (std::size_t segment = 0; segment < triangles.size(); segment += segmentLength) {
        const std::size_t end = std::min(segment + segmentLength, triangles.size());
        for (std::size_t first = segment; first < end; first += lengthFrom[first]) {
            lengthFrom[first] = runLength(triangles.subspan(first, end - first));
        }
    }
    std::vector<std::size_t> starts{0};
    while (starts.back() < triangles.size()) {
        starts.push_back(starts.back() + lengthFrom[starts.back()]);
    }
    return starts;
}

std::vector<int> inputsOf(const Mesh& mesh, int inputCount) {
    std::vector<int> inputs;
    const auto add = [&](const auto& attribute, int firstInput) {
        for (int i = 0; !attribute.empty() && i < attribute[0].length(); ++i) {
            inputs.push_back(firstInput + i);
        }
    };
    add(mesh.positions, detail::positionInput);
    add(mesh.normals, detail::normalInput);
    add(mesh.colors, detail::colorInput);
    add(mesh.texcoords, detail::texcoordInput);
    add(mesh.tangents, detail::tangentInput);
    inputs.push_back(detail::idInput);
    add(mesh.texcoords1, detail::texcoord1Input);
    std::erase_if(inputs, [&](int input) { return input >= inputCount; });
    return inputs;
}

}  // namespace

ClusteredMesh::ClusteredMesh(const Mesh& mesh, int inputCount, int threads)
    : inputCount_(inputCount) {
    mesh.validate();
    standardRows_.fill(-1);
    for (const int input : inputsOf(mesh, inputCount)) {
        standardRows_[input] = rowCount_++;
    }
    for (const VertexAttribute& attribute : mesh.attributes) {
        attributeRows_.push_back({rowCount_, attribute.columns, attribute.components});
        rowCount_ += attribute.columns * attribute.components * (attribute.holdsIntegers() ? 2 : 1);
    }
    std::vector<glm::uvec3> others(mesh.primitiveCount() - mesh.triangles.size());
    for (std::size_t i = 0; i < others.size(); ++i) {
        others[i] = mesh.cornersOf(i);
    }
    const std::span<const glm::uvec3> triangles = others.empty() ? mesh.triangles : others;
    const std::vector<std::size_t> starts = findRuns(triangles, threads);
    clusters_.resize(starts.size() - 1);
    bounds_.resize(clusters_.size());
    rows_ = std::make_unique_for_overwrite<VertexRow[]>(clusters_.size() * rowCount_);
#pragma omp parallel for num_threads(threads) if (clusters_.size() > 16)
    for (std::size_t i = 0; i < clusters_.size(); ++i) {
        clusters_[i].firstTriangle = static_cast<int>(starts[i]);
        fill(i, mesh, triangles.subspan(starts[i], starts[i + 1] - starts[i]));
    }
}

int ClusteredMesh::rowOf(std::size_t attribute, const detail::VertexInput& input) const {
    const auto [first, columns, components] = attributeRows_[attribute];
    return input.column < columns && input.component < components
               ? first + ((input.isInteger ? columns : 0) + input.column) * components +
                     input.component
               : -1;
}

void ClusteredMesh::fill(std::size_t cluster, const Mesh& mesh,
                         std::span<const glm::uvec3> triangles) {
    Cluster& filled = clusters_[cluster];
    VertexNumbering vertices;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const int first = vertices.numberOf(triangles[i].x);
        const int second = vertices.numberOf(triangles[i].y);
        filled.corners[i] =
            packCorners(first, second, vertices.numberOf(triangles[i].z), static_cast<int>(i));
    }

    filled.vertexCount = vertices.count();
    filled.triangleCount = static_cast<int>(triangles.size());
    bounds_[cluster] = boundsOf(mesh.positions, triangles);

    for (int lane = 0; lane < maxClusterVertices; ++lane) {
        const unsigned index = vertices.meshVertex(lane < vertices.count() ? lane : 0);
        VertexRow* row = rows_.get() + cluster * rowCount_;
        const auto floats =
            std::bit_cast<std::array<float, detail::vertexInputCount>>(mesh.vertex(index));
        for (int input = 0; input < inputCount_; ++input) {
            if (standardRows_[input] >= 0) {
                (row++)->lanes[lane] = floats[input];
            }
        }
        for (const VertexAttribute& attribute : mesh.attributes) {
            const int scalars = attribute.columns * attribute.components;
            for (int i = 0; i < scalars * (attribute.holdsIntegers() ? 2 : 1); ++i) {
                (row++)->lanes[lane] = fetchFrom(attribute,
                                                 {{},
                                                  i % scalars / attribute.components,
                                                  i % attribute.components,
                                                  i >= scalars},
                                                 index);
            }
        }
    }
}

}  // namespace raster::fast
