#include "raster/scene/mesh_builder.h"

#include <utility>

namespace raster {

void appendAllButNormal(const Mesh& from, unsigned vertex, Mesh& to) {
    const auto append = [&](auto attribute) {
        if (!(from.*attribute).empty()) {
            (to.*attribute).push_back((from.*attribute)[vertex]);
        }
    };
    append(&Mesh::positions);
    append(&Mesh::colors);
    append(&Mesh::texcoords);
    append(&Mesh::texcoords1);
    append(&Mesh::tangents);
    append(&Mesh::fileVertices);
}

void MeshBuilder::reserve(std::size_t vertices, std::size_t triangles) {
    copies_.reserve(vertices);
    built_.triangles.reserve(triangles);
    built_.positions.reserve(vertices);
    built_.normals.reserve(vertices);
    built_.colors.reserve(source_.colors.empty() ? 0 : vertices);
    built_.texcoords.reserve(source_.texcoords.empty() ? 0 : vertices);
}

void MeshBuilder::addCorner(unsigned sourceVertex, glm::vec3 normal) {
    if (nextCorner_ == 0) {
        built_.triangles.emplace_back();
    }
    built_.triangles.back()[nextCorner_] = copyOf(sourceVertex, normal);
    nextCorner_ = (nextCorner_ + 1) % 3;
}

unsigned MeshBuilder::copyOf(unsigned sourceVertex, glm::vec3 normal) {
    // The tip of a cone can have a copy for each of a million faces, so only the newest few copies
    // are searched. A miss costs no more than a duplicate vertex.
    constexpr int mostTries = 8;
    unsigned copy = newestCopy_[sourceVertex];
    for (int tries = 0; copy != none && tries < mostTries; ++tries) {
        if (built_.normals[copy] == normal) {
            return copy;
        }
        copy = copies_[copy].olderCopy;
    }

    copies_.push_back({sourceVertex, newestCopy_[sourceVertex]});
    newestCopy_[sourceVertex] = static_cast<unsigned>(built_.positions.size());
    built_.normals.push_back(normal);
    appendAllButNormal(source_, sourceVertex, built_);
    return newestCopy_[sourceVertex];
}

Mesh MeshBuilder::take() {
    for (const Copy& copy : copies_) {
        newestCopy_[copy.sourceVertex] = none;
    }
    copies_.clear();
    return std::exchange(built_, {});
}

}  // namespace raster
