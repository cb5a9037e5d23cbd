// Fetches a mesh's vertices and indices, as a GPU's input assembler does, and validates them.

#include "raster/mesh.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>

#include "raster/error.h"

namespace raster {

Vertex Mesh::vertex(std::size_t index) const {
    Vertex result{.position = positions[index], .id = static_cast<int>(index)};
    if (!normals.empty()) {
        result.normal = normals[index];
    }
    if (!colors.empty()) {
        result.color = colors[index];
    }
    if (!texcoords.empty()) {
        result.texcoord = texcoords[index];
    }
    if (!tangents.empty()) {
        result.tangent = tangents[index];
    }
    if (!texcoords1.empty()) {
        result.texcoord1 = texcoords1[index];
    }
    return result;
}

glm::uvec3 Mesh::cornersOf(std::size_t index) const {
    if (!lines.empty()) {
        return {lines[index], lines[index].y};
    }
    return points.empty() ? triangles[index] : glm::uvec3(points[index]);
}

void Mesh::validate() const {
    const auto checkLength = [&](const char* name, std::size_t length) {
        if (length != 0 && length != positions.size()) {
            throw Error(
                fmt::format("the mesh has {} positions but {} {}; give one for each position",
                            positions.size(), length, name));
        }
    };
    checkLength("normals", normals.size());
    checkLength("colors", colors.size());
    checkLength("texcoords", texcoords.size());
    checkLength("tangents", tangents.size());
    checkLength("texcoords1", texcoords1.size());
    for (const VertexAttribute& attribute : attributes) {
        attribute.validate(positions.size());
    }
    for (const std::size_t length : {neighbours.size(), firstCorners.size()}) {
        if (length != 0 && length != primitiveCount()) {
            throw Error("the mesh's primitives were changed after assemble(); call it again");
        }
    }
    if (primitiveCount() > std::max({triangles.size(), lines.size(), points.size()})) {
        throw Error(
            "the mesh has more than one of triangles, lines and points; make a mesh of each");
    }

    for (std::size_t i = 0; i < primitiveCount(); ++i) {
        const glm::uvec3 corners =
            neighbours.empty() ? cornersOf(i) : glm::max(cornersOf(i), neighbours[i]);
        const unsigned highest = std::max({corners.x, corners.y, corners.z});
        if (highest >= positions.size()) {
            throw Error(fmt::format(
                "{} {} uses vertex {}, but the mesh has {} vertices; indices count from 0",
                nounOf(primitive()), i, highest, positions.size()));
        }
    }
}

}  // namespace raster
