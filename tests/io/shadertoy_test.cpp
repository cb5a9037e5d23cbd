// A Shadertoy's JSON, as the site exports it and as its API gives it.
#include <nlohmann/json.hpp>

#include "raster/fast/renderer.h"
#include "raster/io/image/png.h"
#include "tests/support/scenes.h"
#include "tests/support/temp_folder.h"

namespace raster::test {
namespace {

using ToyJson = nlohmann::json;

const std::string bufferA = "4dXGR8", bufferB = "XsXGR8";

ToyJson channelOf(int number, const std::string& type, const std::string& id,
                  const std::string& file = "", const std::string& flips = "true") {
    return {{"channel", number},
            {"type", type},
            {"id", id},
            {"filepath", file},
            {"sampler", {{"filter", "nearest"}, {"wrap", "clamp"}, {"vflip", flips}}}};
}

// The body sets the colour `c` of the pixel `at`.
ToyJson tabOf(const std::string& body, const std::vector<ToyJson>& inputs = {},
              const std::string& buffer = "") {
    return {{"type", buffer.empty() ? "image" : "buffer"},
            {"code", "void mainImage(out vec4 c, vec2 p) { ivec2 at = ivec2(p);\n" + body + " }"},
            {"inputs", inputs},
            {"outputs", ToyJson::array({{{"id", buffer}}})}};
}

class ShadertoyJson : public testing::Test {
protected:
    Loaded loadToy(const std::vector<ToyJson>& tabs, const Strings& settings = {}) const {
        return load(folder.write("toy.json", ToyJson{{"renderpass", tabs}}.dump()), settings);
    }

    TempFolder folder;
};

// Buffer A reads the last frame of B, which is drawn after it. B reads this frame's A.
TEST_F(ShadertoyJson, BuffersHoldFloatsAndAreDrawnInTheOrderOfTheirNames) {
    const std::vector<ToyJson> tabs{
        tabOf("c = fetch(iChannel0) / 255.0;", {channelOf(0, "buffer", bufferB)}),
        tabOf("c = fetch(iChannel1) * 2.0;", {channelOf(1, "buffer", bufferA)}, bufferB),
        tabOf("c = fetch(iChannel2) + 1.0;", {channelOf(2, "buffer", bufferB)}, bufferA),
        {{"type", "common"}, {"code", "#define fetch(map) texelFetch(map, at, 0)"}}};
    EXPECT_EQ(centreOf(loadToy(tabs).image()).r, 2);
    EXPECT_EQ(centreOf(loadToy(tabs, {"time=0.05"}).image()).r, 30);
}

TEST_F(ShadertoyJson, TheFormOfTheApiIsReadToo) {
    ToyJson buffer = tabOf("c = vec4(0, 1, 0, 1);", {}, bufferA);
    buffer["outputs"][0]["id"] = 257;
    const ToyJson image = tabOf("c = texelFetch(iChannel0, at, 0);",
                                {{{"channel", 0}, {"ctype", "buffer"}, {"id", 257}, {"src", ""}}});
    const ToyJson answer{{"Shader", {{"renderpass", {image, buffer}}}}};
    EXPECT_EQ(centreOf(loadText("api.json", "\xef\xbb\xbf" + answer.dump(2)).image()), green);
}

TEST_F(ShadertoyJson, TheCubeMapPassGetsEachTexelsDirection) {
    const ToyJson cube{{"type", "cubemap"},
                       {"code",
                        "void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 ray) "
                        "{ c = vec4(ray, 1); }"}};
    const Loaded loaded =
        loadToy({cube, tabOf("c = texture(iChannel0, vec3(-2, 3, 6)) * vec4(-1, 1, 1, 1);",
                             {channelOf(0, "cubemap", "4dX3Rr")})});
    const Rgba8 pixel = centreOf(FastRenderer().render(loaded.frame()));
    EXPECT_TRUE(isNear({pixel.r, pixel.g, pixel.b}, glm::dvec3(2, 3, 6) * 255.0 / 7.0, 1));
}

TEST_F(ShadertoyJson, TheKeyboardHasAColumnForEachKey) {
    const std::vector<ToyJson> tabs{
        tabOf("c = texelFetch(iChannel3, ivec2(32, 0), 0);", {channelOf(3, "keyboard", "4dXGRr")})};
    EXPECT_EQ(centreOf(loadToy(tabs).image()).r, 0);
    EXPECT_EQ(centreOf(loadToy(tabs, {"keys_down=32"}).image()).r, 255);
}

TEST_F(ShadertoyJson, AStockImageComesFromAFolderOrASettingOrIsAStandIn) {
    Image redOverGreen;
    redOverGreen.resize({1, 2});
    redOverGreen.pixels = {red, green};
    folder.write("media/keep", "");
    writePng(folder.pathOf("media/abc.png"), redOverGreen);
    const auto tabsThatFlip = [](const std::string& flips) {
        return std::vector{tabOf("c = texture(iChannel0, vec2(0.5, 0.1));",
                                 {channelOf(0, "texture", "x", "/media/a/abc.png", flips),
                                  channelOf(1, "texture", "y", "/media/a/unused.jpg")})};
    };
    const std::string media = "object.media=" + folder.pathOf("media");
    const Loaded found = loadToy(tabsThatFlip("true"), {media});
    EXPECT_EQ(centreOf(found.image()), green);
    EXPECT_EQ(found.warnings, "");
    EXPECT_EQ(centreOf(loadToy(tabsThatFlip("false"), {media}).image()), red);
    EXPECT_EQ(centreOf(loadToy(tabsThatFlip("true"),
                               {"object.uniforms.iChannel0=" + folder.pathOf("media/abc.png")})
                           .image()),
              green);
    std::filesystem::remove_all(folder.pathOf("media"));
    EXPECT_TRUE(mentions(loadToy(tabsThatFlip("true")).warnings,
                         {"iChannel0", "stand-in", "abc.png", "object.media"}));
}

TEST_F(ShadertoyJson, AnErrorNamesItsTabAndThatTabsLine) {
    EXPECT_TRUE(failsWith(
        [&] {
            loadToy({tabOf("c = vec4(1);"), {{"type", "common"}, {"code", "\n\nfloat a = b;"}}});
        },
        {"toy.json/Common:3", "'b'"}));
    EXPECT_TRUE(failsWith([&] { loadToy({tabOf("c = vec4(1);"), tabOf("c = d;", {}, bufferB)}); },
                          {"toy.json/Buffer B:2", "'d'"}));
}

TEST_F(ShadertoyJson, OtherJsonIsRefusedWithTheCause) {
    for (const auto& [text, cause] : {std::pair(R"({"name": 1})", "not a Shadertoy"),
                                      {R"({"renderpass": [)", "not a Shadertoy's JSON"},
                                      {R"({"renderpass": []})", "no Image tab"},
                                      {R"({"Error": "Shader not found"})", "Shader not found"},
                                      {"[{}, {}]", "a list of 2"}}) {
        const std::string path = folder.write("bad.json", text);
        EXPECT_TRUE(failsWith([&] { load(path); }, {"bad.json", cause}));
    }
}

}  // namespace
}  // namespace raster::test
