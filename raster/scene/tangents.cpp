#include "raster/scene/tangents.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>

#include "raster/scene/mesh_builder.h"

namespace raster {
namespace {

bool isMirrored(const std::vector<glm::vec2>& texcoords, glm::uvec3 corners) {
    const glm::dvec2 step1 = texcoords[corners.y] - texcoords[corners.x];
    const glm::dvec2 step2 = texcoords[corners.z] - texcoords[corners.x];
    return step1.x * step2.y < step2.x * step1.y;
}

// Where a texture is mirrored across a seam, the two sides' tangents would cancel out, so the
// mirrored side gets vertices of its own. `texcoords` refers to one of `mesh`'s own two sets.
void splitMirrorSeams(Mesh& mesh, const std::vector<glm::vec2>& texcoords) {
    std::vector<bool> isOnPlainSide(mesh.positions.size());
    for (const glm::uvec3& corners : mesh.triangles) {
        if (isMirrored(texcoords, {corners.x, corners.z, corners.y})) {
            isOnPlainSide[corners.x] = isOnPlainSide[corners.y] = isOnPlainSide[corners.z] = true;
        }
    }
    std::vector<unsigned> twinOf(mesh.positions.size());
    for (glm::uvec3& corners : mesh.triangles) {
        for (int i = 0; i < 3 && isMirrored(texcoords, corners); ++i) {
            const unsigned vertex = corners[i];
            if (isOnPlainSide[vertex] && twinOf[vertex] == 0) {
                twinOf[vertex] = mesh.positions.size();
                mesh.normals.push_back(mesh.normals[vertex]);
                appendAllButNormal(mesh, vertex, mesh);
            }
            corners[i] = isOnPlainSide[vertex] ? twinOf[vertex] : vertex;
        }
    }
}

// Returns, for each vertex, the first one with the same position, normal and texture coordinates.
// Files often repeat a vertex, and its copies must get the same tangent.
std::vector<unsigned> firstTwinsOf(const Mesh& mesh, const std::vector<glm::vec2>& texcoords) {
    const auto keyOf = [&](unsigned vertex) {
        const glm::vec3 p = mesh.positions[vertex] + 0.0f, n = mesh.normals[vertex] + 0.0f;
        const glm::vec2 t = texcoords[vertex] + 0.0f;  // Adding 0 turns -0 into 0.
        return std::bit_cast<std::array<std::uint32_t, 8>>(
            std::array{p.x, p.y, p.z, n.x, n.y, n.z, t.x, t.y});
    };
    std::vector<unsigned> order(texcoords.size()), twins(texcoords.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, keyOf);
    for (std::size_t i = 0; i < order.size(); ++i) {
        twins[order[i]] =
            i > 0 && keyOf(order[i]) == keyOf(order[i - 1]) ? twins[order[i - 1]] : order[i];
    }
    return twins;
}

// Returns the unit vector along the part of `v` that lies across the normal, or else zero.
glm::dvec3 across(const glm::dvec3& normal, const glm::dvec3& v) {
    const glm::dvec3 part = glm::cross(glm::cross(normal, v), normal);
    return std::isnormal(glm::length(part)) ? glm::normalize(part) : glm::dvec3(0);
}

}  // namespace

// This follows the rules of MikkTSpace (Mikkelsen, 2008), which the tools that bake normal maps
// use. A face counts by its angle at the vertex, so cutting it up differently changes nothing.
Mesh withTangents(Mesh mesh, bool followsSecondSet) {
    const std::vector<glm::vec2>& texcoords = followsSecondSet ? mesh.texcoords1 : mesh.texcoords;
    if (!texcoords.empty()) {
        splitMirrorSeams(mesh, texcoords);
    }
    // Twins share one sum on the plain side of a seam, and another on the mirrored side.
    const std::vector<unsigned> twins = firstTwinsOf(mesh, texcoords);
    std::vector<std::size_t> sumOf(mesh.positions.size());
    std::ranges::transform(twins, sumOf.begin(), [](std::size_t twin) { return 2 * twin; });
    std::vector<glm::dvec3> alongU(2 * mesh.positions.size(), glm::dvec3(0)), alongV = alongU;

    // Each edge of a face equals Δu × tangent + Δv × bitangent. Two edges give two equations. Only
    // the directions are needed, so they are solved without dividing by the determinant.
    for (std::size_t i = 0; !texcoords.empty() && i < mesh.triangles.size(); ++i) {
        const glm::uvec3 corners = mesh.triangles[i];
        const glm::dvec3 edge1 = mesh.positions[corners.y] - mesh.positions[corners.x];
        const glm::dvec3 edge2 = mesh.positions[corners.z] - mesh.positions[corners.x];
        const glm::dvec2 step1 = texcoords[corners.y] - texcoords[corners.x];
        const glm::dvec2 step2 = texcoords[corners.z] - texcoords[corners.x];
        const double side = glm::sign(step1.x * step2.y - step2.x * step1.y);
        for (int corner = 0; corner < 3 && side != 0; ++corner) {
            const unsigned vertex = corners[corner];
            const glm::dvec3 normal = mesh.normals[vertex];
            const auto toward = [&](int other) {
                return across(normal, mesh.positions[corners[other % 3]] - mesh.positions[vertex]);
            };
            const double angle =
                std::acos(std::clamp(glm::dot(toward(corner + 1), toward(corner + 2)), -1.0, 1.0));
            const std::size_t sum = sumOf[vertex] =
                2 * std::size_t{twins[vertex]} + (side < 0 ? 1 : 0);
            alongU[sum] += side * angle * across(normal, edge1 * step2.y - edge2 * step1.y);
            alongV[sum] += side * angle * across(normal, edge2 * step1.x - edge1 * step2.x);
        }
    }
    mesh.tangents.resize(mesh.positions.size());
    for (std::size_t i = 0; i < mesh.tangents.size(); ++i) {
        const glm::dvec3 normal = mesh.normals[i];
        glm::dvec3 tangent = across(normal, alongU[sumOf[i]]);
        if (!std::isnormal(glm::length(tangent))) {  // Without texture coordinates, any will do.
            tangent = std::abs(normal.y) < 0.9 ? glm::dvec3(normal.z, 0, -normal.x)
                                               : glm::dvec3(normal.y, -normal.x, 0);
        }
        const double length = glm::length(tangent);
        mesh.tangents[i] = {length > 0 ? tangent / length : glm::dvec3(1, 0, 0),
                            glm::dot(glm::cross(normal, tangent), alongV[sumOf[i]]) < 0 ? -1 : 1};
    }
    return mesh;
}

}  // namespace raster
