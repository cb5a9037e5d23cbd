#include <unistd.h>
#include "tests/support/command_line.h"
#include "tests/support/learners_rasterizer.h"
#include "tests/support/questions.h"
#include "tests/support/random_scene.h"

namespace raster::test {
namespace {

class AnyonesImage : public CommandLine {
protected:
    Json verdictOn(const Habits& habits, int status, Strings flags = {}) const {
        EXPECT_EQ(litness({"export", scene, "--size", "200x150", "--out", "data"}).status, 0);
        folder.write("mine.ppm", drawExported(folder.pathOf("data"), habits));
        flags.insert(flags.begin(),
                     {"diff", scene, "--size", "200x150", "--against", "mine.ppm", "--json"});
        return jsonOf(litness(flags, {noOpenGlDriver}), status);
    }

    const std::string scene = folder.write("a.toml", R"(
        image.background = [0.2, 0.4, 0.6]
        object = [{mesh = 'torus', rotate = [50, 20, 0], scale = [1.5, 1, 1], color = [1, 0.6, 0.2], detail = [12, 24]},
                  {mesh = 'cube', rotate = [20, 30, 40], scale = 0.5}])");
};

TEST_F(AnyonesImage, ARightRasterizerMatchesWithNoOpenGl) {
    const Json report = verdictOn({}, 0);
    EXPECT_EQ(report["causes"]["unexplained"], 0);
    EXPECT_GT(report["pixels_differing"], 0);
    EXPECT_EQ(report["suspects"], Json::array());
    EXPECT_TRUE(sameImage(picture("data/expected.png"), picture("litness-diff/cpu.png")));
}

TEST_F(AnyonesImage, ItsMistakesAreNamed) {
    EXPECT_EQ(verdictOn({.writesBottomRowFirst = true}, 1)["suspects"], Json({"upside_down"}));
    EXPECT_EQ(verdictOn({.samplesCorners = true}, 1)["suspects"], Json({"half_pixel_offset"}));
    EXPECT_EQ(verdictOn({.truncates = true}, 1)["suspects"], Json({"truncation"}));
    EXPECT_EQ(verdictOn({.samplesCorners = true, .writesBottomRowFirst = true}, 1)["suspects"],
              Json({"upside_down", "half_pixel_offset"}));
}

TEST_F(AnyonesImage, ACoarserPrecisionIsOfferedAndThenExplainsIt) {
    const Json report = verdictOn({.roundsVertices = true}, 1);
    EXPECT_EQ(report["suspects"], Json::array());
    const std::string bits = report["coarser_precision"]["subpixel_bits"].dump();
    EXPECT_GT(verdictOn({.roundsVertices = true}, 0, {"--subpixel-bits", bits})["causes"]["edge"],
              0);
}

TEST_F(CommandLine, AnImageWithNoAlphaIsComparedOnColourAlone) {
    const Strings flags{"diff",     "plane",
                        "--size",   "2x1",
                        "--set",    "image.background=1,0,0,0",
                        "--set",    "object.cull=front",
                        "--against"};
    const auto statusWith = [&](const std::string& name, const std::string& bytes) {
        Strings all = flags;
        all.push_back(folder.write(name, bytes));
        return litness(all).status;
    };
    using namespace std::string_literals;
    EXPECT_EQ(statusWith("text.ppm", "P3\r\n2 1 # wide\r\n15\r\n15 0 0 15 0 0\r\n"), 0);
    EXPECT_EQ(statusWith("bytes.ppm", "P6 2 1 255\n\xff\0\0\xff\0\0"s), 0);
    EXPECT_EQ(statusWith("deep.ppm", "P6 2 1 65535\n\xff\xff\0\0\0\0\xff\xff\0\0\0\0"s), 0);
    EXPECT_EQ(statusWith("a.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x18\0\0\0\xff\0\0\xff"s), 0);
    EXPECT_EQ(statusWith("short.tga", folder.read("a.tga").substr(0, 22)), 2);
    EXPECT_EQ(statusWith("short.ppm", "P6 2 1 255\n\xff"), 2);
    EXPECT_EQ(statusWith("bright.ppm", "P3 2 1 255 256 0 0 255 0 0"), 2);
    writePng(folder.pathOf("opaque.png"), {{2, 1}, {red, red}});
    EXPECT_EQ(statusWith("copy.png", folder.read("opaque.png")), 1);
}

TEST_F(CommandLine, DiffNamesBothSizesAndNeverReplacesTheImageThatItJudges) {
    litness({"render", "cube", "--size", "8x6", "-o", "gl.png"});
    expectRefusal(litness({"diff", "cube", "--against", "gl.png"}), 2,
                  {"8x6", "1280x720", "--size 8x6"});
    expectRefusal(litness({"diff", "cube", "--size", "8x6", "--against", "gl.png", "--out", "."}),
                  2, {"replace"});
}

TEST_F(CommandLineWithOpenGl, DiffOfManyScenesGoesOnPastFailures) {
    folder.write("<b>&.toml",
                 "object.mesh = 'plane'\nobject.rotate = [-70, 0, 0]\nmistakes.no_near_clipping = "
                 "true\ncamera = {eye = [0, 0, 0.5], near = 0.45}");
    const Json report = jsonOf(litness({"diff", "lost.obj", "<b>&.toml", "cube", "--size", "64x48",
                                        "--out", "out", "--json"}),
                               2);
    EXPECT_TRUE(mentions(report["scenes"][0]["error"], {"lost.obj"}));
    EXPECT_EQ(report["scenes"][1]["suspects"][0], "no_near_clipping");
    EXPECT_EQ(report["scenes"][2]["verdict"], "match");
    EXPECT_TRUE(mentions(folder.read("out/junit.xml"),
                         {R"(tests="3" failures="1" errors="1")", "&#60;b&#62;&#38;.toml"}));
    EXPECT_TRUE(mentions(folder.read("out/summary.html"), {"cube/report.html"}));
    EXPECT_TRUE(folder.has("out/cube/report.html"));
}

TEST_F(CommandLineWithOpenGl, StrictFailsAMatchThatProvesLittle) {
    const Strings blank{"diff", "plane", "--size", "8x8", "--set", "object.cull=front"};
    EXPECT_TRUE(mentions(litness(blank).output, {"both images are blank"}));
    EXPECT_EQ(litness(blank).status, 0);
    EXPECT_EQ(litness(blank, {"LITNESS_STRICT=1"}).status, 1);
    EXPECT_EQ(
        litness({"diff", "plane", "--size", "8x8", "--strict", "--set", "object.texture=lost.png"})
            .status,
        1);
    EXPECT_EQ(litness({"diff", "plane", "--size", "8x8", "--strict"}).status, 0);
}

// Each thread takes address space for its stack and its heap, and llvmpipe crashes when that runs
// out.
TEST_F(CommandLineWithOpenGl, TheDriverGetsNoMoreThreadsThanThereAreCores) {
    if (isSanitized) {
        GTEST_SKIP() << "a sanitizer needs more address space than the limit leaves";
    }
    for (const std::string command : {"diff", "bench --seconds 0"}) {
        const Outcome outcome = run(
            {{"sh", "-c",
              R"(ulimit -v 4000000 && exec "$0" )" + command + " cube --size 64x64 --threads 230",
              LITNESS_PROGRAM},
             {"OMP_WAIT_POLICY=passive"},
             folder.pathOf()});
        // With many cores, there may still be too little room, which is an error and not a crash.
        EXPECT_TRUE(outcome.status == 0 || outcome.status == 2)
            << command << ": " << outcome.status;
    }
}

TEST_F(CommandLineWithOpenGl, ACentroidVaryingInPerspectiveRaisesNoFalseAlarm) {
    folder.write("a.frag",
                 "centroid in vec3 position; out vec4 color; void main() { color = "
                 "vec4(abs(position), 1); }");
    const Outcome outcome = litness({"diff", "a.frag", "--size", "48x48", "--set",
                                     "image.samples=4", "--set", "object.detail=4,5"});
    EXPECT_EQ(outcome.status, 0) << outcome.output;
}

TEST_F(CommandLineWithOpenGl, RandomScenesRaiseNoFalseAlarm) {
    Strings words{"diff"};
    for (unsigned seed = 0; seed < 8; ++seed) {
        words.push_back(folder.write(std::to_string(seed) + ".toml", randomScene(seed)));
        for (const auto& [name, text] :
             randomPipelineScene(seed, "p" + std::to_string(seed), Features::Plain)) {
            folder.write(name, text);
        }
        words.push_back("p" + std::to_string(seed) + ".toml");
    }
    const Outcome outcome = litness(words);
    EXPECT_EQ(outcome.status, 0) << outcome.output;
}

TEST_F(CommandLine, CompareTakesTwoImagesOrTwoFolders) {
    for (const char* name : {"a/same.png", "a/near.png", "a/alone.png", "b/same.png"}) {
        writePng(folder.write(name, ""), {{2, 1}, {red, black}});
    }
    writePng(folder.pathOf("b/near.png"), {{2, 1}, {red, {0, 3, 0, 255}}});
    const Json pair = jsonOf(litness({"compare", "a/near.png", "b/near.png", "--json"}), 1);
    EXPECT_EQ(pair["max_difference"], 3);
    EXPECT_EQ(pair["mean_difference"], 0.5);
    EXPECT_NE(picture("litness-compare/diff.png").at(1, 0), black);
    EXPECT_EQ(jsonOf(litness({"compare", "a/same.png", "b/same.png", "--json"}))["psnr"], "inf");
    EXPECT_EQ(litness({"compare", "a/near.png", "b/near.png", "--color-tolerance", "3"}).status, 0);
    EXPECT_TRUE(mentions(litness({"compare", "a", "b"}).output,
                         {"alone.png: it is only in a", "near.png: differ", "same.png: match"}));
    writePng(folder.pathOf("small.png"), {{1, 1}, {red}});
    expectRefusal(litness({"compare", "a/same.png", "small.png"}), 2, {"2x1", "1x1"});
}

// The script at the end uses the page as a reader would, and writes down what it sees.
TEST_F(CommandLine, TheReportWorksInABrowserAndKeepsTextAsText) {
    if (!isInstalled("chromium")) {
        GTEST_SKIP() << "install the package chromium to test the report";
    }
    const std::string name = "<img src=x onerror=document.title='hacked'>.frag";
    folder.write(name,
                 "void main() { gl_FragColor = vec4(1, 0, 0, 0.4); } // "
                 "</pre><script>document.title='hacked'</script>");
    Image theirs{{8, 8}, std::vector<Rgba8>(64, {255, 0, 0, 102})};
    theirs.at(6, 2) = {1, 200, 3, 4};
    writePng(folder.pathOf("mine.png"), theirs);
    ASSERT_EQ(
        litness({"diff", name, "--size", "8x8", "--against", "mine.png", "--out", "."}).status, 1);
    const std::string page = folder.write("used.html", folder.read("report.html") + R"(<script>
        addEventListener("load", () => {
          const byId = (id) => document.getElementById(id), seen = [document.title, byId("values").textContent];
          const look = () => byId("whole").getContext("2d").getImageData(6, 2, 1, 1).data.join();
          const choose = (mode) => document.querySelector(`[value=${mode}]`).click();
          seen.push("right of the slider " + look());
          byId("split").value = 100;
          byId("split").dispatchEvent(new Event("input", {bubbles: true}));
          seen.push("left of it " + look());
          choose("causes");
          seen.push("as a cause " + look());
          const box = byId("whole").getBoundingClientRect();
          byId("whole").dispatchEvent(new MouseEvent("mousemove", {clientX: box.left + 2, clientY: box.top + 2}));
          seen.push(byId("values").textContent, document.querySelector("h1").textContent, document.querySelector("details pre").textContent);
          choose("flicker");
          const flickers = new Set();
          setInterval(() => {
            flickers.add(look());
            if (flickers.size == 2) document.documentElement.textContent = seen.join("\n") + "\nit flickers";
          }, 100);
        });</script>)");
    Strings words{"chromium",
                  "--headless",
                  "--disable-gpu",
                  "--no-first-run",
                  "--disable-background-networking",
                  "--disable-component-update",
                  "--disable-sync",
                  "--user-data-dir=" + folder.pathOf("profile"),
                  "--virtual-time-budget=700",
                  "--dump-dom",
                  "file://" + page};
    words.insert(words.end(), geteuid() == 0 ? 1 : 0,
                 "--no-sandbox");  // Chromium has none for root.
    EXPECT_TRUE(mentions(
        run({words, {noSessionBus}}).output,
        {"Litness diff\npixel      6,2", "Litness    255, 0, 0, 102", "the other  1, 200, 3, 4",
         "cause      unexplained", "right of the slider 1,200,3,255", "left of it 255,0,0,255",
         "as a cause 255,50,20,255", "pixel      0,0", "cause      equal", "differ &lt;img src=x",
         "&lt;/pre&gt;&lt;script&gt;", "it flickers"}));
}

}  // namespace
}  // namespace raster::test
