// Primitive assembly (OpenGL 3.3 core, 2.6.1). It cuts a sequence of indices into the separate
// points, lines or triangles that the rest of the pipeline draws.

#include <algorithm>
#include <span>

#include "raster/mesh.h"

namespace raster {
namespace {

using Run = std::span<const unsigned>;

// Every other triangle of a strip has its first two vertices swapped, so that all face one way.
void addStripTriangle(Mesh& mesh, bool isOdd, glm::uvec3 corners) {
    mesh.triangles.push_back(isOdd ? glm::uvec3(corners.y, corners.x, corners.z) : corners);
    mesh.firstCorners.push_back(isOdd ? 1 : 0);
}

// The even vertices form a strip, and the odd ones lie across its outer edges (table 2.4).
void addStripWithAdjacency(Mesh& mesh, Run run) {
    for (std::size_t i = 0; i + 5 < run.size(); i += 2) {
        const bool isOdd = i % 4 == 2;
        const unsigned behind = run[i == 0 ? 1 : i - 2], beside = run[i + 3],
                       ahead = run[i + 7 < run.size() ? i + 6 : i + 5];
        addStripTriangle(mesh, isOdd, {run[i], run[i + 2], run[i + 4]});
        mesh.neighbours.emplace_back(behind, isOdd ? beside : ahead, isOdd ? ahead : beside);
    }
}

// Adds the primitives of a run of indices that has no restart in it.
void addRun(Mesh& mesh, PrimitiveTopology topology, Run run) {
    // Calls `add` with each group of `size` indices, where one group starts `step` after the last.
    const auto forEachGroup = [&](std::size_t size, std::size_t step, auto add) {
        for (std::size_t first = 0; first + size <= run.size(); first += step) {
            add(run.subspan(first, size));
        }
    };
    switch (topology) {
        using enum PrimitiveTopology;
        case Points:
            mesh.points.insert(mesh.points.end(), run.begin(), run.end());
            return;
        case Lines:
        case LineStrip:
        case LineLoop:
            forEachGroup(2, topology == Lines ? 2 : 1,
                         [&](Run group) { mesh.lines.emplace_back(group[0], group[1]); });
            if (topology == LineLoop && run.size() >= 2) {
                mesh.lines.emplace_back(run.back(), run.front());
            }
            return;
        case Triangles:
            return forEachGroup(3, 3, [&](Run group) {
                mesh.triangles.emplace_back(group[0], group[1], group[2]);
            });
        case TriangleStrip:
            return forEachGroup(3, 1, [&](Run group) {
                addStripTriangle(mesh, (group.data() - run.data()) % 2 == 1,
                                 {group[0], group[1], group[2]});
            });
        case TriangleFan:
            return forEachGroup(3, 1, [&](Run group) {
                mesh.triangles.emplace_back(run.front(), group[1], group[2]);
                mesh.firstCorners.push_back(1);
            });
        case LinesAdjacency:
        case LineStripAdjacency:
            return forEachGroup(4, topology == LinesAdjacency ? 4 : 1, [&](Run group) {
                mesh.lines.emplace_back(group[1], group[2]);
                mesh.neighbours.emplace_back(group[0], group[3], group[3]);
            });
        case TrianglesAdjacency:
            return forEachGroup(6, 6, [&](Run group) {
                mesh.triangles.emplace_back(group[0], group[2], group[4]);
                mesh.neighbours.emplace_back(group[1], group[3], group[5]);
            });
        case TriangleStripAdjacency:
            return addStripWithAdjacency(mesh, run);
    }
}

// `explain` shows a vertex's position, so a mesh without positions borrows its first attribute.
void addPositions(Mesh& mesh, const IndexSequence& given) {
    std::size_t count = 0;
    for (const unsigned index : given.indices) {
        count = index != given.restartIndex ? std::max(count, std::size_t{index} + 1) : count;
    }
    for (const VertexAttribute& attribute : mesh.attributes) {
        attribute.validate(count);
    }
    mesh.positions.resize(count);
    for (std::size_t i = 0; !mesh.attributes.empty() && i < 3 * count; ++i) {
        const auto axis = static_cast<int>(i % 3);
        mesh.positions[i / 3][axis] = mesh.attributes.front().floatAt(i / 3, 0, axis);
    }
}

}  // namespace

void Mesh::assemble(IndexSequence given) {
    if (positions.empty()) {
        addPositions(*this, given);
    }
    triangles.clear();
    lines.clear();
    points.clear();
    neighbours.clear();
    firstCorners.clear();
    for (Run rest = given.indices; !rest.empty();) {
        const std::size_t length =
            std::ranges::find_if(rest,
                                 [&](unsigned index) { return index == given.restartIndex; }) -
            rest.begin();
        addRun(*this, given.topology, rest.first(length));
        rest = rest.subspan(std::min(length + 1, rest.size()));
    }
    sequence = std::move(given);
}

}  // namespace raster
