#include "raster/scene/tangents.h"

#include <cmath>
#include <glm/geometric.hpp>

namespace raster {

Mesh withTangents(Mesh mesh) {
    // A face's edges are sums of its steps in u and in v. Solving for those gives these two, times
    // its area in the texture, so large faces count for more.
    std::vector<glm::dvec3> alongU(mesh.positions.size(), glm::dvec3(0)), alongV = alongU;
    for (std::size_t i = 0; !mesh.texcoords.empty() && i < mesh.triangles.size(); ++i) {
        const glm::uvec3 corners = mesh.triangles[i];
        const glm::dvec3 edge1 = mesh.positions[corners.y] - mesh.positions[corners.x];
        const glm::dvec3 edge2 = mesh.positions[corners.z] - mesh.positions[corners.x];
        const glm::dvec2 step1 = mesh.texcoords[corners.y] - mesh.texcoords[corners.x];
        const glm::dvec2 step2 = mesh.texcoords[corners.z] - mesh.texcoords[corners.x];
        const double side = step1.x * step2.y < step2.x * step1.y ? -1 : 1;
        for (int corner = 0; corner < 3; ++corner) {
            alongU[corners[corner]] += side * (edge1 * step2.y - edge2 * step1.y);
            alongV[corners[corner]] += side * (edge2 * step1.x - edge1 * step2.x);
        }
    }
    mesh.tangents.resize(mesh.positions.size());
    for (std::size_t i = 0; i < mesh.tangents.size(); ++i) {
        const glm::dvec3 normal = mesh.normals[i];
        glm::dvec3 tangent = glm::cross(glm::cross(normal, alongU[i]), normal);
        if (!std::isnormal(glm::length(tangent))) {  // With no texture to follow, any will do.
            tangent = std::abs(normal.y) < 0.9 ? glm::dvec3(normal.z, 0, -normal.x)
                                               : glm::dvec3(normal.y, -normal.x, 0);
        }
        const double length = glm::length(tangent);
        mesh.tangents[i] = {length > 0 ? tangent / length : glm::dvec3(1, 0, 0),
                            glm::dot(glm::cross(normal, tangent), alongV[i]) < 0 ? -1 : 1};
    }
    return mesh;
}

}  // namespace raster
