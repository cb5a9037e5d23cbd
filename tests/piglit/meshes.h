// The meshes that piglit's `draw` commands describe.
#pragma once

#include "raster/mesh.h"
#include "tests/piglit/script.h"

namespace piglit {

// Returns `count` vertices of the [vertex data] section from `first` on, joined as OpenGL's `mode`
// says, such as "GL_TRIANGLE_FAN".
raster::Mesh meshOfArrays(const std::vector<Words>& vertexData, const std::string& mode,
                          unsigned first, unsigned count);

// Each argument is a corner's x and y, followed by a width and a height.
raster::Mesh meshOfRectangle(glm::dvec4 positions, glm::dvec4 texcoords, glm::vec4 color);

}  // namespace piglit
