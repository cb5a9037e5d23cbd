// Draws a torus through the library, with a toon shader written in C++, into toon.png.
#include <glm/gtc/matrix_transform.hpp>

#include "raster/cpp_shader.h"
#include "raster/fast/renderer.h"
#include "raster/io/png.h"
#include "raster/scene/shapes.h"

namespace {

struct Toon {
    glm::mat4 modelToClip;
    glm::vec3 toLight;

    struct Varyings {
        glm::vec3 normal;
    };
    glm::vec4 vertex(const raster::Vertex& in, Varyings& out) const {
        out.normal = in.normal;
        return modelToClip * glm::vec4(in.position, 1);
    }
    glm::vec4 fragment(const Varyings& in) const {
        const float litness = glm::dot(glm::normalize(in.normal), toLight);
        const float band = litness > 0.85f ? 1.0f : litness > 0.4f ? 0.65f : 0.3f;
        return {band * glm::vec3(1, 0.6f, 0.2f), 1};
    }
};

}  // namespace

int main() {
    const glm::mat4 worldToClip = glm::perspective(glm::radians(45.0f), 4.0f / 3, 0.1f, 10.0f) *
                                  glm::lookAt(glm::vec3(0, -2, 2), glm::vec3(0), {0, 0, 1});
    const raster::DrawCall torus{.mesh = std::make_shared<raster::Mesh>(raster::torusMesh()),
                                 .shader = raster::makeShader(Toon{worldToClip, {0.6f, 0, 0.8f}})};
    raster::FastRenderer renderer;
    raster::writePng("toon.png", renderer.render({.size = {800, 600}, .draws = {torus}}));
}
