// Judges images from a rasterizer that shares no code with Litness, and really makes each mistake.
#include <gmock/gmock.h>
#include <numbers>

#include <cmath>

#include "tests/support/command_line.h"
#include "tests/support/learners_rasterizer.h"

namespace raster::test {
namespace {

class Grading : public CommandLine {
protected:
    // Two balls overlap. One has large triangles, and many of the other's are under a pixel.
    void SetUp() override {
        folder.write("balls.toml", R"(
            image = { size = [160, 120], background = [0.1, 0.2, 0.3] }
            [[object]]
            mesh = "sphere"
            detail = [40, 80]
            translate = [0.7, 0, 1]
            scale = 0.6
            color = [0.5, 0.3, 0.1]
            cull = "back"
            [[object]]
            mesh = "sphere"
            detail = [8, 12]
            color = [0.2, 0.5, 0.4]
            cull = "back"
        )");
        ASSERT_EQ(litness({"export", "balls.toml", "--out", "data"}).status, 0);
    }

    void draw(const std::string& name, const Habits& habits) const {
        folder.write(name, drawExported(folder.pathOf("data"), habits));
    }
};

struct StudentsMistake {
    Habits habits;
    Strings suspects;
    std::string kind, phrase;  // of the first observation
};

TEST_F(Grading, EachMistakeIsDescribedAndNamedAndNoneIsPutDownToPrecision) {
    const std::vector<StudentsMistake> mistakes{
        {{.negatesLight = true},
         {"negated_light", "reversed_winding"},
         "shading",
         "The same pixels are covered"},
        {{.takesAbsoluteValue = true}, {"abs_for_max"}, "shading", "too bright"},
        {{.lightLength = std::numbers::sqrt3},
         {"unnormalized_light"},
         "scale",
         "1.73 times too bright"},
        {{.lightLength = 0.8}, {}, "scale", "1.25 times too dark"},
        {{.shrinksViewport = true}, {"viewport_off_by_one"}, "coverage", "should be covered"},
        {{.stopsShortOfBox = true}, {"short_bounding_box"}, "coverage", "should be covered"},
        {{.dropsTinyTriangles = true},
         {"dropped_small_triangles"},
         "coverage",
         "Only triangles under a pixel"},
        {{.keepsFarthest = true},
         {"reversed_depth_test", "no_depth_test"},
         "depth order",
         "the farthest one won"},
        {{.movesLeft = 3}, {}, "shift", "moved 3 pixels left."}};
    for (const auto& [habits, suspects, kind, phrase] : mistakes) {
        SCOPED_TRACE(phrase);
        draw("mine.ppm", habits);
        const Json result =
            jsonOf(litness({"diff", "balls.toml", "--against", "mine.ppm", "--json"}), 1);
        EXPECT_THAT(result.at("suspects").get<Strings>(),
                    testing::UnorderedElementsAreArray(suspects));
        ASSERT_FALSE(result.at("observations").empty());
        EXPECT_EQ(result.at("observations")[0].at("kind"), kind);
        EXPECT_TRUE(mentions(result.at("observations")[0].at("text").get<std::string>(), {phrase}));
        EXPECT_TRUE(result.at("coarser_precision").is_null());
    }
}

TEST_F(Grading, AFlatColourOneStepTooDarkIsTruncationOnlyIfItsFractionWasDropped) {
    const auto suspectsFor = [&](const std::string& right, const std::string& drawn) {
        const auto run = [&](Strings words, const std::string& grey) {
            words.insert(words.end(), {"--size", "32x32", "--set", "object.shader=unlit", "--set",
                                       "object.color=" + grey + ',' + grey + ',' + grey});
            return litness(words).output;
        };
        run({"render", "plane", "-o", "mine.png"}, drawn);
        return Json::parse(run({"diff", "plane", "--against", "mine.png", "--json"}, right))
            .at("suspects");
    };
    EXPECT_EQ(suspectsFor("0.25", "0.247"), Json::array({"truncation"}));  // 63.75 became 63.
    EXPECT_EQ(suspectsFor("0.252", "0.247"), Json::array());               // 64.26 became 63.
}

TEST_F(Grading, ATextureThatIsOffByHalfATexelIsNotPutDownToCoarseVertices) {
    const std::string bricks = LITNESS_SOURCE_DIR "/examples/gallery/textures/bricks.png";
    const auto run = [&](Strings words, const std::string& repeat) {
        words.insert(words.end(), {"--size", "96x96", "--set", "object.shader=unlit", "--set",
                                   "image.background=0,0,1", "--set", "object.texture=" + bricks,
                                   "--set", "object.texture.repeat=" + repeat});
        return litness(words).output;
    };
    run({"render", "plane", "-o", "mine.png"}, "1.004");
    const Json result = Json::parse(run({"diff", "plane", "--against", "mine.png", "--json"}, "1"));
    EXPECT_EQ(result.at("verdict"), "differ");
    EXPECT_TRUE(result.at("coarser_precision").is_null());
}

TEST_F(Grading, AFolderBecomesOneTableInWhichNamesStayTextAndABadFileIsARow) {
    draw("class/=1+1 <b>\"x\".ppm", {});
    draw("class/dark.ppm", {.negatesLight = true});
    folder.write("class/broken.png", "no image");
    const Json result =
        jsonOf(litness({"diff", "balls.toml", "--against-each", "class", "--json"}), 2);
    ASSERT_EQ(result.at("scenes").size(), 3);
    EXPECT_EQ(result.at("scenes")[0].at("verdict"), "match");
    EXPECT_TRUE(result.at("scenes")[1].contains("error"));
    EXPECT_EQ(result.at("scenes")[2].at("verdict"), "differ");

    EXPECT_TRUE(mentions(
        folder.read("litness-diff/summary.csv"),
        {R"("'=1+1 <b>""x"".ppm",match,"")", R"("broken.png",error,)", "Suspect negated_light"}));
    const std::string page = folder.read("litness-diff/summary.html");
    EXPECT_TRUE(mentions(
        page, {"=1+1 &#60;b&#62;", R"(<img src="./dark/gl.png")", "Suspect negated_light"}));
    EXPECT_EQ(picture("litness-diff/dark/gl.png").size, (Size{160, 120}));

    // A later run must not leave the old grades lying beside its own results.
    litness({"diff", "balls.toml", "--against", "class/dark.ppm"});
    EXPECT_FALSE(folder.has("litness-diff/summary.csv"));
    expectRefusal(litness({"diff", "balls.toml", "--against-each", "nowhere"}), 2, {"nowhere"});
}

TEST_F(Grading, ExportHoldsAUsersShaderAndTheEnvironment) {
    const std::string scene = LITNESS_SOURCE_DIR "/examples/gallery/environment.toml";
    const Outcome outcome = litness({"export", scene, "--size", "32x32", "--out", "sky"});
    EXPECT_EQ(outcome.errors, "");
    const Json sky = Json::parse(folder.read("sky/scene.json"));
    const Json& levels =
        sky.at("draws")[0].at("program").at("samplers").at("environmentMap")[0].at("levels");
    ASSERT_EQ(levels.size(), 6);
    EXPECT_EQ(picture("sky/" + levels[5][0].get<std::string>()).size, (Size{8, 8}));
    EXPECT_EQ(sky.at("environment").at("uniforms").at("screenToDirection").size(), 9);

    folder.write(
        "own.frag",
        "uniform float shade = 0.25; void mainImage(out vec4 c, vec2 p) { c = vec4(shade); }");
    ASSERT_EQ(litness({"export", "own.frag", "--size", "8x8", "--out", "own"}).status, 0);
    const Json program = Json::parse(folder.read("own/scene.json")).at("draws")[0].at("program");
    EXPECT_EQ(program.at("uniforms").at("shade"), Json::array({0.25}));
    EXPECT_TRUE(
        mentions(folder.read("own/" + program.at("fragment").get<std::string>()), {"mainImage"}));
}

}  // namespace
}  // namespace raster::test
