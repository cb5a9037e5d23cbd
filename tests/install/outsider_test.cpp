// Uses each of the three libraries through its public headers alone. It writes files into the
// working directory.
#include <gtest/gtest.h>

#include <fstream>

#include "glcheck/matchers.h"
#include "raster/cpp_shader.h"
#include "raster/error.h"
#include "raster/fast/renderer.h"
#include "raster/glsl/shader.h"
#include "raster/io/image_file.h"
#include "raster/io/load.h"
#include "raster/io/png.h"
#include "raster/reference/renderer.h"
#include "raster/scene/shapes.h"

namespace {

constexpr raster::Rgba8 orange{255, 102, 0, 255};

struct Orange {
    struct Varyings {};

    static glm::vec4 vertex(const raster::Vertex& in, Varyings& /*out*/) {
        return {in.position, 1};
    }
    static glm::vec4 fragment(const Varyings& /*in*/) { return {1, 0.4f, 0, 1}; }
};

raster::Frame triangleWith(const raster::Shader& shader) {
    const auto mesh = std::make_shared<raster::Mesh>(raster::triangleMesh());
    return {.size = {32, 32}, .draws = {{.mesh = mesh, .shader = shader}}};
}

TEST(Outsider, DrawsWithAShaderInCpp) {
    const raster::Frame frame = triangleWith(raster::makeShader(Orange{}));
    const raster::Image image = raster::FastRenderer().render(frame);
    EXPECT_EQ(image.at(16, 16), orange);
    EXPECT_NE(image.at(0, 0), orange);
    EXPECT_EQ(image, raster::ReferenceRenderer().render(frame));
}

TEST(Outsider, DrawsWithAShaderInGlsl) {
    const raster::GlslShader shader(
        {.vertex = {{"flat.vert",
                     "in vec3 position; void main() { gl_Position = vec4(position, 1); }"}},
         .fragment = {"flat.frag", "out vec4 c; void main() { c = vec4(1, 0.4, 0, 1); }"}});
    const raster::Image image = raster::FastRenderer().render(triangleWith(shader.shader()));
    EXPECT_EQ(image.at(16, 16), orange);
    EXPECT_NE(image.at(0, 0), orange);
}

TEST(Outsider, LoadsAModelAndSavesItsImage) {
    std::ofstream("model.obj") << "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n";
    const raster::Image image =
        raster::FastRenderer().render(raster::loadFrame("model.obj", {"image.size=32,32"}));
    EXPECT_EQ(image.at(16, 16).r, 147);  // 255 / √3, for the light is at (1, 1, 1)
    raster::writePng("model.png", image);
    EXPECT_EQ(raster::readImage("model.png"), image);
    EXPECT_THROW(raster::loadFrame("missing.obj"), raster::Error);
}

TEST(Outsider, HoldsAFrameToOpenGl) {
    EXPECT_THAT(raster::loadFrame("torus", {"image.size=160,90"}), glcheck::MatchesOpenGl());
}

}  // namespace
