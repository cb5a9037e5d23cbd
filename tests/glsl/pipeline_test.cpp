// What the fixed stages give a GLSL shader, and take from it.
#include <glm/gtc/matrix_transform.hpp>

#include "raster/scene/shapes.h"
#include "tests/support/glsl.h"
#include "tests/support/random.h"

namespace raster::test {
namespace {

using GlslPipeline = GlslTest;

const std::string plainVertexShader =
    "in vec3 position; void main() { gl_Position = vec4(position, 1); }";

// The triangle of the fault table: (0,0) with w = 1, (7,0) with w = 3, and (0,8) with w = 1.
const std::string slantedVertexShader = R"(
    out float correct; noperspective out float affine; flat out int last; flat out float infinite;
    void main() {
        vec3 corner = vec3[](vec3(0, 0, 1), vec3(7, 0, 3), vec3(0, 8, 1))[gl_VertexID];
        correct = affine = float(gl_VertexID == 1);
        last = -1 - gl_VertexID;
        infinite = 1.0 / float(gl_VertexID - 2);
        gl_Position = vec4(corner.xy / 4.0 - 1.0, 0, 1) * corner.z;
    })";

TEST_F(GlslPipeline, VaryingsAreSmoothFlatOrAffine) {
    Frame frame = frameWith(shaderPair(slantedVertexShader, R"(
        flat in int last; in float correct; flat in float infinite; noperspective in float affine; out vec4 color;
        void main() { color = vec4(correct, affine * 0.8, last == -3 && isinf(infinite), gl_FragCoord.w); })"));
    frame.draws[0].mesh = std::make_shared<const Mesh>(triangleMesh());
    EXPECT_EQ(fragmentOf(drawEverywhere(frame, 1), 3, 0), (Rgba8{64, 102, 255, 170}));
}

TEST_F(GlslPipeline, FragCoordCountsFromWhereTheShaderAsks) {
    const std::string body =
        "out vec4 color; void main() { color = vec4(gl_FragCoord.xy * 2.0 / 255.0, gl_FragCoord.z "
        "* 0.8, 1); }";
    EXPECT_EQ(fragmentOf(drawEverywhere(frameWith(shaderPair(plainVertexShader, body))), 2, 1),
              (Rgba8{5, 3, 102, 255}));
    const std::string fromTop =
        "layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;" + body;
    EXPECT_EQ(fragmentOf(drawEverywhere(frameWith(shaderPair(plainVertexShader, fromTop))), 2, 1),
              (Rgba8{4, 12, 102, 255}));
}

TEST_F(GlslPipeline, FrontFacingAndPrimitiveId) {
    Frame frame = frameWith(shaderPair(
        plainVertexShader,
        "out vec4 color; void main() { color = vec4(gl_FrontFacing, gl_PrimitiveID, 0, 1); }"));
    EXPECT_EQ(fragmentOf(drawEverywhere(frame), 7, 0), red);
    frame.draws[0].frontFace = Winding::Clockwise;
    EXPECT_EQ(fragmentOf(drawEverywhere(frame), 0, 7), green);
}

TEST_F(GlslPipeline, DerivativesSeeHelperLanesAtEdges) {
    expectOk(
        "vec2 at = gl_FragCoord.xy; ok = dFdx(3.0 * at) == vec2(3, 0) && dFdy(at.y * at.y) == "
        "float((y & ~1) * 2 + 2) && fwidth(at.x - 2.0 * at.y) == 3.0;");
    Frame frame = frameWith(shaderPair("in vec3 position; out vec2 at; void main() { at = "
                                       "position.xy; gl_Position = vec4(at * 0.9, 0, 1); }",
                                       "in vec2 at; out vec4 color; void main() { color = vec4(0, "
                                       "abs(dFdx(at.x) * 0.9 * 31.0 - 2.0) < 0.01, 0, 1); }"),
                            {31, 17});
    frame.draws[0].mesh = std::make_shared<const Mesh>(triangleMesh());
    const Image image = drawEverywhere(frame);
    EXPECT_GT(countOf(image, green), 150);
    EXPECT_EQ(countOf(image, black), 0);
}

TEST_F(GlslPipeline, DiscardLeavesColourAndDepthAndFragDepthDecides) {
    const auto layer = [](const std::string& body) {
        return frameWith(shaderPair(plainVertexShader,
                                    "out vec4 color; void cut() { if (gl_FragCoord.x < 4.0) "
                                    "discard; } void main() {" +
                                        body + "}"))
            .draws[0];
    };
    Frame frame{{8, 8},
                {0, 0, 1, 1},
                {layer("cut(); color = vec4(1, 0, 0, 1);"), layer("color = vec4(0, 1, 0, 1);"),
                 layer("color = vec4(1); gl_FragDepth = gl_FragCoord.y < 2.0 ? 0.25 : 0.75;")}};
    const Image image = drawEverywhere(frame);
    EXPECT_EQ((std::array{countOf(image, red), countOf(image, green), countOf(image, white)}),
              (std::array{24, 24, 16}));
}

// Every kind of draw in every order, clipped, tied in depth, and across tiles and batches.
TEST_F(GlslPipeline, MixedDrawsGiveTheReferencesBytes) {
    const std::string vertex =
        R"(uniform mat4 modelToClip; in vec3 position; out vec3 at; flat out int id; noperspective out float affine;
        void main() { at = position; id = gl_VertexID; affine = position.x; gl_Position = modelToClip * vec4(position, 1); })";
    std::vector<GlslShader> shaders;
    for (const char* body :
         {"", "color.rg = fwidth(at.xy) * 20.0;", "if (fract(at.x * 4.0) < 0.4) discard;",
          "gl_FragDepth = gl_FragCoord.z + at.y * 0.02;",
          "if (at.z > 0.3) discard; color.g = dFdy(at.z) * 30.0;",
          "color.r = float(gl_PrimitiveID % 7) / 7.0 * float(gl_FrontFacing);"}) {
        shaders.push_back(shaderPair(
            vertex,
            std::string("in vec3 at; flat in int id; noperspective in float affine; out vec4 color;"
                        "void main() { color = vec4(at.xy, float(id % 5) / 5.0, affine);") +
                body + "}"));
    }
    for (unsigned seed = 0; seed < 12; ++seed) {
        Random random(seed);
        Frame frame{.size = {60 + random.below(80), 1 + random.below(90)}};
        glm::mat4 matrix(1);
        for (int draw = 0; draw < 6; ++draw) {
            GlslShader& shader = shaders[random.below(6)];
            matrix = draw > 0 && random.below(4) == 0
                         ? matrix
                         : glm::perspective(1.0f, 1.5f, 0.7f, 9.0f) *
                               glm::rotate(glm::translate(glm::mat4(1),
                                                          random.inCube() - glm::vec3(0, 0, 2)),
                                           1.0f, random.direction());
            shader.set("modelToClip", matrix);
            frame.draws.push_back(
                {std::make_shared<const Mesh>(
                     random.below(2) == 0 ? cubeMesh()
                                          : torusMesh(seed == 0 ? 90 : 9, seed == 0 ? 90 : 17)),
                 shader.shader()});
        }
        SCOPED_TRACE(seed);
        drawOnCpu(frame);
    }
}

}  // namespace
}  // namespace raster::test
