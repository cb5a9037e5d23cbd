// Everything that is to be drawn, with every decision made. All renderers take the same Frame, so
// a difference between their images is a difference between renderers and nothing else.
#pragma once

#include <glm/vec4.hpp>
#include <memory>
#include <vector>

#include "raster/image.h"
#include "raster/mesh.h"
#include "raster/program.h"

namespace raster {

enum class Cull { None, Back, Front };

// The order of a triangle's corners on the screen.
enum class Winding { CounterClockwise, Clockwise };

struct DrawCall {
    std::shared_ptr<const Mesh> mesh{};
    Shader shader{};
    Cull cull = Cull::None;
    Winding frontFace = Winding::CounterClockwise;
};

// Depth is cleared to 1 and tested with "less", so of two fragments at one depth the first stays.
struct Frame {
    Size size{1280, 720};
    glm::vec4 background{0, 0, 0, 1};
    std::vector<DrawCall> draws{};

    // Throws Error if the size is out of range, or a draw lacks its mesh or its shader.
    void validate() const;
};

}  // namespace raster
