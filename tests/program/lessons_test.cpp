// Runs every command in the lessons, and holds their quoted output, pictures and links to it.
#include <filesystem>
#include <regex>

#include "raster/base/text.h"
#include "raster/io/common/files.h"
#include "tests/support/command_line.h"
#include "tests/support/virtual_desktop.h"

namespace raster::test {
namespace {

const std::filesystem::path lessonsFolder = LITNESS_SOURCE_DIR "/docs/lessons";

Strings lessonNames() {
    Strings names;
    for (const std::filesystem::path& path : std::filesystem::directory_iterator(lessonsFolder)) {
        if (path.extension() == ".md" && path.stem() != "README") {
            names.push_back(path.filename());
        }
    }
    std::ranges::sort(names);
    return names;
}

class Lesson : public CommandLine, public testing::WithParamInterface<std::string> {
protected:
    void SetUp() override {
        std::filesystem::create_directory_symlink(LITNESS_SOURCE_DIR "/examples",
                                                  folder.pathOf("examples"));
        std::filesystem::create_directory_symlink(
            std::filesystem::path(LITNESS_PROGRAM).parent_path(), folder.pathOf("build"));
        if (text.find(" -- build/") != std::string::npos) {
            if (isSanitized || !folder.has("build/opengl_program") ||
                !VirtualDesktop::isAvailable()) {
                GTEST_SKIP() << "capturing needs OpenGL, Xvfb, and a build with no sanitizer";
            }
            desktopForCapture.emplace(VirtualDesktop::Glx::On);
        }
    }

    // Returns what it prints.
    std::string runCommand(std::string_view line) {
        EXPECT_EQ(takeWord(line), "litness");
        Strings words;
        while (!line.empty()) {
            words.emplace_back(takeWord(line));
        }
        if (words[0] == "view") {
            openAndClose(words);
            return "";
        }
        const Outcome outcome =
            litness(words, desktopForCapture ? desktopForCapture->environment() : Strings());
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        // A view's legend depends on the font's version, and a tile's cost on the machine.
        const std::string drawn = words[0] == "render" && std::ranges::count(words, "--show") == 0
                                      ? std::ranges::find(words, "-o")[1]
                                      : "";
        if (!drawn.empty()) {
            EXPECT_TRUE(sameImage(picture(drawn), readPng(lessonsFolder / "pictures" / drawn)))
                << "scripts/gallery redraws " << drawn;
        }
        return outcome.output;
    }

    void openAndClose(Strings words) const {
        if (!VirtualDesktop::isAvailable()) {
            GTEST_SKIP() << "install the packages xvfb, xdotool and x11-apps to test the window";
        }
        const VirtualDesktop desktop;
        words.insert(words.begin(), LITNESS_PROGRAM);
        Process viewer({words, desktop.environment(), folder.pathOf()});
        desktop.focus("Litness: ");
        desktop.xdotool({"key", "Escape"});
        EXPECT_EQ(viewer.wait().status, 0) << viewer.errors();
    }

    const std::string text = readFile(lessonsFolder / GetParam());
    std::optional<VirtualDesktop> desktopForCapture;
};

INSTANTIATE_TEST_SUITE_P(, Lesson, testing::ValuesIn(lessonNames()),
                         [](const auto& test) { return test.param.substr(0, 2); });

TEST_P(Lesson, ItsCommandsGiveWhatItShows) {
    std::string printed;
    std::string_view fence;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = takeUntil(rest, '\n');
        if (line.starts_with("```")) {
            fence = line.substr(3);
        } else if (fence == "sh") {
            printed += runCommand(line);
        } else if (fence == "text") {
            EXPECT_TRUE(mentions(printed, {std::string(line)}));
        }
    }
    EXPECT_TRUE(mentions(text, {"```sh", "](pictures/", "## Break it", "#L"}));
}

TEST_P(Lesson, ItsLinksLeadToWhatTheyName) {
    const std::regex link(R"(\[`?([^\]`]*)`?\]\(([^)#]+)(#L(\d+)-L(\d+))?\))");
    for (auto found = std::sregex_iterator(text.begin(), text.end(), link);
         found != std::sregex_iterator(); ++found) {
        const std::smatch& match = *found;
        const std::string target = readFile(lessonsFolder / match.str(2));
        std::string_view rest = target;
        std::string lines;
        for (int number = 1; match[3].matched && number <= std::stoi(match[5]); ++number) {
            const std::string_view line = takeUntil(rest, '\n');
            lines += number >= std::stoi(match[4]) ? line : "";
        }
        EXPECT_TRUE(!match[3].matched ||
                    (mentions(lines, {match.str(1) + '('}) && lines.ends_with('}')))
            << match.str();
    }
}

}  // namespace
}  // namespace raster::test
