// What goes into the vertex shader, and how its vertices are joined into primitives.
#include "tests/support/pipeline.h"

namespace raster::test {
namespace {

using VertexInput = PipelineTest;
using AttributeType = VertexAttribute::Type;

template <class Number>
std::shared_ptr<const std::vector<std::byte>> bufferOf(const std::vector<Number>& numbers) {
    const auto bytes = std::as_bytes(std::span(numbers));
    return std::make_shared<const std::vector<std::byte>>(bytes.begin(), bytes.end());
}

// Returns a shader that draws green if a condition on the input `value` holds in the vertex shader.
Shader checking(const std::string& type, const std::string& condition,
                const std::string& place = "position.xy") {
    return GlslShader({.vertex = {{"test.vert",
                                   fmt::format("{}in vec3 position; in {} value; flat out int ok;\n"
                                               "void main() {{ gl_Position = vec4({}, 0, 1); "
                                               "ok = int({}); }}",
                                               version330, type, place, condition)}},
                       .fragment = {"test.frag",
                                    version330 + "flat in int ok; out vec4 color;\n"
                                                 "void main() { color = vec4(1 - ok, ok, 0, 1); }"},
                       .attributes = {"value"}})
        .shader();
}

// Only the provoking vertex, which is the third, decides the colour.
TEST_F(VertexInput, EachTypeAndLayoutGivesItsNumbers) {
    using enum AttributeType;
    const std::vector<std::tuple<VertexAttribute, std::string, std::string>> cases{
        {{"value", bufferOf<std::uint8_t>({0, 0, 0, 0, 255, 51}), Uint8, 2, 1, true},
         "vec4",
         "distance(value, vec4(1, 0.2, 0, 1)) < 1e-6"},
        {{"value", bufferOf<std::int16_t>({0, 0, -300}), Int16, 1}, "float", "value == -300.0"},
        {{"value", bufferOf<std::int16_t>({0, 0, -32768}), Int16, 1, 1, true},
         "float",
         "value == -1.0"},
        {{"value", bufferOf<std::int8_t>({0, 0, -7}), Int8, 1}, "ivec2", "value == ivec2(-7, 0)"},
        {{"value", bufferOf<std::uint32_t>({0, 0, 4000000001}), Uint32, 1},
         "uint",
         "value == 4000000001u"},
        {{"value", bufferOf<std::uint16_t>({0, 0, 0xc100}), Half, 1}, "float", "value == -2.5"},
        {{"value", bufferOf<double>({0, 0, 0.75}), Double, 1}, "float", "value == 0.75"},
        {{"value", bufferOf<std::uint32_t>({0, 0, 0x7ff00803}), Int1010102},
         "vec4",
         "value == vec4(3, 2, -1, 1)"},
        {{.name = "value",
          .buffer = bufferOf<float>({0, 1, 2, 3, 4, 5, 6, 7, 8}),
          .components = 2,
          .offset = 4,
          .stride = 12},
         "vec2",
         "value == vec2(7, 8)"},
        {VertexAttribute::of("value", std::vector(3, glm::mat2x3(1, 2, 3, 4, 5, 6))), "mat2x3",
         "value[1] == vec3(4, 5, 6)"}};
    for (const auto& [attribute, type, condition] : cases) {
        Mesh mesh = *coveringTriangle();
        mesh.attributes = {attribute};
        const DrawCall draw{std::make_shared<const Mesh>(mesh), checking(type, condition)};
        EXPECT_EQ(countOf(drawEverywhere(frameOfDraws({draw})), green), 64) << condition;
    }
}

TEST_F(VertexInput, InstancesShareAnElementAsTheDivisorSays) {
    VertexAttribute attribute = VertexAttribute::of("value", std::vector{0, 10, 20});
    attribute.divisor = 3;
    DrawCall draw{std::make_shared<const Mesh>(Mesh{.positions = {{0, 0, 0}}, .points = {0}}),
                  checking("int", "value == gl_InstanceID / 3 * 10",
                           "position.xy + (float(gl_InstanceID) - 3.5) / 4.0")};
    draw.instances = {8, std::make_shared<const std::vector<VertexAttribute>>(1, attribute)};
    const Image image = drawEverywhere(frameOfDraws({draw}));
    EXPECT_EQ(countOf(image, green), 8);
    EXPECT_EQ(fragmentOf(image, 7, 7), green);

    draw.instances.count = 10;
    EXPECT_TRUE(failsWith([&] { frameOfDraws({draw}).validate(); }, {"value", "3", "4"}));
    draw.instances = {maxInstances + 1};
    EXPECT_TRUE(failsWith([&] { frameOfDraws({draw}).validate(); }, {"10000000 instances"}));
}

Mesh assembled(PrimitiveTopology topology, std::vector<unsigned> indices) {
    Mesh mesh{.positions = {
                  {-1, -1, 0}, {0, -1, 0}, {-1, 0, 0}, {0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}};
    mesh.assemble({topology, std::move(indices), 99});
    return mesh;
}

TEST_F(VertexInput, StripsFansAndLoopsStartAnewAtTheRestartIndex) {
    using enum PrimitiveTopology;
    EXPECT_EQ(assembled(LineLoop, {0, 1, 2, 99, 3, 4}).lines,
              (std::vector<glm::uvec2>{{0, 1}, {1, 2}, {2, 0}, {3, 4}, {4, 3}}));
    EXPECT_EQ(assembled(LineStrip, {0, 1, 2, 99, 3}).lines,
              (std::vector<glm::uvec2>{{0, 1}, {1, 2}}));
    // Each draws two squares, all of whose triangles face the front.
    for (const Mesh& mesh : {assembled(TriangleStrip, {0, 1, 2, 3, 99, 3, 4, 6, 5}),
                             assembled(TriangleFan, {0, 1, 3, 2, 99, 3, 4, 5, 6})}) {
        DrawCall draw = fillWith(inGreen);
        draw.mesh = std::make_shared<const Mesh>(mesh);
        draw.cull = Cull::Back;
        EXPECT_EQ(countOf(drawEverywhere(frameOfDraws({draw})), green), 32);
    }
}

TEST_F(VertexInput, APointTakesItsSizeFromTheShaderAndHasCoordinatesFromItsTopLeft) {
    DrawCall draw{
        std::make_shared<const Mesh>(Mesh{.positions = {{0, 0, 0}}, .points = {0}}),
        shaderPair(
            version330 + "in vec3 position;\n"
                         "void main() { gl_Position = vec4(position, 1); gl_PointSize = 4.0; }",
            version330 + "out vec4 color; void main() { color = vec4(gl_PointCoord, 0, 1); }")
            .shader()};
    draw.pointSize = 2;
    EXPECT_EQ(countOf(drawEverywhere(frameOfDraws({draw}), 1), blue), 64 - 4);
    draw.shaderSetsPointSize = true;
    const Image image = drawEverywhere(frameOfDraws({draw}), 1);
    EXPECT_EQ(countOf(image, blue), 64 - 16);
    EXPECT_EQ(fragmentOf(image, 2, 2), (Rgba8{32, 223, 0, 255}));
}

// The varying is negative outside the triangle, where the centre of a partly covered pixel may lie.
TEST_F(VertexInput, ACentroidVaryingIsNeverTakenOutsideItsTriangle) {
    const auto redPixelsWith = [&](const std::string& qualifier) {
        const GlslShader shader = shaderPair(
            version330 + "in vec3 position; " + qualifier +
                " out float inside;\n"
                "void main() { gl_Position = vec4(position, 1); inside = position.x - 0.15; }",
            version330 + qualifier +
                " in float inside; out vec4 color;\n"
                "void main() { color = vec4(inside < 0.0, 1, 0, 1); }");
        Frame frame = frameOfDraws({{std::make_shared<const Mesh>(Mesh{
                                         {{0.15, -9, 0}, {9, 0, 0}, {0.15, 9, 0}}, {{0, 1, 2}}}),
                                     shader.shader()}});
        frame.samples = 4;
        return std::ranges::count_if(drawEverywhere(frame, 1).pixels,
                                     [](Rgba8 pixel) { return pixel.r > 0; });
    };
    EXPECT_EQ(redPixelsWith(""), 8);
    EXPECT_EQ(redPixelsWith("centroid"), 0);
}

}  // namespace
}  // namespace raster::test
