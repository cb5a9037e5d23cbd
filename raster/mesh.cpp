#include "raster/mesh.h"

#include <fmt/core.h>

#include <algorithm>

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
    return result;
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

    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const unsigned highest = std::max({triangles[i].x, triangles[i].y, triangles[i].z});
        if (highest >= positions.size()) {
            throw Error(fmt::format(
                "triangle {} uses vertex {}, but the mesh has {} vertices; indices count from 0", i,
                highest, positions.size()));
        }
    }
}

}  // namespace raster
