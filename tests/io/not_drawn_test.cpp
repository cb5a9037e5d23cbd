// A frame lists any part of its input that it leaves out, so that a diff can say that a match does
// not cover everything.
#include "raster/scene/not_drawn.h"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "raster/glsl/shader.h"
#include "raster/io/image/png.h"
#include "raster/io/load.h"
#include "raster/shaders/glsl_files.h"
#include "tests/support/bytes.h"
#include "tests/support/expect.h"
#include "tests/support/temp_folder.h"

namespace raster::test {
namespace {

class NotDrawn : public testing::Test {
protected:
    // Returns the frame's messages as lines, and expects each to have been a warning too.
    std::string of(const std::string& name, const std::string& bytes,
                   const Strings& settings = {}) const {
        Strings warnings;
        const Frame frame = loadFrame(folder.write(name, bytes), settings,
                                      [&](const std::string& text) { warnings.push_back(text); });
        std::string lines;
        for (const std::string& message : frame.notDrawn) {
            EXPECT_EQ(std::ranges::count(warnings, message), 1) << message;
            EXPECT_EQ(std::ranges::count(frame.notDrawn, message), 1) << message;
            lines += message + '\n';
        }
        return lines;
    }

    std::string ofFragment(const std::string& text) const { return of("alone.frag", text); }

    nlohmann::json gltfTriangle() const {
        folder.write("a.bin", bytesOf<float>(0, 0, 0, 1, 0, 0, 0, 1, 0));
        return nlohmann::json::parse(R"({"asset": {"version": "2.0"},
            "buffers": [{"uri": "a.bin", "byteLength": 36}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}]})");
    }

    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    const std::string twoOutputs =
        "#version 330\nlayout(location = 1) out vec4 glow;\nlayout(location = 0) out vec4 color;\n"
        "void main() { color = vec4(1); glow = vec4(0.5); }";
    TempFolder folder;
};

TEST_F(NotDrawn, HoldsAnExtensionThatIsUsedOrRequired) {
    nlohmann::json file = gltfTriangle();
    EXPECT_EQ(of("a.gltf", file.dump()), "");
    file["extensionsUsed"] = {"KHR_materials_anisotropy"};
    file["extensionsRequired"] = {"ACME_fur"};
    EXPECT_TRUE(mentions(of("a.gltf", file.dump()), {"a.gltf", "anisotropy", "ACME_fur"}));
}

TEST_F(NotDrawn, HoldsLightsPastTheLimit) {
    nlohmann::json file = gltfTriangle();
    file["extensions"]["KHR_lights_punctual"]["lights"][0]["type"] = "point";
    for (int node = 1; node <= 33; ++node) {
        file["nodes"][node]["extensions"]["KHR_lights_punctual"]["light"] = 0;
        file["scenes"][0]["nodes"].push_back(node);
    }
    EXPECT_TRUE(mentions(of("a.gltf", file.dump()), {"33 lights"}));
}

TEST_F(NotDrawn, HoldsDroppedPrimitives) {
    EXPECT_TRUE(mentions(of("a.obj", triangle + "l 1 2\n"), {"points and lines"}));
    EXPECT_TRUE(mentions(of("a.obj", triangle + "v nan 0 0\nf 1 2 4\n"), {"dropped 1"}));
    nlohmann::json file = gltfTriangle();
    folder.write("a.bin", bytesOf<float>(0, 0, 0, 1, 0, 0, 0, 1, 0, NAN, 0, 0, 1, 0, 0, 0, 1, 0));
    file["buffers"][0]["byteLength"] = file["bufferViews"][0]["byteLength"] = 72;
    file["accessors"][0]["count"] = 6;
    EXPECT_TRUE(mentions(of("a.gltf", file.dump()), {"dropped 1"}));
}

TEST_F(NotDrawn, HoldsWhatAnObjsMaterialsLose) {
    writePng(folder.pathOf("red.png"), {{1, 1}, {red}});
    folder.write("b.mtl", "newmtl rough\nmap_Pr red.png\nnewmtl painted\nmap_Kd red.png\n");
    EXPECT_TRUE(mentions(of("a.obj", "mtllib lost.mtl\n" + triangle), {"lost.mtl"}));
    EXPECT_TRUE(mentions(of("a.obj", "mtllib b.mtl\nusemtl gold\n" + triangle), {"gold"}));
    EXPECT_TRUE(mentions(of("a.obj", "mtllib b.mtl\nusemtl rough\n" + triangle), {"map_pr"}));
    EXPECT_TRUE(mentions(of("a.obj", "mtllib b.mtl\nusemtl painted\n" + triangle),
                         {"no texture coordinates"}));
    EXPECT_EQ(of("b.obj", "mtllib renamed.mtl\n" + triangle), "");  // b.mtl is read instead.
}

