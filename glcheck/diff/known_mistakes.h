// The mistakes that people often make in a first rasterizer, each with the advice that mends it.
#pragma once

#include <functional>
#include <string_view>

#include "raster/scene/geometry.h"
#include "raster/scene/scene.h"

namespace glcheck {

// A triangle's corners, in pixels with y up.
using ScreenTriangle = std::array<glm::vec2, 3>;

inline float areaOf(const ScreenTriangle& triangle) {
    return std::abs(
               glm::determinant(glm::mat2(triangle[1] - triangle[0], triangle[2] - triangle[0]))) /
           2;
}

// One form of a known mistake. It may change the scene, the frame or each final colour, through
// whichever functions are set, and it may mirror the image in x or y.
struct Mistake {
    std::string_view name, fix;
    std::function<void(raster::Scene&, const raster::Geometry&)> onScene{};
    std::function<void(raster::Frame&)> onFrame{};
    std::function<raster::Rgba8(raster::Rgba8)> onColor{};
    glm::bvec2 mirrors{false};
    // If this is set, it says whether the renderer fails to draw a triangle at a pixel.
    std::function<bool(const ScreenTriangle&, glm::ivec2 pixel)> skips{};
    bool changesMaterials = false;  // `onScene` does, so the geometry must be given the new ones.
};

const std::vector<Mistake>& knownMistakes();

// Makes the farthest surface win every depth test.
void reverseDepths(raster::Frame& frame);

}  // namespace glcheck
