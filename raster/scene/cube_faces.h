// How the six faces of a cube map lie in space (OpenGL 3.3 core, table 3.19).
#pragma once

#include <array>
#include <glm/mat3x3.hpp>

namespace raster {

// Returns a matrix whose columns are the directions in which a face's s and t grow, and the
// direction from the cube's centre to that face.
inline glm::dmat3 axesOfCubeFace(int face) {
    const std::array<glm::dmat3, 6> axes{{{{0, 0, -1}, {0, -1, 0}, {1, 0, 0}},
                                          {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
                                          {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
                                          {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                          {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},
                                          {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}}};
    return axes.at(face);
}

}  // namespace raster
