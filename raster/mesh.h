#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

namespace raster {

// One vertex's attributes, as a vertex shader receives them. The defaults stand in for an
// attribute that the mesh does not have.
struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec4 color{1};
    glm::vec2 texcoord{0};
    glm::vec4 tangent{1, 0, 0, 1};  // where u grows; v grows along w × cross(normal, tangent)
    int id = 0;                     // its index in the mesh
};

// Indexed triangles in model space: a GPU's vertex buffers and index buffer. Every attribute but
// the position is either empty or as long as `positions`. Renderers cache what they derive from
// a mesh, so it must not change once it has been drawn.
struct Mesh {
    std::vector<glm::vec3> positions{};
    std::vector<glm::uvec3> triangles{};
    std::vector<glm::vec3> normals{};
    std::vector<glm::vec4> colors{};
    std::vector<glm::vec2> texcoords{};
    std::vector<glm::vec4> tangents{};

    Vertex vertex(std::size_t index) const;

    // Throws Error if an attribute has the wrong length or an index names no vertex.
    void validate() const;
};

}  // namespace raster
