#include "glcheck/gl/mesh.h"

#include <glm/gtc/type_ptr.hpp>

#include "raster/draw_inputs.h"

namespace glcheck {
namespace {

template <class Element>
GlObject bufferOf(const std::vector<Element>& elements) {
    GlObject buffer =
        GlObject::generate(glGenBuffers, [](GLuint name) { glDeleteBuffers(1, &name); });
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(elements.size() * sizeof(Element)),
                 elements.data(), GL_STATIC_DRAW);
    return buffer;
}

GLenum modeOf(const raster::Mesh& mesh) {
    // The first table is indexed by PrimitiveTopology.
    constexpr std::array topologies{GL_POINTS,
                                    GL_LINES,
                                    GL_LINE_LOOP,
                                    GL_LINE_STRIP,
                                    GL_TRIANGLES,
                                    GL_TRIANGLE_STRIP,
                                    GL_TRIANGLE_FAN,
                                    GL_LINES_ADJACENCY,
                                    GL_LINE_STRIP_ADJACENCY,
                                    GL_TRIANGLES_ADJACENCY,
                                    GL_TRIANGLE_STRIP_ADJACENCY};
    return mesh.sequence ? topologies.at(static_cast<int>(mesh.sequence->topology))
                         : std::array{GL_POINTS, GL_LINES, GL_TRIANGLES}.at(
                               static_cast<int>(mesh.primitive()) - 1);
}

void pointAt(const raster::VertexAttribute& attribute, const VertexInput& input,
             AttributeBuffers& buffers) {
    // The table is indexed by VertexAttribute::Type.
    const GLenum type = std::array{GL_FLOAT,
                                   GL_HALF_FLOAT,
                                   GL_DOUBLE,
                                   GL_BYTE,
                                   GL_UNSIGNED_BYTE,
                                   GL_SHORT,
                                   GL_UNSIGNED_SHORT,
                                   GL_INT,
                                   GL_UNSIGNED_INT,
                                   GL_INT_2_10_10_10_REV,
                                   GL_UNSIGNED_INT_2_10_10_10_REV}
                            .at(static_cast<int>(attribute.type));
    glBindBuffer(GL_ARRAY_BUFFER, buffers.get(attribute.buffer, bufferOf<std::byte>).name());
    const auto stride = static_cast<GLsizei>(attribute.elementStride());
    const auto* offset =
        std::bit_cast<const void*>(attribute.offset + input.column * attribute.columnBytes());
    if (input.isInteger) {
        glVertexAttribIPointer(input.location, attribute.components, type, stride, offset);
    } else {
        glVertexAttribPointer(input.location, attribute.components, type,
                              attribute.isNormalized ? GL_TRUE : GL_FALSE, stride, offset);
    }
}

}  // namespace

GlMesh::GlMesh(const raster::Mesh& mesh)
    : vertexArray_(GlObject::generate(glGenVertexArrays,
                                      [](GLuint name) { glDeleteVertexArrays(1, &name); })),
      indices_(mesh.sequence          ? bufferOf(mesh.sequence->indices)
               : !mesh.lines.empty()  ? bufferOf(mesh.lines)
               : !mesh.points.empty() ? bufferOf(mesh.points)
                                      : bufferOf(mesh.triangles)),
      mode_(modeOf(mesh)),
      indexCount_(static_cast<GLsizei>(mesh.sequence ? mesh.sequence->indices.size()
                                                     : static_cast<int>(mesh.primitive()) *
                                                           mesh.primitiveCount())) {
    mesh.validate();
    const auto add = [&]<class Vector>(const std::vector<Vector>& values, glm::vec4 absent) {
        attributes_.push_back({values.empty() ? std::nullopt : std::optional(bufferOf(values)),
                               Vector::length(), absent});
    };
    const raster::Vertex absent;
    add(mesh.positions, {absent.position, 1});
    add(mesh.normals, {absent.normal, 1});
    add(mesh.colors, absent.color);
    add(mesh.texcoords, {absent.texcoord, 0, 1});
    add(mesh.tangents, absent.tangent);
    add(mesh.texcoords1, {absent.texcoord1, 0, 1});
    glBindVertexArray(vertexArray_.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
}

void GlMesh::connect(const raster::DrawCall& draw, const std::vector<VertexInput>& inputs,
                     AttributeBuffers& buffers) {
    for (const VertexInput& input : connected_) {
        glDisableVertexAttribArray(input.location);
    }
    hasHadDivisors_ = hasHadDivisors_ || draw.instances.attributes;
    for (const VertexInput& input : inputs) {
        const raster::VertexAttribute* own = raster::attributeNamed(input.name, draw);
        const Attribute* standard =
            input.attribute ? &attributes_[static_cast<int>(*input.attribute)] : nullptr;
        if (own != nullptr && own->buffer && input.column < own->columns) {
            pointAt(*own, input, buffers);
        } else if (own == nullptr && standard != nullptr && standard->buffer) {
            glBindBuffer(GL_ARRAY_BUFFER, standard->buffer->name());
            glVertexAttribPointer(input.location, standard->floats, GL_FLOAT, GL_FALSE, 0, nullptr);
        } else {
            continue;
        }
        glEnableVertexAttribArray(input.location);
        // A driver without instanced arrays refuses this call, but can still draw everything else.
        if (hasHadDivisors_) {
            glVertexAttribDivisor(
                input.location,
                raster::instanceAttributeNamed(input.name, draw) != nullptr ? own->divisor : 0);
        }
    }
    connected_ = inputs;
    hasInstanceAttributes_ = draw.instances.attributes != nullptr;
}

void GlMesh::draw(const raster::DrawCall& draw, const std::vector<VertexInput>& inputs,
                  AttributeBuffers& buffers) {
    glBindVertexArray(vertexArray_.name());
    if (inputs != connected_ || hasInstanceAttributes_ || draw.instances.attributes) {
        connect(draw, inputs, buffers);
    }
    // An input with no buffer reads a constant value. OpenGL keeps that value in the context and
    // not in the vertex array, so it must be set again for every draw.
    for (const VertexInput& input : inputs) {
        if (input.isInteger) {
            glVertexAttribI4i(input.location, 0, 0, 0, 1);
        } else if (!input.attribute) {
            glVertexAttrib4f(input.location, 0, 0, 0, 1);
        } else if (const Attribute& attribute = attributes_[static_cast<int>(*input.attribute)];
                   !attribute.buffer) {
            glVertexAttrib4fv(input.location, glm::value_ptr(attribute.absent));
        }
    }
    const std::optional<unsigned> restart =
        draw.mesh->sequence ? draw.mesh->sequence->restartIndex : std::nullopt;
    if (restart) {
        glEnable(GL_PRIMITIVE_RESTART);
        glPrimitiveRestartIndex(*restart);
    }
    glDrawElementsInstanced(mode_, indexCount_, GL_UNSIGNED_INT, nullptr, draw.instances.count);
    if (restart) {
        glDisable(GL_PRIMITIVE_RESTART);
    }
}

}  // namespace glcheck
