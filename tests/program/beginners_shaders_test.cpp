// Runs `explain` and `init` on shaders with the mistakes that beginners make.
#include <filesystem>

#include "raster/trace/stepping.h"
#include "tests/support/command_line.h"
#include "tests/support/questions.h"

namespace raster::test {
namespace {

class BeginnersShader : public CommandLine {
protected:
    // The body starts on line 2.
    void writeToy(const std::string& body) const {
        folder.write("a.frag", "void mainImage(out vec4 c, vec2 p) {\n" + body + "\n}");
    }

    Json diagnosis(Strings flags = {}, const std::string& input = "a.frag") const {
        flags.insert(flags.begin(), {"explain", input, "--size", "32x32", "--json"});
        return jsonOf(litness(flags)).at("diagnosis");
    }

    static void expectFirst(const Json& findings, const char* cause, int line,
                            const Strings& phrases) {
        ASSERT_FALSE(findings.empty());
        EXPECT_EQ(findings[0].at("cause"), cause) << findings;
        EXPECT_EQ(findings[0].at("line"), line) << findings;
        EXPECT_TRUE(mentions(findings[0].at("text").get<std::string>(), phrases));
    }
};

TEST_F(BeginnersShader, AGlobalDoesNotHideTheStoryAndALoopIsFolded) {
    folder.write("a.frag",
                 "float sum = 0.5;\nvoid mainImage(out vec4 c, vec2 p) {\n"
                 "for (int i = 0; i < 300; ++i)\nsum *= 0.999;\nc = vec4(sum); }");
    const std::string story = litness({"explain", "a.frag", "--pixel", "3,3"}).output;
    EXPECT_TRUE(mentions(story, {"c = vec4(sum);", "sum = 0.3704, the last of 300 times"}));
    EXPECT_LT(std::ranges::count(story, '\n'), 30);
}

TEST_F(BeginnersShader, TheNanThatReachesTheColourComesBeforeHarmlessProblems) {
    writeToy(
        "float unused = sqrt(-p.x);\nfloat fade = smoothstep(90.0, 2.0, p.x);\nfloat h = log(p.y - "
        "99.0);\nc = vec4(fade * h);");
    const Json findings = diagnosis({"--pixel", "3,3"});
    expectFirst(findings, "undefined", 4, {"log(", "reaches the colour"});
    ASSERT_EQ(findings.size(), 3) << findings;
    EXPECT_EQ(findings[1].at("harmless"), true);
    EXPECT_EQ(findings[2].at("harmless"), true);
    expectFirst(diagnosis(), "undefined", 4, {"log("});
}

TEST_F(BeginnersShader, AZeroIsFollowedBackToItsLine) {
    writeToy(
        "float inside = step(99.0, p.x);\nfloat strength = inside * 0.5;\nvec3 base = vec3(1, 0.5, "
        "0.2);\nc = vec4(base * strength, 1);");
    expectFirst(diagnosis(), "computed black", 2,
                {"inside is 0", "comparison", "line 3, inside is a factor"});
    writeToy(
        "vec3 sum = vec3(0);\nfor (int i = 0; i < 3; ++i) {\nfloat fall = max(1.0 - p.x - 5.0, "
        "0.0);\nsum += fall * vec3(1, 2, 3); }\nc = vec4(sum, 1);");
    expectFirst(diagnosis({"--pixel", "0,0"}), "computed black", 4,
                {"fall is 0", "-4.5 is clamped to 0"});
    writeToy("float gain = 0.0;\nfloat other = 0.0;\nc = vec4(p.xyx * gain, other);");
    expectFirst(diagnosis(), "computed black", 2, {"gain is 0", "constant"});
}

TEST_F(BeginnersShader, MistakesThatDoNotGiveBlackAreNamedToo) {
    writeToy("c = vec4(255, 128, 0, 1);");
    expectFirst(diagnosis(), "overbright", 2, {"255"});
    writeToy("float part = 1 / 2;\nc = vec4(0.3 + part);");
    expectFirst(diagnosis(), "integer division", 2, {"1 / 2 is 0"});
    writeToy("ivec2 at = ivec2(p);\nfloat u = at.x / 64;\nc = vec4(u + 0.5);");
    expectFirst(diagnosis({"--pixel", "5,0"}), "integer division", 3, {"5 / 64 is 0"});
    writeToy(
        "vec3 normal = normalize(vec3(p, 20));\nc = vec4(max(dot(normal, vec3(1, 1, 1)), 0.0) * "
        "0.4);");
    expectFirst(diagnosis(), "not unit length", 3, {"second", "1.73"});

    writeToy(
        "int n = int(p.x);\nc = vec4(float(n / 4) / 8.0, float(n % 4) / 4.0, p.y * 1 / 64, 1);");
    EXPECT_EQ(diagnosis(), Json::array());
}

TEST_F(BeginnersShader, EachLineThatDropsAFractionIsNamed) {
    writeToy(
        "vec3 base = vec3(1, 128 / 255, 0);\nfloat strength = 1 / 2;\nc = vec4(strength * base, "
        "1);");
    const Json findings = diagnosis();
    ASSERT_EQ(findings.size(), 2);
    EXPECT_EQ(findings[1].at("line"), 3);
}

TEST_F(BeginnersShader, TheDigitsOfAFloatAreNoIntegerDivision) {
    writeToy("c = vec4(3.14 / 4., .5 / 3, 1 / 2.5, 1e-1 / 3);");
    EXPECT_EQ(diagnosis(), Json::array());
}

TEST_F(BeginnersShader, InitSetsAnArrayOfSamplers) {
    folder.write("a.frag",
                 "in vec2 uv; out vec4 c; uniform sampler2D t[2];\nvoid main() { c = texture(t[0], "
                 "uv) * texture(t[1], uv); }");
    ASSERT_EQ(litness({"init", "a.frag"}).status, 0);
    const Outcome outcome = litness({"render", "a.toml", "-o", "a.png", "--size", "32x32"});
    EXPECT_EQ(outcome.errors, "");
    EXPECT_GT(centreOf(picture("a.png")).r, 100);
}

TEST_F(BeginnersShader, NoneOfThoseIsFoundInTheExamples) {
    int count = 0;
    for (const std::string path : {"", "/lessons", "/gallery"}) {
        for (const auto& file :
             std::filesystem::directory_iterator(LITNESS_SOURCE_DIR "/examples" + path)) {
            if (file.path().extension() == ".toml" || file.path().extension() == ".frag") {
                for (const Json& finding : diagnosis({}, file.path())) {
                    const std::string cause = finding.at("cause");
                    EXPECT_TRUE(cause != "overbright" && cause != "integer division" &&
                                cause != "not unit length")
                        << file.path() << finding;
                }
                ++count;
            }
        }
    }
    EXPECT_GT(count, 20);
}

TEST_F(BeginnersShader, AVertexShaderThatShowsNothingIsGivenItsRemedy) {
    folder.write("a.frag", "#version 330 core\nout vec4 color; void main() { color = vec4(1); }");
    for (const auto& [product, phrase] :
         {std::pair("model * view * projection * vec4(position, 1.0)", "another order"),
          {"projection * view * model * vec4(position, 0.0)", "w = 1"}}) {
        folder.write(
            "a.vert",
            std::string(
                "#version 330 core\nin vec3 position; uniform mat4 model, view, projection;\n"
                "void main() { gl_Position = ") +
                product + "; }");
        const Json findings = diagnosis({"--set", "camera.eye=0,0,9", "--set", "camera.near=5"});
        expectFirst(findings, "vertex shader", 3,
                    {phrase, "projection * view * model * vec4(position, 1.0)"});
        EXPECT_EQ(findings.size(), 1) << findings;
    }
}

TEST(DepthOnlyShader, NeedsNoColour) {
    const std::string empty = "#version 330\nvoid main() {}";
    EXPECT_TRUE(mentions(loadShader(empty).warnings, {"no colour is written"}));
    EXPECT_EQ(loadShader(empty, {"object.color_mask=none"}).warnings, "");
    EXPECT_EQ(loadShader("#version 330\nvoid main() { gl_FragDepth = 0.5; }").warnings, "");
}

TEST_F(BeginnersShader, InitWritesASceneThatShowsSomethingAndReplacesNoFile) {
    folder.write("my \"lit\".frag", R"(#version 330 core
        in vec3 normal; in vec2 texcoord; out vec4 color;
        struct Lamp { vec3 direction, diffuse; };
        uniform Lamp lamps[2];
        uniform sampler2D paint; uniform samplerCube sky; uniform sampler3D fog; uniform sampler2DShadow shade;
        uniform float gains[3]; uniform mat3 turn; uniform int count; uniform bool isOff; uniform float time;
        void main() {
            color = texture(paint, texcoord) * texture(sky, normal) * texture(fog, normal) * texture(shade, vec3(0.5)) * gains[count];
            color.rgb *= lamps[1].diffuse * max(dot(turn * normal, -lamps[0].direction), 0.0) * (isOff ? time : 1.0);
        })");
    ASSERT_EQ(litness({"init", "my \"lit\".frag"}).status, 0);
    const Outcome drawn = litness({"render", "my \"lit\".toml", "--size", "32x32", "-o", "a.png"});
    EXPECT_EQ(drawn.errors, "");
    EXPECT_GT(picture("a.png").at(16, 16).r, 60);
    EXPECT_TRUE(mentions(folder.read("my \"lit\".toml"), {"# time (float) is set by Litness"}));
    expectRefusal(litness({"init", "my \"lit\".frag"}), 2, {"exists"});
}

TEST(Stepping, LeavesCallsAndLoopsAndFindsLinesAndIterations) {
    const Questioned asked{loadShader(R"(float twice(float x) {
        float y = 2.0 * x;
        return y; }
    void mainImage(out vec4 c, vec2 p) {
        float sum = 0.0;
        for (int i = 0; i < 3; ++i) {
            for (int j = 0; j < 4; ++j)
                sum += twice(1.0);
            sum += 100.0;
        }
        c = vec4(sum); })")};
    const trace::PixelStory story = asked.centre();
    const trace::ShaderRun& run = story.mainFragment()->run;
    const int inCall = runToLine(run, 0, 2), inLoop = stepOut(run, inCall),
              afterInner = stepOut(run, inLoop);
    EXPECT_EQ(run.steps[inCall].name, "y");
    EXPECT_EQ(run.steps[inLoop].value, std::vector{2.0});
    EXPECT_EQ(run.steps[afterInner].value, std::vector{108.0});
    EXPECT_EQ(run.steps[stepOut(run, afterInner)].line, 11);
    ASSERT_EQ(repeatsOf(run, inLoop).size(), 12);
    EXPECT_EQ(run.steps[repeatsOf(run, inLoop)[4]].value, std::vector{110.0});
    EXPECT_EQ(runToLine(run, inLoop, 10), inLoop);
}

}  // namespace
}  // namespace raster::test
