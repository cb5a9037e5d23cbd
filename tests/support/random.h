#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <initializer_list>
#include <random>

namespace raster::test {

// The standard fixes an engine's numbers but not a distribution's, so these are spelled out. A
// seed then means the same scene everywhere.
class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}

    int below(int limit) { return static_cast<int>(engine_() % limit); }
    float between(float low, float high) { return low + (high - low) * below(1 << 24) * 0x1p-24f; }

    glm::vec3 inCube(float halfSide = 1) {
        return halfSide * glm::vec3{between(-1, 1), between(-1, 1), between(-1, 1)};
    }
    glm::vec3 direction() { return glm::normalize(inCube()); }
    glm::vec4 color() { return {between(0, 1), between(0, 1), between(0, 1), between(0, 1)}; }

    template <class T>
    T oneOf(std::initializer_list<T> choices) {
        return choices.begin()[below(static_cast<int>(choices.size()))];
    }

private:
    std::mt19937 engine_;
};

}  // namespace raster::test
