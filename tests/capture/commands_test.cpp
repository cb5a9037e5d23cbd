// Captures frames from programs that have a window, and from programs that give no frame.
#include <csignal>
#include <filesystem>

#include "tests/support/command_line.h"
#include "tests/support/virtual_desktop.h"

namespace raster::test {
namespace {

class Capture : public CommandLine {
protected:
    void SetUp() override {
        if (isSanitized || !isInstalled("glmark2") || !VirtualDesktop::isAvailable()) {
            GTEST_SKIP() << "this needs glmark2, Xvfb, and a build with no sanitizer";
        }
        openGlOrSkip();
    }

    static Strings withGlmark2(Strings arguments, const std::string& scene) {
        arguments.insert(arguments.end(), {"--", "glmark2", "--size", "160x120", "-b", scene});
        return arguments;
    }
};

TEST_F(Capture, TheDriversOwnImageMatchesAndTheProgramsOutputStaysOutOfTheJson) {
    const VirtualDesktop desktop(VirtualDesktop::Glx::On);
    for (const char* scene : {"build", "texture", "shadow", "buffer", "jellyfish", "desktop"}) {
        const Json result =
            jsonOf(litness(withGlmark2({"diff", "--json"}, scene), desktop.environment()));
        EXPECT_EQ(result.at("verdict"), "match") << scene;
    }
}

TEST_F(Capture, ASavedFrameIsDrawnWithNoDriverAndADamagedOneIsRefused) {
    const VirtualDesktop desktop(VirtualDesktop::Glx::On);
    const Outcome captured =
        litness(withGlmark2({"capture", "-o", "horse.litness"}, "build"), desktop.environment());
    ASSERT_EQ(captured.status, 0) << captured.errors;

    for (const std::string renderer : {"fast", "reference"}) {
        const Outcome drawn =
            litness({"render", "horse.litness", "--renderer", renderer, "-o", renderer + ".png"},
                    {noOpenGlDriver});
        ASSERT_EQ(drawn.status, 0) << drawn.errors;
    }
    const Image image = picture("fast.png");
    EXPECT_EQ(image.pixels, picture("reference.png").pixels);
    EXPECT_NE(image.pixels.at(60 * 160 + 80), image.pixels.at(0));  // The horse is in the middle.

    const std::string whole = folder.read("horse.litness");
    folder.write("half.litness", whole.substr(0, whole.size() / 2));
    expectRefusal(litness({"inspect", "half.litness"}), 2, {"half.litness"});
}

TEST_F(Capture, AProgramThatGivesNoFrameIsNamedAndAnOlderFileStaysWhole) {
    folder.write("old.litness", "old");
    const auto capture = [&](Strings program) {
        program.insert(program.begin(), {"capture", "-o", "old.litness", "--timeout", "1", "--"});
        return litness(program);
    };
    expectRefusal(capture({"./missing"}), 2, {"./missing", "start"});
    expectRefusal(capture({"true"}), 2, {"true", "ended"});
    expectRefusal(capture({"sh", "-c", "kill -SEGV $$"}), 2, {"sh", "crashed"});
    expectRefusal(capture({"sleep", "100"}), 2, {"sleep", "--timeout"});
    EXPECT_EQ(folder.read("old.litness"), "old");
}

TEST_F(Capture, CtrlCLeavesNoProcessBehind) {
    Process capture({{LITNESS_PROGRAM, "capture", "-o", "never.litness", "--", "sh", "-c",
                      "setsid sleep 100 & echo child $! >&2; wait"},
                     {},
                     folder.pathOf()});
    ASSERT_TRUE(eventually([&] { return capture.errors().ends_with('\n'); }));
    const std::string child = "/proc/" + std::to_string(std::stoi(capture.errors().substr(6)));
    EXPECT_TRUE(std::filesystem::exists(child));
    capture.send(SIGINT);
    EXPECT_EQ(capture.wait().status, 128 + SIGINT);
    EXPECT_FALSE(std::filesystem::exists(child));
    EXPECT_FALSE(folder.has("never.litness"));
}

TEST_F(Capture, TheKeyTakesAFrameOfAProgramThatUsesSdl) {
    const VirtualDesktop desktop(VirtualDesktop::Glx::On);
    Process diff({{LITNESS_PROGRAM, "diff", "--on-key", "--json", "--", LITNESS_OPENGL_PROGRAM},
                  desktop.environment(),
                  folder.pathOf()});
    desktop.focus("A pyramid");
    EXPECT_FALSE(diff.hasEnded());
    desktop.xdotool({"keydown", "F12"});
    EXPECT_EQ(jsonOf(diff.wait()).at("verdict"), "match");
}

}  // namespace
}  // namespace raster::test
