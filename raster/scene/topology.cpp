#include "raster/scene/topology.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace raster {

Topology::Topology(const Mesh& mesh) : mesh_(mesh), pointOfVertex_(mesh.positions.size()) {
    // meshoptimizer compares bytes. Adding zero turns -0 into 0.
    std::vector<glm::vec3> positions = mesh.positions;
    for (glm::vec3& position : positions) {
        position += 0.0f;
    }
    pointCount_ =
        meshopt_generateVertexRemap(pointOfVertex_.data(), nullptr, positions.size(),
                                    positions.data(), positions.size(), sizeof(glm::vec3));
}

void Topology::forEachEdge(const std::function<void(std::span<const Corner>)>& visit) const {
    const auto lowEnd = [&](Corner c) { return std::min(pointAt(c), pointAt(nextCorner(c))); };
    const auto highEnd = [&](Corner c) { return std::max(pointAt(c), pointAt(nextCorner(c))); };
    const auto forEachCorner = [&](auto action) {
        for (Corner first = 0; first < 3 * mesh_.triangles.size(); first += 3) {
            const unsigned a = pointAt(first), b = pointAt(first + 1), c = pointAt(first + 2);
            for (Corner i = 0; i < 3 && a != b && b != c && c != a; ++i) {
                action(first + i);
            }
        }
    };

    // A counting sort by the low end leaves only a few corners to sort at each point.
    std::vector<Corner> cursor(pointCount_ + 1);
    forEachCorner([&](Corner corner) { ++cursor[lowEnd(corner) + 1]; });
    std::partial_sum(cursor.begin(), cursor.end(), cursor.begin());
    std::vector<Corner> corners(cursor.back());
    forEachCorner([&](Corner corner) { corners[cursor[lowEnd(corner)]++] = corner; });

    auto edge = corners.begin();
    for (std::size_t point = 0; point < pointCount_; ++point) {
        const auto pointEnd = corners.begin() + cursor[point];
        std::ranges::sort(edge, pointEnd, {}, [&](Corner c) { return std::pair(highEnd(c), c); });
        while (edge != pointEnd) {
            const auto edgeEnd = std::find_if(
                edge, pointEnd, [&](Corner c) { return highEnd(c) != highEnd(*edge); });
            visit({edge, edgeEnd});
            edge = edgeEnd;
        }
    }
}

}  // namespace raster
