#include "tests/support/pipeline.h"

namespace raster::test {
namespace {

using GeometryShader = PipelineTest;

DrawCall drawThrough(const std::string& geometry, Mesh mesh) {
    const GlslShader shader(
        {.vertex = {{"test.vert", plainVertexShader}},
         .fragment = {"test.frag",
                      version330 +
                          "flat in vec4 paint; out vec4 color; void main() { color = paint; }"},
         .geometry = {{"test.geom", version330 + "flat out vec4 paint;\n" + geometry}}});
    return {std::make_shared<const Mesh>(std::move(mesh)), shader.shader()};
}

Mesh twoPoints() {
    return {.positions = {{-1, -1, 0}, {0, 0, 0}}, .points = {0, 1}};
}

TEST_F(GeometryShader, TurnsEachPointIntoAStrip) {
    const Image image = drawEverywhere(frameOfDraws({drawThrough(R"(
        layout(points) in; layout(triangle_strip, max_vertices = 4) out;
        void main() {
            for (int i = 0; i < 4; ++i) {
                gl_Position = gl_in[0].gl_Position + vec4(i % 2, i / 2, 0, 0);
                paint = vec4(gl_PrimitiveIDIn, 1 - gl_PrimitiveIDIn, 0, 1);
                EmitVertex();
            }
        })",
                                                                 twoPoints())}));
    EXPECT_EQ(countOf(image, green), 16);
    EXPECT_EQ(countOf(image, red), 16);
    EXPECT_EQ(fragmentOf(image, 7, 7), red);
}

TEST_F(GeometryShader, SeesTheNeighboursOfALine) {
    Mesh mesh{.positions = {{-0.875, -0.875, 0}, {0, 0, 0}, {0.5, 0, 0}, {0.875, 0.875, 0}}};
    mesh.assemble({PrimitiveTopology::LinesAdjacency, {0, 1, 2, 3}});
    const Image image = drawEverywhere(frameOfDraws({drawThrough(R"(
        layout(lines_adjacency) in; layout(points, max_vertices = 2) out;
        void main() {
            gl_Position = gl_in[0].gl_Position; paint = vec4(1, 0, 0, 1); EmitVertex();
            gl_Position = gl_in[3].gl_Position; paint = vec4(0, 1, 0, 1); EmitVertex();
        })",
                                                                 mesh)}));
    EXPECT_EQ(fragmentOf(image, 0, 0), red);
    EXPECT_EQ(fragmentOf(image, 7, 7), green);
    EXPECT_EQ(countOf(image, blue), 62);
}

TEST_F(GeometryShader, DrawsIntoEveryLayerInOnePass) {
    const auto array = targetOf(TexelFormat::R32f, TextureKind::Array2D, 3);
    const DrawCall draw = drawThrough(R"(
        layout(triangles) in; layout(triangle_strip, max_vertices = 6) out;
        void main() {
            for (int layer = 0; layer < 3; layer += 2) {
                for (int i = 0; i < 3; ++i) {
                    gl_Position = gl_in[i].gl_Position; gl_Layer = layer; paint = vec4(layer + 5);
                    EmitVertex();
                }
                EndPrimitive();
            }
        })",
                                      *coveringTriangle());
    expectRead("sampler2DArray", {array},
               "texelFetch(map, ivec3(at, at.x % 3), 0).r == float[](5, -1, 7)[at.x % 3]",
               {{.draws = {draw}, .colors = {{array, glm::dvec4(-1), {}, 0, allLayers}}}});
}

TEST_F(GeometryShader, IsRefusedPastItsLimitsOrWithTheWrongPrimitives) {
    const auto drawOf = [](const std::string& input, int vertices) {
        return drawThrough(
            fmt::format("layout({}) in; layout(points, max_vertices = {}) out;\n"
                        "void main() {{ gl_Position = paint = vec4(1); EmitVertex(); }}",
                        input, vertices),
            twoPoints());
    };
    EXPECT_TRUE(failsWith([&] { drawOf("points", 257); }, {"test.geom", "256"}));
    EXPECT_TRUE(failsWith([&] { drawOf("points", 200); }, {"test.geom", "1024"}));
    EXPECT_TRUE(failsWith([&] { frameOfDraws({drawOf("lines", 1)}).validate(); },
                          {"mesh of points", "takes lines"}));
}

}  // namespace
}  // namespace raster::test
