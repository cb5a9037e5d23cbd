// Scenes that are other scenes' textures: their formats, outputs and previous frames.
#include <fmt/format.h>

#include "tests/support/scenes.h"
#include "tests/support/temp_folder.h"

namespace raster::test {
namespace {

class ScenePasses : public testing::Test {
protected:
    // Writes a scene of one full-screen shader, which has the sampler `map` and the pixel `at`.
    // `image` is the text of its [image] table, and `map` that of its sampler's table.
    std::string write(const std::string& name, const std::string& body,
                      const std::string& image = "", const std::string& map = "") const {
        folder.write(name + ".frag",
                     fmt::format("#version 330 core\n{}out vec4 color[{}];\n"
                                 "void main() {{ ivec2 at = ivec2(gl_FragCoord.xy); {} }}",
                                 map.empty() ? "" : "uniform sampler2D map;\n",
                                 body.find("color[1]") == std::string::npos ? 1 : 2, body));
        return folder.write(
            name + ".toml",
            fmt::format("[image]\nsize = [4, 4]\n{}\n[[object]]\nfragment_shader = '{}.frag'\n{}",
                        image, name, map.empty() ? "" : "uniforms.map = { " + map + " }"));
    }

    // Returns the red that a scene shows of an inset, after dividing it by 255.
    int redOf(const std::string& map, const Strings& settings = {}) const {
        const std::string scene =
            write("main", "color[0] = vec4(texelFetch(map, at, 0).r / 255.0, 0, 0, 1);", "", map);
        return centreOf(load(scene, settings).image({4, 4})).r;
    }

    TempFolder folder;
};

TEST_F(ScenePasses, OnlyAFloatFormatKeepsValuesAboveOne) {
    write("bright", "color[0] = vec4(200);");
    EXPECT_EQ(redOf("image = 'bright.toml'"), 1);
    write("bright", "color[0] = vec4(200);", "format = 'rgba16f'");
    EXPECT_EQ(redOf("image = 'bright.toml'"), 200);
}

TEST_F(ScenePasses, AnyOutputOrTheDepthCanBeRead) {
    write("two", "color[0] = vec4(10); color[1] = vec4(20); gl_FragDepth = 0.75;",
          "format = ['r16f', 'rgba32f']");
    EXPECT_EQ(redOf("image = 'two.toml'"), 10);
    EXPECT_EQ(redOf("image = 'two.toml', output = 1"), 20);
    const std::string ofDepth = write("main", "color[0] = vec4(texelFetch(map, at, 0).r);", "",
                                      "image = 'two.toml', output = 'depth'");
    EXPECT_EQ(centreOf(load(ofDepth).image({4, 4})).r, 191);
    EXPECT_TRUE(failsWith([&] { redOf("image = 'two.toml', output = 2"); },
                          {"main.toml:", "two.toml has 2 outputs", "no output 2"}));
}

TEST_F(ScenePasses, AnInsetThatIsReadTwiceIsDrawnOnce) {
    write("two", "color[0] = vec4(10); color[1] = vec4(20);", "format = ['r16f', 'r16f']");
    const std::string scene = folder.write("main.toml",
                                           "[[object]]\nmesh = 'cube'\ntexture = 'two.toml'\n"
                                           "emissive_map = { image = 'two.toml', output = 1 }");
    EXPECT_EQ(load(scene).frame().passes.size(), 1U);
}

TEST_F(ScenePasses, FramesAreDrawnInTurnFromZeros) {
    write("count", "color[0] = texelFetch(map, at, 0) + 1.0;", "format = 'r32f'",
          "image = 'count.toml', previous = true");
    EXPECT_EQ(redOf("image = 'count.toml'"), 1);
    EXPECT_EQ(redOf("image = 'count.toml', previous = true"), 0);
    EXPECT_EQ(redOf("image = 'count.toml'", {"time=1.5"}), 91);
    EXPECT_TRUE(failsWith([&] { redOf("image = 'count.toml'", {"time=3601"}); },
                          {"216000 frames", "at most 3600 seconds"}));
}

TEST_F(ScenePasses, TheMainSceneCanReadItsOwnLastFrameAtAnyTimeInAnyOrder) {
    const Loaded loaded = load(write("self", "color[0] = texelFetch(map, at, 0) + 2.0 / 255.0;", "",
                                     "image = 'self.toml', previous = true"));
    for (const int frame : {3, 4, 4, 40, 0}) {
        EXPECT_EQ(centreOf(loaded.image({4, 4}, {.seconds = frame / 60.0})).r, 2 * frame + 2);
        EXPECT_EQ(loaded.frame({.seconds = frame / 60.0}).passes.size(), 0U);
    }
}

TEST_F(ScenePasses, ACycleWithinOneFrameIsRefused) {
    write("a", "color[0] = texelFetch(map, at, 0);", "", "image = 'main.toml'");
    EXPECT_TRUE(
        failsWith([&] { redOf("image = 'a.toml'"); }, {"a texture of itself", "previous = true"}));
}

TEST_F(ScenePasses, ARadianceFileKeepsItsRange) {
    // Each of the 4×4 texels is 200/256 × 2⁸ in every channel.
    std::string file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4 +X 4\n";
    for (int texel = 0; texel < 16; ++texel) {
        file += "\xc8\xc8\xc8\x88";
    }
    folder.write("bright.hdr", file);
    EXPECT_EQ(redOf("image = 'bright.hdr'"), 200);
}

TEST_F(ScenePasses, AnInstanceHasUniformsOrAttributesOfItsOwn) {
    folder.write(
        "tint.vert",
        "in vec3 position; in float shift; uniform float lift;\n"
        "void main() { gl_Position = vec4(position.xy / 2.0 + vec2(shift, lift), 0, 1); }");
    folder.write("tint.frag", "uniform vec4 tint; void main() { gl_FragColor = tint; }");
    const auto sceneWith = [&](const std::string& instances) {
        return load(folder.write("main.toml",
                                 "[[object]]\nmesh = 'plane'\nvertex_shader = "
                                 "'tint.vert'\nfragment_shader = 'tint.frag'\n"
                                 "uniforms = { lift = 0.5, tint = [0, 1, 0, 1] }\ninstances = [" +
                                     instances + "]"));
    };
    const Loaded alike = sceneWith("{ attributes.shift = -0.5 }, { attributes.shift = 0.5 }");
    EXPECT_EQ(alike.frame().draws.size(), 1U);
    EXPECT_EQ(countOf(alike.image({4, 4}), green), 8);
    const Image apart =
        sceneWith(
            "{ attributes.shift = -0.5 }, { attributes.shift = 0.5, uniforms = { lift = -0.5, "
            "tint = [1, 0, 0, 1] } }")
            .image({4, 4});
    EXPECT_EQ(apart.at(0, 0), green);
    EXPECT_EQ(apart.at(3, 3), red);
    EXPECT_TRUE(failsWith([&] { sceneWith("{ attributes.shift = 1 }, { color = [1, 1, 1] }"); },
                          {"main.toml:6", R"(lacks the attribute "shift")"}));
}

TEST_F(ScenePasses, StagesBeyondOpenGl33AreRefusedByName) {
    for (const auto& [key, name] : {std::pair("tess_control_shader", "tessellation"),
                                    {"compute_shader", "compute shaders"},
                                    {"transform_feedback", "transform feedback"}}) {
        const std::string setting = fmt::format("object.{}=a", key);
        EXPECT_TRUE(failsWith([&] { load("cube", {setting}); }, {name}));
    }
}

}  // namespace
}  // namespace raster::test
