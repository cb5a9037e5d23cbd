// Reads, edits and damages a frame that release 0.2.0 stored. None of this needs a driver.
#include <filesystem>

#include "raster/io/frame/frame_editor.h"
#include "raster/io/load.h"
#include "tests/capture/capture_fixture.h"

namespace raster::test {
namespace {

// The frame is the subject's `two_passes`: an orange square is drawn into a texture, and shown.
const std::string storedFrame = LITNESS_SOURCE_DIR "/tests/releases/0.2.0/frame.litness";

class FrameFile : public CommandLine {
protected:
    void SetUp() override {
        std::filesystem::create_directory(folder.pathOf("parts"));
        ASSERT_EQ(
            run({{"cmake", "-E", "tar", "xf", storedFrame}, {}, folder.pathOf("parts")}).status, 0);
    }

    // Stores the parts as edited.litness, with one of the manifest's values changed.
    void storeWith(const std::string& pointer, const Json& value) const {
        Json manifest = Json::parse(partsOfZip(storedFrame)(manifest::partName));
        manifest[Json::json_pointer(pointer)] = value;
        folder.write("parts/manifest.json", manifest.dump());
        writeZip(folder.pathOf("edited.litness"), folder.pathOf("parts"));
    }

    static Rgba8 firstPixelOf(const Frame& frame) {
        return FastRenderer().render(frame).pixels.at(0);
    }
};

TEST_F(FrameFile, TheReleasesFrameStillOpensAndMatches) {
    EXPECT_EQ(firstPixelOf(loadFrame(storedFrame)), (Rgba8{255, 128, 0, 255}));
    EXPECT_EQ(jsonOf(litness({"diff", storedFrame, "--strict", "--json"}, {noOpenGlDriver}))
                  .at("verdict"),
              "match");
}

TEST_F(FrameFile, AnEditedShaderChangesThePictureAndTheDiffNamesItsPass) {
    folder.write("parts/shaders/0.frag",
                 "#version 330 core\nuniform vec3 tint; out vec3 color;"
                 "void main() { color = tint.bgr; }");
    storeWith("/version", 1);
    EXPECT_EQ(firstPixelOf(loadFrame(folder.pathOf("edited.litness"))), (Rgba8{0, 128, 255, 255}));

    const Json first =
        jsonOf(litness({"diff", "edited.litness", "--json"}), 1).at("first_difference");
    const Json passes = jsonOf(litness({"inspect", "edited.litness", "--json"})).at("passes");
    EXPECT_EQ(passes.at(first.at("pass").get<int>()).at("label"), "the scene");
    EXPECT_EQ(first.at("draw"), 0);
}

TEST_F(FrameFile, ExplainFollowsATextureReadToThePassThatDrewIt) {
    EXPECT_TRUE(mentions(litness({"explain", storedFrame, "--pixel", "3,4"}).output,
                         {"texture(image) comes from an earlier pass: --pass 1 --pixel 3,4"}));
}

TEST_F(FrameFile, TheEditorChangesAUniformAndKeepsTheFrameIfAShaderIsWrong) {
    FrameEditor editor(readCapturedFrame(storedFrame));
    DrawPlace place;
    while (editor.frame().passes.at(place.pass).label != "the scene") {
        ++place.pass;
    }
    editor.setUniform(place, "tint", {0, 1, 0});
    EXPECT_EQ(firstPixelOf(editor.frame()), (Rgba8{0, 255, 0, 255}));
    EXPECT_THROW(editor.setText(place, editor.programAt(place)->fragment, "void main() {"), Error);
    EXPECT_EQ(firstPixelOf(editor.frame()), (Rgba8{0, 255, 0, 255}));
}

TEST_F(FrameFile, ADamagedManifestIsRefusedWithItsCause) {
    folder.write("outside.frag", "#version 330 core\nout vec3 color; void main() {}");
    const std::vector<std::tuple<std::string, Json, std::string>> damages{
        {"/version", 2, "newer Litness"},
        {"/textures/0/width", 1'000'000, "16384"},
        {"/textures/0/format", "rgba7", "format"},
        {"/image/texture", 99, "texture"},
        {"/passes", "none", "a list"},
        {"/pixels", "shaders/0.frag", "size of its image"},
        {"/programs/0/fragment", "../outside.frag", "no part"},
        {"/programs/0/fragment", folder.pathOf("outside.frag"), "no part"}};
    for (const auto& [pointer, value, phrase] : damages) {
        SCOPED_TRACE(pointer);
        storeWith(pointer, value);
        expectRefusal(litness({"render", "edited.litness", "-o", "out.png"}), 2,
                      {"edited.litness", phrase});
    }
}

TEST_F(FrameFile, AShaderCannotIncludeAFile) {
    folder.write("outside.glsl", "out vec3 color; void main() { color = vec3(0, 1, 0); }");
    folder.write("parts/shaders/0.frag",
                 "#version 330 core\n#include \"" + folder.pathOf("outside.glsl") + "\"\n");
    storeWith("/version", 1);
    const Json inspected = jsonOf(litness({"inspect", "edited.litness", "--json"}));
    EXPECT_TRUE(mentions(inspected.at("unsupported").dump(), {"include"}));
}

using CapturedFile = CaptureFixture;

TEST_F(CapturedFile, ATextureThatManyDrawsReadIsStoredOnce) {
    capture({"many_draws", "40", "2", "16"});
    const auto captured = readCapturedFrame(folder.pathOf("frame.litness"));
    EXPECT_EQ(std::ranges::count(captured->manifest.textures, 16,
                                 [](const auto& each) { return each.layout.size.width; }),
              2);
}

}  // namespace
}  // namespace raster::test
