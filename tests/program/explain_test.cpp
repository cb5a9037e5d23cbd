#include "tests/support/command_line.h"
#include "tests/support/questions.h"

namespace raster::test {
namespace {

TEST_F(CommandLine, ExplainGivesTheRenderedPixelAndItsFragmentsAsJson) {
    litness({"render", examplePath("toon.frag"), "--size", "64x48", "-o", "a.png"});
    const Rgba8 pixel = picture("a.png").at(40, 10);
    const Json story = jsonOf(litness(
        {"explain", examplePath("toon.frag"), "--size", "64x48", "--pixel", "40,10", "--json"}));
    EXPECT_EQ(story["color"], Json({pixel.r, pixel.g, pixel.b, pixel.a}));
    ASSERT_EQ(story["fragments"].size(), 2U);
    const Json& fragment = story["fragments"][story["fragments"][0]["outcome"] == "culled" ? 1 : 0];
    EXPECT_EQ(fragment["outcome"], "visible");
    EXPECT_EQ(fragment["object"], 0);
    EXPECT_GT(fragment["triangle"], 0);
    const std::vector<double> weights = fragment["barycentric"];
    EXPECT_NEAR(weights[0] + weights[1] + weights[2], 1, 1e-6);
    EXPECT_TRUE(fragment["depth"] > 0 && fragment["depth"] < 1);
    EXPECT_EQ(fragment["steps"][1]["name"], "normal");
    EXPECT_EQ(fragment["steps"][1]["line"], 13);
    EXPECT_EQ(fragment["steps"][1]["value"].size(), 3U);
}

TEST_F(CommandLine, ExplainWritesNanAsAString) {
    folder.write(
        "a.frag",
        "void main() {\nfloat root = sqrt(-gl_FragCoord.x);\ngl_FragColor = vec4(root); }");
    const Json story = jsonOf(litness({"explain", "a.frag", "--pixel", "0,0", "--json"}));
    EXPECT_TRUE(story["fragments"][0]["steps"][1]["value"].is_string());
    EXPECT_EQ(story["fragments"][0]["problem"]["line"], 2);
    EXPECT_EQ(story["diagnosis"][0]["cause"], "undefined");
}

TEST_F(CommandLine, ExplainWithNoPixelDiagnosesTheImage) {
    EXPECT_TRUE(mentions(litness({"explain", "sphere", "--set", "light.type=point"}).output,
                         {"inside the mesh", "--pixel"}));
    const Json report =
        jsonOf(litness({"explain", "plane", "--set", "object.cull=front", "--json"}));
    EXPECT_EQ(report["pixels_drawn"], 0);
    EXPECT_EQ(report["triangles"]["culled"], 2);
}

TEST_F(CommandLine, ExplainRefusesAPixelOutsideTheImage) {
    for (const char* pixel : {"64,0", "0,-1", "3", "a,b", "1,2,3"}) {
        expectRefusal(litness({"explain", "cube", "--size", "64x48", "--pixel", pixel}), 2,
                      {"--pixel", "63,47"});
    }
}

TEST_F(CommandLine, RenderShowsAViewWithItsLegendAndCountsTheStages) {
    const Outcome outcome = litness(
        {"render", "cube", "--size", "400x300", "--show", "facing", "--stats", "-o", "a.png"});
    EXPECT_TRUE(mentions(outcome.output, {"front", "back", "36 vertices", "10 culled", " ms"}));
    litness(
        {"render", "cube", "--size", "400x300", "--show", "facing", "--no-legend", "-o", "b.png"});
    EXPECT_EQ(centreOf(picture("a.png")), centreOf(picture("b.png")));
    EXPECT_NE(picture("a.png").at(1, 298), picture("b.png").at(1, 298));
    expectRefusal(litness({"render", "cube", "--show", "normal_length", "-o", "c.png"}), 2,
                  {R"("normal-length")"});
    EXPECT_FALSE(folder.has("c.png"));
}

}  // namespace
}  // namespace raster::test
