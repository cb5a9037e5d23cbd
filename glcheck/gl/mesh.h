// A mesh in the driver's memory.
#pragma once

#include <array>
#include <vector>

#include "glcheck/gl/object.h"
#include "raster/mesh.h"

namespace glcheck {

// What a vertex shader calls the attributes, in the order of their locations.
inline constexpr std::array attributeNames{"position", "normal", "color", "texcoord"};

class GlMesh {
public:
    // Throws raster::Error if the mesh is invalid.
    explicit GlMesh(const raster::Mesh& mesh);

    void draw() const;

private:
    template <class Element>
    void upload(GLenum target, const std::vector<Element>& elements);

    GlObject vertexArray_;
    std::vector<GlObject> buffers_;
    GLsizei indexCount_;
};

}  // namespace glcheck
