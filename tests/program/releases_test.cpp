// Holds today's program to the scenes, pictures, commands and JSON fields of earlier releases.
// tests/releases/README.md describes the files.
#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "raster/base/text.h"
#include "raster/io/common/files.h"
#include "tests/support/command_line.h"

namespace raster::test {
namespace {

class Release : public CommandLine, public testing::WithParamInterface<std::string> {
protected:
    void SetUp() override {
        std::filesystem::copy(LITNESS_SOURCE_DIR "/tests/releases/" + GetParam(), folder.pathOf());
    }

    Strings linesOf(const std::string& name) const {
        const std::string text = readFile(folder.pathOf(name));
        Strings lines;
        for (std::string_view rest = text; !rest.empty();) {
            lines.emplace_back(takeUntil(rest, '\n'));
        }
        return lines;
    }
};

// Adds a line such as "3 /diagnosis/*/cause string" for each field, where * stands for any index.
void addFields(const Json& value, const std::string& path, std::set<std::string>& fields) {
    fields.insert(fmt::format("{} {}", path, value.type_name()));
    if (value.is_structured()) {
        for (const auto& item : value.items()) {
            addFields(item.value(), path + '/' + (value.is_array() ? "*" : item.key()), fields);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(, Release, testing::Values("0.1.0"),
                         [](const auto& test) { return replaced(test.param, ".", "_"); });

TEST_P(Release, ItsScenesGiveItsPictures) {
    Strings scenes;
    for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder.pathOf())) {
        if (path.extension() == ".toml") {
            scenes.push_back(path.stem());
        }
    }
    EXPECT_FALSE(scenes.empty());
    for (const std::string& scene : scenes) {
        const Outcome outcome = litness({"render", scene + ".toml", "-o", "today.png"});
        ASSERT_EQ(outcome.status, 0) << outcome.errors;
        EXPECT_EQ(outcome.errors, "") << scene;
        const std::string corrected = scene + ".corrected.png";
        EXPECT_TRUE(sameImage(picture("today.png"),
                              picture(folder.has(corrected) ? corrected : scene + ".png")))
            << scene;
    }
}

TEST_P(Release, ItsCommandsGiveEveryFieldThatTheyGave) {
    if (!openGlOrSkip()) {
        return;
    }
    std::set<std::string> fields;
    int number = 0;
    for (const std::string& command : linesOf("commands.txt")) {
        Strings words;
        for (std::string_view rest = command; !rest.empty();) {
            words.emplace_back(takeWord(rest));
        }
        addFields(jsonOf(litness(words)), fmt::format("{} ", ++number), fields);
    }
    const Strings oldFields = linesOf("fields.txt");
    EXPECT_FALSE(oldFields.empty());
    for (const std::string& field : oldFields) {
        EXPECT_TRUE(fields.contains(field)) << field;
    }
}

}  // namespace
}  // namespace raster::test
