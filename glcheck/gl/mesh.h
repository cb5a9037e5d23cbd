// A copy of a mesh in OpenGL's vertex and index buffers.
#pragma once

#include <optional>
#include <vector>

#include "glcheck/gl/object.h"
#include "raster/base/derived_cache.h"
#include "raster/frame.h"
#include "raster/glsl/names.h"

namespace glcheck {

// One of a vertex shader's inputs, or one column of one that is a matrix.
struct VertexInput {
    GLuint location;
    std::optional<raster::glsl::AttributeName> attribute;  // the standard one that may feed it
    std::string name;
    int column;
    bool isInteger;

    bool operator==(const VertexInput&) const = default;
};

using AttributeBuffers = raster::DerivedCache<std::vector<std::byte>, GlObject>;

class GlMesh {
public:
    // Throws raster::Error if the mesh is invalid.
    explicit GlMesh(const raster::Mesh& mesh);

    // `draw` must have the mesh that this was made from.
    void draw(const raster::DrawCall& draw, const std::vector<VertexInput>& inputs,
              AttributeBuffers& buffers);

private:
    struct Attribute {
        std::optional<GlObject> buffer;  // This is empty if the mesh lacks the attribute.
        int floats;
        glm::vec4 absent;
    };

    void connect(const raster::DrawCall& draw, const std::vector<VertexInput>& inputs,
                 AttributeBuffers& buffers);

    GlObject vertexArray_, indices_;
    GLenum mode_;
    GLsizei indexCount_;
    std::vector<Attribute> attributes_;  // This is indexed by AttributeName.
    std::vector<VertexInput> connected_;
    bool hasInstanceAttributes_ = false, hasHadDivisors_ = false;
};

}  // namespace glcheck
