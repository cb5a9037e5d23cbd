#include "raster/trace/surface.h"

#include "raster/math/scalar.h"

namespace raster::trace {

SurfacePoint surfaceAt(const Origin& origin, std::size_t primitive, glm::vec3 weights) {
    const Mesh& mesh = *origin.part->mesh;
    primitive %= mesh.primitiveCount();  // It may count through several instances.
    const glm::uvec3 corners = mesh.cornersOf(primitive);
    glm::dvec3 position(0);
    glm::vec3 normal(0);
    for (int i = 0; i < 3; ++i) {
        const glm::vec3 modelNormal = !mesh.normals.empty() ? mesh.normals[corners[i]]
                                      : mesh.triangles.empty()
                                          ? glm::vec3(0)
                                          : glm::vec3(faceCross(mesh, primitive));
        const glm::vec3 worldNormal = origin.normalToWorld * glm::vec4(modelNormal, 1);
        normal += weights[i] * math::toGlm(math::normalize(math::fromGlm(worldNormal)));
        position += static_cast<double>(weights[i]) * glm::dvec3(mesh.positions[corners[i]]);
    }
    return {origin.meshToWorld * glm::dvec4(position, 1), normal};
}

glm::dvec3 directionTo(const Light& light, const glm::dvec3& position) {
    const glm::dvec3 way =
        light.type == LightType::Directional ? light.toLight : light.position - position;
    return way == glm::dvec3(0) ? way : glm::normalize(way);
}

}  // namespace raster::trace