TEST_F(NotDrawn, HoldsInputsThatNobodyFeedsAndOutputsThatNobodyWrites) {
    folder.write("a.vert",
                 "#version 330\nin vec3 position;\nin float wobble;\nout float shade;\n"
                 "void main() { gl_Position = vec4(position + wobble, 1); }");
    EXPECT_TRUE(
        mentions(of("a.frag",
                    "#version 330\nin float shade;\nout vec4 c;\nvoid main() { c = vec4(shade); }"),
                 {"a.vert:3", "wobble", "a.frag:2", "shade"}));
    EXPECT_TRUE(mentions(ofFragment("void main() {}"), {"no colour"}));
}

TEST_F(NotDrawn, HoldsEveryOutputButTheFirst) {
    EXPECT_TRUE(mentions(ofFragment(twoOutputs), {"alone.frag:2", R"("glow" is ignored)"}));
    for (const char* body : {"gl_FragData[0] = vec4(1); gl_FragData[1].r = 1.0;",
                             "for (int i = 0; i < 2; ++i) gl_FragData[i] = vec4(1);"}) {
        EXPECT_TRUE(mentions(ofFragment(std::string("void main() {") + body + '}'),
                             {R"("gl_FragData" after the first)"}));
    }
    EXPECT_TRUE(mentions(ofFragment("#version 330\nout vec4 c[2];\n"
                                    "void main() { c = vec4[2](vec4(1), vec4(0)); }"),
                         {R"("c" after the first)"}));
    EXPECT_EQ(ofFragment("void main() { gl_FragData[0].rgb = vec3(1); gl_FragData[0].a = 1.0; }"),
              "");
    EXPECT_EQ(ofFragment("#version 330\nout vec3 c;\nout vec4 unused;\n"
                         "void main() { c = vec3(1); gl_FragDepth = 0.5; }"),
              "");
}

TEST_F(NotDrawn, HoldsTheSecondOutputOfAnEditedMaterial) {
    const std::string text = std::string(builtInGlsl("unlit.glsl"));
    const std::size_t main = text.rfind("void main() {");
    folder.write("mine.glsl",
                 text.substr(0, main) +
                     "layout(location = 1) out vec4 glow;\nvoid main() { glow = vec4(1);" +
                     text.substr(text.find('{', main) + 1));
    EXPECT_TRUE(mentions(of("a.toml", "object = {mesh = 'cube', shader = 'mine.glsl'}"), {"glow"}));
}

TEST_F(NotDrawn, HoldsWhatASceneThatIsATextureLeavesOut) {
    folder.write("lines.obj", triangle + "l 1 2\n");
    folder.write("two.frag", twoOutputs);
    folder.write("unset.frag",
                 "uniform sampler2D map; void main() { gl_FragColor = texture2D(map, vec2(0)); }");
    folder.write("inner.toml", R"(
        object = [{mesh = 'lines.obj'}, {fragment_shader = 'two.frag'},
                  {fragment_shader = 'two.frag'}, {fragment_shader = 'unset.frag'}])");
    EXPECT_TRUE(mentions(of("outer.toml", "object = {mesh = 'cube', texture = 'inner.toml'}"),
                         {"points and lines", "glow"}));
    EXPECT_EQ(loadFrame(folder.pathOf("outer.toml")).missingTextures,
              Strings{R"(nobody gives the sampler "map" an image)"});
}

TEST_F(NotDrawn, DoesNotGoByTheWordsOfAWarning) {
    const std::string scene =
        folder.write("drawn without the texture.toml", "object = {mesh = 'cube', shininess = 2}");
    int warnings = 0;
    const Frame frame = loadFrame(scene, {}, [&](const std::string& /*text*/) { ++warnings; });
    EXPECT_EQ(warnings, 1);
    EXPECT_EQ(frame.missingTextures, Strings());
    EXPECT_EQ(frame.notDrawn, Strings());
}

TEST_F(NotDrawn, IsEmptyForEveryExample) {
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(LITNESS_SOURCE_DIR "/examples")) {
        if (entry.path().extension() == ".toml") {
            EXPECT_EQ(loadFrame(entry.path()).notDrawn, Strings()) << entry.path();
        }
    }
}

TEST_F(NotDrawn, IsFoundInAFrameThatWasBuiltInCode) {
    const DrawCall draw{.shader = GlslShader({.fragment = {"two.frag", twoOutputs}}).shader()};
    const Strings messages = notDrawnIn({.draws = {draw, draw, {}}, .notDrawn = {"a skin"}});
    ASSERT_EQ(messages.size(), 2U);
    EXPECT_EQ(messages[0], "a skin");
    EXPECT_TRUE(mentions(messages[1], {"two.frag:2", "glow"}));
    EXPECT_EQ(notDrawnIn({.passes = {{.draws = {draw}}}}), Strings{messages[1]});
}

}  // namespace
}  // namespace raster::test
