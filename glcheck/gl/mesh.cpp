#include "glcheck/gl/mesh.h"

#include <glm/gtc/type_ptr.hpp>

namespace glcheck {
namespace {

enum Location : std::uint8_t { Position, Normal, Color, Texcoord };

}  // namespace

GlMesh::GlMesh(const raster::Mesh& mesh)
    : vertexArray_(GlObject::generate(glGenVertexArrays,
                                      [](GLuint name) { glDeleteVertexArrays(1, &name); })),
      indexCount_(static_cast<GLsizei>(3 * mesh.triangles.size())) {
    mesh.validate();
    glBindVertexArray(vertexArray_.name());
    const auto addAttribute = [&](Location location, const auto& values) {
        if (!values.empty()) {
            upload(GL_ARRAY_BUFFER, values);
            glVertexAttribPointer(location, values[0].length(), GL_FLOAT, GL_FALSE, 0, nullptr);
            glEnableVertexAttribArray(location);
        }
    };
    addAttribute(Position, mesh.positions);
    addAttribute(Normal, mesh.normals);
    addAttribute(Color, mesh.colors);
    addAttribute(Texcoord, mesh.texcoords);
    upload(GL_ELEMENT_ARRAY_BUFFER, mesh.triangles);
}

template <class Element>
void GlMesh::upload(GLenum target, const std::vector<Element>& elements) {
    buffers_.push_back(
        GlObject::generate(glGenBuffers, [](GLuint name) { glDeleteBuffers(1, &name); }));
    glBindBuffer(target, buffers_.back().name());
    glBufferData(target, static_cast<GLsizeiptr>(elements.size() * sizeof(Element)),
                 elements.data(), GL_STATIC_DRAW);
}

void GlMesh::draw() const {
    // For an attribute that the mesh lacks. OpenGL 3.3 may forget these at any draw that has it.
    const raster::Vertex absent;
    glVertexAttrib3fv(Normal, glm::value_ptr(absent.normal));
    glVertexAttrib4fv(Color, glm::value_ptr(absent.color));
    glVertexAttrib2fv(Texcoord, glm::value_ptr(absent.texcoord));

    glBindVertexArray(vertexArray_.name());
    glDrawElements(GL_TRIANGLES, indexCount_, GL_UNSIGNED_INT, nullptr);
}

}  // namespace glcheck
