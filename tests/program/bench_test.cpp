#include <cmath>
#include <set>

#include "raster/glsl/shader.h"
#include "raster/trace/false_color.h"
#include "tests/support/command_line.h"

namespace raster::test {
namespace {

class Bench : public CommandLine {
protected:
    Outcome quickly(Strings arguments, const Strings& environment = {noOpenGlDriver}) const {
        arguments.insert(arguments.begin(), {"bench", "--seconds", "0"});
        if (std::ranges::count(arguments, "--size") == 0) {
            arguments.insert(arguments.end(), {"--size", "64x36"});
        }
        return litness(arguments, environment);
    }
};

class BenchWithOpenGl : public Bench {
protected:
    void SetUp() override { openGlOrSkip(); }
};

TEST_F(Bench, WithNoDriverTimesTheCpuAlone) {
    const Json report = jsonOf(quickly({"overdraw", "--json"}));
    EXPECT_TRUE(report.at("gl_renderer").is_null());
    const Json& overdraw = report.at("workloads").at(0);
    EXPECT_GT(overdraw.at("cpu_ms").get<double>(), 0);
    EXPECT_TRUE(overdraw.at("gl_ms").is_null());
    EXPECT_TRUE(overdraw.at("ratio").is_null());
    // Eight layers cover each pixel, and only the nearest is shaded.
    EXPECT_NEAR(overdraw.at("covered_fragments_per_s").get<double>() /
                    overdraw.at("shaded_fragments_per_s").get<double>(),
                8, 1e-6);
}

TEST_F(Bench, RecordsItsConditionsAndWhereTheTimeWent) {
    const Json report = jsonOf(quickly({"cube", "--json", "--save", "run.json"}));
    EXPECT_EQ(Json::parse(folder.read("run.json")), report);
    EXPECT_NE(report.at("cpu"), "");
    EXPECT_NE(report.at("compiler"), "");
    EXPECT_TRUE(mentions(report.at("flags").get<std::string>(), {"-ffp-contract=off"}));
    const Json& cube = report.at("workloads").at(0);
    EXPECT_EQ(cube.at("shading"), "C++");
    EXPECT_LE(cube.at("cpu_ms_quartiles").at(0), cube.at("cpu_ms"));
    EXPECT_GE(cube.at("cpu_ms_quartiles").at(1), cube.at("cpu_ms"));
    EXPECT_GT(cube.at("cycles_per_fragment"), 0);
    for (const char* stage : {"geometry", "visibility", "shading", "writing", "serial"}) {
        EXPECT_GT(cube.at("stage_ms").at(stage), 0) << stage;
    }
}

TEST_F(Bench, SweepsEveryCombinationAndOnlyTheSizeChangesTheImage) {
    folder.write("a.frag", "void main() { gl_FragColor = gl_FragCoord / 20.0; }");
    const Json races = jsonOf(quickly({"a.frag", "--size", "20x10,8x8", "--threads", "1,3", "--isa",
                                       "all", "--json"}))
                           .at("workloads");
    EXPECT_EQ(races.size(), 4 * supportedInstructionSets().size());
    std::set<Json> variants, images;
    for (const Json& race : races) {
        variants.insert(
            Json::array({race.at("size"), race.at("threads"), race.at("instruction_set")}));
        images.insert(Json::array({race.at("size"), race.at("image_hash")}));
        const bool isCompiled =
            race.at("instruction_set") != "portable" && compilesGlslToMachineCode();
        EXPECT_EQ(race.at("shading"), isCompiled ? "JIT" : "interpreted");
    }
    EXPECT_EQ(variants.size(), races.size());
    ASSERT_EQ(images.size(), 2U);
    EXPECT_NE(images.begin()->at(1), images.rbegin()->at(1));
}

TEST_F(Bench, ComparesTwoSavedRuns) {
    Json run = jsonOf(quickly({"cube", "plane", "torus", "--json"}));
    const auto setTime = [&](int race, double ms) {
        run["workloads"][race]["cpu_ms"] = ms;
        run["workloads"][race]["cpu_ms_quartiles"] = {0.9 * ms, 1.1 * ms};
    };
    setTime(0, 8);
    setTime(1, 2);
    folder.write("old.json", run.dump());
    setTime(0, 2);
    setTime(1, 2.1);
    run["workloads"][1]["image_hash"] = "other";
    run["workloads"].erase(2);
    run["compiler"] = "newer";
    run["settings"] = {"time=2"};
    folder.write("new.json", "\xef\xbb\xbf" + run.dump());

    const Json comparison =
        jsonOf(litness({"bench", "--compare", "old.json", "new.json", "--json"}));
    const Json& pairs = comparison.at("workloads");
    ASSERT_EQ(pairs.size(), 2U);
    EXPECT_EQ(pairs[0].at("speedup"), 4);
    EXPECT_EQ(pairs[0].at("verdict"), "faster");
    EXPECT_EQ(pairs[0].at("same_image"), true);
    EXPECT_EQ(pairs[1].at("verdict"), "within spread");
    EXPECT_EQ(pairs[1].at("same_image"), false);
    EXPECT_TRUE(mentions(
        litness({"bench", "--compare", "new.json", "old.json"}).output,
        {"compiler: newer", "time=2", "0.25x", "slower", "changed", "in one run only: torus"}));
}

TEST_F(Bench, FailSlowerGatesOnWhatIsSlowerBeyondItsSpread) {
    Json run = jsonOf(quickly({"cube", "plane", "--json"}));
    const auto save = [&](const std::string& name, double lower, double median, double upper) {
        run["workloads"][1]["cpu_ms"] = median;
        run["workloads"][1]["cpu_ms_quartiles"] = {lower, upper};
        folder.write(name, run.dump());
    };
    save("old.json", 9.5, 10, 10.5);
    save("slow.json", 11.5, 12, 12.5);
    save("noisy.json", 10, 15, 20);
    const auto gate = [&](const std::string& before, const std::string& after,
                          const std::string& percent) {
        return litness({"bench", "--compare", before, after, "--fail-slower", percent, "--json"});
    };
    EXPECT_EQ(jsonOf(gate("old.json", "slow.json", "20"), 1)["too_slow"], Json::array({"plane"}));
    EXPECT_EQ(jsonOf(gate("old.json", "slow.json", "21"))["too_slow"], Json::array());
    EXPECT_EQ(gate("old.json", "noisy.json", "20").status, 0);
    EXPECT_EQ(gate("slow.json", "old.json", "0").status, 0);
    EXPECT_EQ(litness({"bench", "--compare", "old.json", "slow.json"}).status, 0);
    EXPECT_TRUE(mentions(
        litness({"bench", "--compare", "old.json", "slow.json", "--fail-slower", "5"}).output,
        {"too slow for --fail-slower: plane"}));
    expectRefusal(gate("old.json", "slow.json", "-1"), 2, {"--fail-slower"});
    expectRefusal(quickly({"cube", "--fail-slower", "5"}), 2, {"--compare"});
}

TEST_F(Bench, WhatIsAskedForTwiceIsTimedOnce) {
    const Json report = jsonOf(quickly({"cube", "cube", "--threads", "1,1", "--isa",
                                        "portable,portable", "--set", "time=2", "--json"}));
    EXPECT_EQ(report.at("workloads").size(), 1U);
    EXPECT_EQ(report.at("settings"), Json::array({"time=2"}));
}

TEST_F(Bench, TheChartKeepsANameAsText) {
    folder.write("<b>&\xe9.toml", "[[object]]\nmesh = 'cube'\n");
    EXPECT_EQ(quickly({"<b>&\xe9.toml", "--chart", "run.svg"}).status, 0);
    EXPECT_TRUE(
        mentions(folder.read("run.svg"), {"<svg ", "&#60;b&#62;&#38;\xef\xbf\xbd.toml", " ms<"}));
}

TEST_F(Bench, ABadInputDoesNotCostTheOthersResults) {
    const Outcome outcome = quickly({"bunyn", "cube", "--save", "run.json"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(mentions(outcome.errors, {"bunyn", "bunny"}));
    EXPECT_EQ(Json::parse(folder.read("run.json")).at("workloads").at(0).at("name"), "cube");
}

TEST_F(Bench, RefusesBadFlagsBeforeItRuns) {
    folder.write("a.json", "{}");
    expectRefusal(quickly({"--isa", "mmx"}), 2, {"mmx", "portable"});
    expectRefusal(quickly({"--size", "8x8,9"}), 2, {"--size 9"});
    expectRefusal(quickly({"--save", "scene.toml"}), 2, {".json"});
    expectRefusal(quickly({"--chart", "no/a.svg"}), 2, {"no/a.svg", "folder"});
    expectRefusal(litness({"bench", "--compare", "a.json", "a.json"}), 2, {"a.json", "--save"});
}

TEST_F(BenchWithOpenGl, RacesWorkloadsAndInputsInTheOrderGiven) {
    EXPECT_TRUE(mentions(quickly({"fill", "cube"}, {}).output,
                         {"OpenGL:", "\nfill ", "\ncube ", "geometric mean"}));
    const Json report = jsonOf(quickly({"fill", "cube", "--threads", "1,2", "--json"}, {}));
    EXPECT_NE(report.at("gl_renderer").get<std::string>(), "");
    ASSERT_EQ(report.at("workloads").size(), 4U);
    const Json& cube = report.at("workloads").at(3);
    EXPECT_EQ(cube.at("name"), "cube");
    EXPECT_DOUBLE_EQ(cube.at("ratio").get<double>(),
                     cube.at("gl_ms").get<double>() / cube.at("cpu_ms").get<double>());
    EXPECT_NEAR(report.at("means").at(1).at("ratio").get<double>(),
                std::sqrt(cube.at("ratio").get<double>() *
                          report.at("workloads").at(2).at("ratio").get<double>()),
                1e-9);
    EXPECT_TRUE(jsonOf(quickly({"cube", "--cpu-only", "--json"}, {})).at("gl_renderer").is_null());
}

using ShaderProfile = CommandLine;

TEST_F(ShaderProfile, NamesTheCostlyLineAndCountsItsIdleLanes) {
    folder.write("half.frag", R"(void mainImage(out vec4 color, vec2 pixel) {
        float sum = pixel.y;
        if (int(pixel.x) % 2 == 0)
            for (int i = 0; i < 50; ++i) sum = sin(sum) + cos(sum);
        color = vec4(sum); })");
    const Json result = jsonOf(litness({"bench", "half.frag", "--size", "64x64", "--cpu-only",
                                        "--seconds", "0.01", "--profile-lines", "--json"}))
                            .at("workloads")
                            .at(0);
    const Json& first = result.at("lines").at(0);
    EXPECT_EQ(first.at("line"), 4);
    EXPECT_GT(first.at("share"), 0.9);
    // Every other pixel waits. The few instructions that start the loop count for all lanes.
    EXPECT_NEAR(first.at("live_lanes").get<double>(), 0.5, 0.005);
    EXPECT_NEAR(result.at("live_lanes").get<double>(), 0.52, 0.02);
}

TEST_F(ShaderProfile, TheHeatMapFollowsEachPixelsOwnIterations) {
    folder.write("ramp.frag", R"(void mainImage(out vec4 color, vec2 pixel) {
        color = vec4(0);
        for (float i = 0.5; i < pixel.x; ++i) color = sin(color + i); })");
    const Outcome outcome = litness({"render", "ramp.frag", "--size", "33x2", "--show",
                                     "shading-cost", "--no-legend", "-o", "cost.png"});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    const Image cost = picture("cost.png");
    for (const int x : {0, 8, 16, 32}) {
        EXPECT_EQ(cost.at(x, 0), trace::rampColor(static_cast<float>(x) / 32)) << x;
    }
}

}  // namespace
}  // namespace raster::test
