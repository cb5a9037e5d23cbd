#include "tests/support/command_line.h"
#include "tests/support/scenes.h"

namespace raster::test {
namespace {

// Two triangles of a square, wound against each other.
const std::string patchySquare = "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nf 1 2 3\nf 1 4 3\n";

TEST_F(CommandLine, HelpAndVersionAreResults) {
    const Outcome help = litness({"--help"});
    EXPECT_EQ(help.status, 0);
    EXPECT_TRUE(mentions(help.output, {"view", "render", "diff", "inspect", "bench"}));
    EXPECT_TRUE(mentions(litness({"render", "--help"}).output, {"--size", "--threads", "--set"}));
    EXPECT_TRUE(litness({"--version"}).output.starts_with("litness "));
}

TEST_F(CommandLine, EveryCommandsHelpHasAnExample) {
    for (const std::string command :
         {"view", "render", "explain", "diff", "compare", "export", "inspect", "shader", "bench"}) {
        EXPECT_TRUE(
            mentions(litness({command, "--help"}).output, {"Example:\n  litness " + command}));
    }
}

TEST_F(CommandLine, AFlagsNumberIsNeverNan) {
    expectRefusal(litness({"render", "cube", "-o", "a.png", "--frames", "2", "--spin", "nan"}), 2,
                  {"--spin", "nan"});
}

TEST_F(CommandLine, ALargeFileShowsThatItIsLoading) {
    std::string comments;
    for (int line = 0; line < 31'000; ++line) {
        comments += "#" + std::string(999, '-') + "\n";
    }
    folder.write("large.obj", comments + patchySquare);
    const Outcome outcome = litness({"inspect", "large.obj", "--json"});
    EXPECT_EQ(jsonOf(outcome).at("triangles"), 2);
    EXPECT_TRUE(mentions(outcome.errors, {"loading large.obj: reading 31 MB"}));
}

TEST_F(CommandLine, RenderWritesTheReferencesImageInSilenceAndNeedsNoOpenGl) {
    const Image expected =
        load("torus", {"object.rotate=30,0,0", "object.color=1,0.5,0"}).image({70, 45});
    for (const std::string flag : {"--renderer=fast", "--renderer=reference", "--threads=3"}) {
        const Outcome outcome =
            litness({"render", "--set", "object.rotate=30,0,0", "torus", "-o", flag + ".png",
                     "--size", "70x45", "--set", "object.color=1,0.5,0", flag},
                    {noOpenGlDriver});
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.output + outcome.errors, "");
        EXPECT_TRUE(sameImage(picture(flag + ".png"), expected));
    }
}

TEST_F(CommandLine, PathsMayHaveSpacesAndAccents) {
    folder.write("mes modèles/carré.obj", patchySquare);
    const std::string scene = folder.write("mes modèles/la scène.toml",
                                           "image.size = [20, 30]\n[[object]]\nmesh = 'carré.obj'");
    EXPECT_EQ(litness({"render", "mes modèles/la scène.toml", "-o", "l'été 1.png"}).status, 0);
    EXPECT_TRUE(sameImage(picture("l'été 1.png"), load(scene).image({20, 30})));
}

TEST_F(CommandLine, RenderWarnsOfAnImageThatShowsNothing) {
    const Outcome outcome =
        litness({"render", "plane", "-o", "a.png", "--size", "8x8", "--set", "object.cull=front"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(mentions(outcome.errors, {"warning", "all black", "litness explain"}));
}

TEST_F(CommandLine, InspectReportsOnOutputAndWarnsOnErrors) {
    folder.write("a.mtl", "newmtl paint\nKd 0.1 0.5 1\nmap_Kd wood.png\n");
    folder.write("wood.png", "not read");
    folder.write("a.obj", "mtllib a.mtl\nusemtl paint\n" + patchySquare);
    const Outcome outcome = litness({"inspect", "a.obj", "--json", "--set", "object.scale=2"});
    const Json report = jsonOf(outcome);
    EXPECT_EQ(report.at("triangles"), 2);
    EXPECT_EQ(report.at("bounds"), Json::parse("[[0, 0, 0], [4, 6, 0]]"));
    EXPECT_EQ(report.at("area"), 24);
    EXPECT_EQ(report.at("flipped_triangles"), 1);
    EXPECT_EQ(report.at("materials").at(0).at("color"), Json::parse("[0.1, 0.5, 1]"));
    EXPECT_EQ(report.at("materials").at(0).at("texture"), "wood.png");
    EXPECT_TRUE(mentions(outcome.errors, {"warning", "a.obj", "winding"}));

    EXPECT_TRUE(
        mentions(litness({"inspect", "a.obj"}).output, {"triangles:", "1 flipped", "paint"}));
    const Json cube = jsonOf(litness({"inspect", "cube", "--json"}));
    EXPECT_TRUE(cube.at("materials").at(0).at("texture").is_null());
}

TEST_F(CommandLine, JsonSurvivesInfinityAndNamesThatAreNotUtf8) {
    folder.write("a.mtl", "newmtl caf\xe9\n");
    folder.write("a.obj", "mtllib a.mtl\nusemtl caf\xe9\n" + patchySquare);
    EXPECT_EQ(jsonOf(litness({"inspect", "a.obj", "--json"})).at("materials").at(0).at("name"),
              "caf\ufffd");

    folder.write("a.frag", "out vec4 c; void main() { c = vec4(1.0 / (gl_FragCoord.x - 0.5)); }");
    const Json story = jsonOf(litness({"explain", "a.frag", "--pixel", "0,0", "--json"}));
    EXPECT_EQ(story.at("fragments").at(0).at("color").at(0), "inf");
}

TEST_F(CommandLine, BadUsageIsStatusTwo) {
    expectRefusal(litness({}), 2, {"render"});
    expectRefusal(litness({"draw"}), 2, {"draw"});
    expectRefusal(litness({"render", "cube"}), 2, {"--output"});
    expectRefusal(litness({"inspect"}), 2, {"INPUT"});
    expectRefusal(litness({"inspect", "cube", "--jsno"}), 2, {"--jsno"});
    expectRefusal(litness({"inspect", "cube", "--threads", "0"}), 2, {"--threads"});
    expectRefusal(litness({"render", "cube", "-o", "a.png", "--renderer", "vk"}), 2, {"reference"});
    for (const char* size : {"0x5", "100", "8x8x8", "99999x1"}) {
        expectRefusal(litness({"inspect", "cube", "--size", size}), 2, {size, "1280x720"});
    }
}

TEST_F(CommandLine, BadInputIsStatusTwoForEveryCommand) {
    folder.write("scene.toml", "[[object]]\nmesh = 'cube'\ncolour = [1, 0, 0]\n");
    for (const char* command : {"view", "diff", "inspect", "bench"}) {
        expectRefusal(litness({command, "scene.toml"}), 2, {"scene.toml:3:", "\"color\""});
    }
    expectRefusal(litness({"render", "gone.obj", "-o", "a.png"}), 2, {"gone.obj"});
    EXPECT_FALSE(folder.has("a.png"));
}

TEST_F(CommandLine, BadOutputIsStatusTwoAndReplacesNoModel) {
    folder.write("a.obj", patchySquare);
    expectRefusal(litness({"render", "cube", "-o", "a.obj"}), 2, {"a.obj", ".png"});
    EXPECT_EQ(folder.read("a.obj"), patchySquare);
    expectRefusal(litness({"render", "cube", "-o", "no/a.png", "--size", "8x8"}), 2, {"no/a.png"});
}

TEST_F(CommandLine, ViewWithNoDisplayPointsToRender) {
    expectRefusal(litness({"view"}, {"SDL_VIDEODRIVER=dummy", noSessionBus}), 2,
                  {"no display", "litness render"});
}

TEST_F(CommandLine, NeedingOpenGlWithNoDriverIsStatusThree) {
    expectRefusal(litness({"diff", "cube", "--json"}, {noOpenGlDriver}), 3, {"install", "libegl1"});
    expectRefusal(litness({"render", "cube", "-o", "a.png", "--renderer", "gl"}, {noOpenGlDriver}),
                  3, {"install"});
}

TEST_F(CommandLineWithOpenGl, DiffWritesThreePicturesAndAVerdict) {
    const Json report =
        jsonOf(litness({"diff", "sphere", "--size", "160x90", "--out", "new/é d", "--json"}));
    EXPECT_EQ(report.at("verdict"), "match");
    EXPECT_EQ(report.at("pixels_differing"),
              160 * 90 - countOf(picture("new/é d/diff.png"), black));
    EXPECT_EQ(report.at("max_difference") == 0, report.at("pixels_differing") == 0);
    EXPECT_TRUE(sameImage(picture("new/é d/cpu.png"), load("sphere").image({160, 90})));

    EXPECT_EQ(
        litness({"render", "sphere", "--size", "160x90", "-o", "a.png", "--renderer", "gl"}).status,
        0);
    EXPECT_TRUE(sameImage(picture("new/é d/gl.png"), picture("a.png")));

    const Outcome text = litness({"diff", "sphere", "--size", "160x90"});
    EXPECT_TRUE(mentions(text.output, {report.at("gl_renderer").get<std::string>(), "match"}));
    EXPECT_TRUE(folder.has("litness-diff/diff.png"));
    expectRefusal(litness({"diff", "cube", "--size", "8x8", "--out", "a.png"}), 2,
                  {"a.png", "--out"});
}

TEST_F(CommandLineWithOpenGl, ImagesThatDifferAreStatusOne) {
    const Json report =
        jsonOf(litness({"diff", "cube", "--size", "160x90", "--set", "object.normals=smooth",
                        "--set", "mistakes.no_renormalization=true", "--json"}),
               1);
    EXPECT_EQ(report.at("verdict"), "differ");
    EXPECT_EQ(report.at("suspects"), Json({"no_renormalization"}));
}

}  // namespace
}  // namespace raster::test
