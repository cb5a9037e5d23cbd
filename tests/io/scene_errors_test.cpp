// An error in a scene names the file, the line, the cause and the fix.
#include <algorithm>

#include "tests/support/scenes.h"

namespace raster::test {
namespace {

struct Mistake {
    std::string text;
    std::string advice;
};

// Each mistake is on the last line of its text.
void expectReported(const std::string& table, const std::vector<Mistake>& mistakes) {
    for (const Mistake& mistake : mistakes) {
        const std::string text = table + "\n" + mistake.text;
        const std::string line = std::to_string(1 + std::ranges::count(text, '\n'));
        EXPECT_TRUE(failsWith([&] { loadText("scene.toml", text); },
                              {"scene.toml:" + line + ": ", mistake.advice}))
            << text;
    }
}

TEST(SceneError, InTheFileAsAWhole) {
    expectReported("# a scene", {{"[[object]", "valid TOML"},
                                 {"[[object]]\nmesh = sphere", "valid TOML"},
                                 {"hologram = true\nversion = 2", "newer Litness"},
                                 {"[[objects]]", "did you mean \"object\""},
                                 {"camera = 3", "a table"},
                                 {"[[object]]", R"(give it a "mesh" or "positions")"}});
    EXPECT_TRUE(
        failsWith([] { loadText("scene.toml", ""); }, {"scene.toml", "empty", "[[object]]"}));
    EXPECT_TRUE(failsWith([] { load("no/such.toml"); }, {"no/such.toml", "check the path"}));
}

TEST(SceneError, InTheImage) {
    expectReported("[image]", {{"sise = [1, 1]", "did you mean \"size\""},
                               {"size = [0, 10]", "from 1 to 16384"},
                               {"size = [10, 16385]", "from 1 to 16384"},
                               {"size = [1.5, 10]", "a whole number"},
                               {"size = '10x10'", "a list of 2 numbers"},
                               {"background = [1, 1]", "3 or 4 numbers"}});
}

TEST(SceneError, InTheCamera) {
    expectReported("[camera]",
                   {{"fov = 45", "did you mean \"fov_y\""},
                    {"fov_y = 180", "between 0 and 180"},
                    {"eye = [0, 0, nan]", "a finite number"},
                    {"eye = [0, 0, 0]", "move one of them"},
                    {"eye = [0, 5, 0]", "set up = [0, 0, -1]"},
                    {"up = [0, 0, 0]", "some length"},
                    {"ortho_height = -1", "above 0"},
                    {"near = 0", "above 0"},
                    {"near = 2\nfar = 1", "greater than \"near\""},
                    {"view = [1, 0, 0, 0]", "16 numbers"},
                    {"view = [0,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "an inverse"},
                    {"projection = [0,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "an inverse"}});
}

TEST(SceneError, InALight) {
    expectReported("[[light]]", {{"colour = [1, 1, 1]", "did you mean \"color\""},
                                 {"type = 'laser'", "\"directional\""},
                                 {"to_light = [0, 0, 0]", "some length"},
                                 {"color = 'red'", "a list of 3 numbers"},
                                 {"space = 'eye'", R"("world" or "model" or "view")"}});
}

TEST(SceneError, InAnObject) {
    expectReported("[[object]]\nmesh = 'sphere'",
                   {{"rotation = [0, 0, 0]", "did you mean \"rotate\""},
                    {"scale = true", "a finite number"},
                    {"translate = [0, 0, 1e39]", "a finite number"},
                    {"matrix = [1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "column by column"},
                    {"detail = [1, 64]", "at least 2"},
                    {"normals = 'phong'", "\"smooth\""},
                    {"crease_angle = 181", "from 0 to 180"},
                    {"winding = true", R"("keep" or "fix")"},
                    {"cull = 'both'", "\"back\""},
                    {"shader = 'toon'", "\"lambert\""},
                    {"instances = [{transalte = [0, 0, 0]}]", "did you mean \"translate\""},
                    {"positions = [[0, 0, 0]]", "not both"}});
}

TEST(SceneError, InAnObjectsGeometry) {
    const std::string triangle = "positions = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]\n";
    expectReported("[[object]]", {{"mesh = 3", "text in quotes"},
                                  {"mesh = 'teapot'", "the shapes are sphere"},
                                  {"mesh = 'gone.obj'", "gone.obj: cannot read it"},
                                  {"positions = []", "[x, y, z]"},
                                  {"positions = [[0, 0, 0], [1, 0, 0]]", "three for each triangle"},
                                  {"positions = [\n[0, 0, 0],\n[1, 0]]", "a list of 3 numbers"},
                                  {triangle + "indices = [0, 1, 3]", "from 0 to 2"},
                                  {triangle + "indices = [0, 1, -1]", "from 0 to 2"},
                                  {triangle + "indices = [0, 1]", "three for each triangle"},
                                  {triangle + "colors = [[1, 0, 0]]", "one for each"}});
}

TEST(SceneError, InASettingQuotesTheSetting) {
    for (const Mistake& mistake : std::vector<Mistake>{{"object.normals", "KEY=VALUE"},
                                                       {"=flat", "KEY=VALUE"},
                                                       {"object.normal=flat", "mean \"normals\""},
                                                       {"objcet.normals=flat", "mean \"object\""},
                                                       {"object.normals=round", "\"smooth\""},
                                                       {"object.1.scale=2", "the scene has 1"},
                                                       {"object.0=2", "name one of its keys"},
                                                       {"object.scale.x=2", "has no parts"},
                                                       {"camera.eye=1,2", "a list of 3 numbers"},
                                                       {"object.scale=inf", "a finite number"},
                                                       {".=1", "unknown key"}}) {
        EXPECT_TRUE(failsWith([&] { load("cube", {mistake.text}); },
                              {"--set " + mistake.text + ": ", mistake.advice}));
    }
}

}  // namespace
}  // namespace raster::test
