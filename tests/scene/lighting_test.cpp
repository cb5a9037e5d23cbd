// Most tests light the built-in plane, which faces +z, and read the pixel on the camera's axis.
#include <glm/gtc/matrix_transform.hpp>

#include "tests/support/scenes.h"

namespace raster::test {
namespace {

constexpr int cos45 = 180, cos30 = 221;  // in 8-bit levels

int levelOf(const Strings& settings, const Pose& pose = {}) {
    return centreOf(load("plane", settings).image({33, 33}, pose)).r;
}

Pose spunAboutY(double degrees) {
    return {.spin = glm::rotate(glm::dmat4(1), glm::radians(degrees), {0, 1, 0})};
}

TEST(Lighting, IsTheCosineForALightOfAnyLengthWithNoAmbientTerm) {
    EXPECT_EQ(levelOf({"light.to_light=0,0,1e-20"}), 255);
    EXPECT_EQ(levelOf({"light.to_light=0,500,500"}), cos45);
    EXPECT_EQ(levelOf({"light.to_light=1,0,0"}), 0);
    EXPECT_EQ(levelOf({"light.to_light=0,0,-1"}), 0);
}

TEST(Lighting, LightsAddAndOneBehindTakesNothingAway) {
    const Loaded loaded =
        load("plane", {"light=[{to_light=[0,0,1], color=[0.2,0.4,0]},"
                       "{to_light=[0,0,1], color=[0.2,0.4,2]}, {to_light=[0,0,-1]}]",
                       "object.color=1,0.25,0.4"});
    EXPECT_EQ(centreOf(loaded.image()), (Rgba8{102, 51, 204, 255}));
}

TEST(Lighting, VertexInstanceAndObjectColorsMultiply) {
    const Loaded loaded = loadText("scene.toml", R"(
        [[light]]
        to_light = [0, 0, 1]
        [[object]]
        positions = [[-1, -1, 0], [1, -1, 0], [0, 1, 0]]
        colors = [[0.2, 1, 1], [0.2, 1, 1], [0.2, 1, 1]]
        instances = [{color = [1, 0.4, 1]}]
        color = [1, 1, 0.6])");
    EXPECT_EQ(centreOf(loaded.image()), (Rgba8{51, 102, 153, 255}));
}

TEST(Lighting, BackFaceKeepsItsNormal) {
    EXPECT_EQ(levelOf({"camera.eye=0,0,-3", "light.to_light=0,0,1"}), 255);
    EXPECT_EQ(levelOf({"camera.eye=0,0,-3", "light.to_light=0,0,-1"}), 0);
}

TEST(Lighting, NormalsFollowTheSurfaceUnderUnevenScaleAndShear) {
    // Both take the plane to z = x, whose normal is along (-1, 0, 1).
    EXPECT_EQ(
        levelOf({"object.matrix=1,0,1,0, 0,1,0,0, 0,0,1,0, 0,0,0,1", "light.to_light=-1,0,1"}),
        255);
    EXPECT_EQ(levelOf({"object.instances=[{rotate=[0,-30,0]}]", "object.scale=1,1,1.7320508",
                       "light.to_light=-1,0,1"}),
              255);
}

TEST(Lighting, SurvivesAScaleThatFlattens) {
    EXPECT_EQ(levelOf({"object.scale=1,1,0", "light.to_light=0,0,1"}), 255);
}

TEST(LightSpace, WorldStaysWhileObjectAndCameraTurn) {
    EXPECT_EQ(levelOf({"light.to_light=0,0,1", "object.rotate=0,30,0"}), cos30);
    EXPECT_EQ(levelOf({"light.to_light=0,0,1"}, spunAboutY(45)), cos45);
    EXPECT_EQ(levelOf({"light.to_light=0,0,1", "camera.eye=3,0,3"}), 255);
}

TEST(LightSpace, ModelTurnsWithTheObject) {
    const Strings settings{"light.to_light=0,1,1", "light.space=model", "object.rotate=20,30,40"};
    EXPECT_EQ(levelOf(settings), cos45);
    EXPECT_EQ(levelOf(settings, spunAboutY(-50)), cos45);
}

TEST(LightSpace, ViewTurnsWithTheCamera) {
    EXPECT_EQ(levelOf({"light.to_light=0,0,1", "light.space=view", "camera.eye=3,0,3"}), cos45);
    EXPECT_EQ(levelOf({"light.to_light=-1,0,1", "light.space=view", "camera.eye=3,0,3"}), 255);
    EXPECT_EQ(levelOf({"light.to_light=0,0,1", "light.space=view"},
                      {.camera = {.yawRadians = glm::radians(30.0)}}),
              cos30);
}

TEST(LightSpace, DirectionIgnoresTranslation) {
    for (const std::string space : {"world", "model", "view"}) {
        EXPECT_EQ(
            levelOf({"light.to_light=0,1,1", "light.space=" + space, "object.translate=50,-7,9"}),
            cos45)
            << space;
    }
}

}  // namespace
}  // namespace raster::test
