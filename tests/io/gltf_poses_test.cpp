// Skins, morph targets and animations, against numbers worked out from the glTF specification.
#include "glcheck/matchers.h"
#include "raster/scene/posed_scene.h"
#include "tests/io/gltf_square.h"
#include "tests/support/renderers.h"

namespace raster::test {
namespace {

class GltfPose : public GltfSquare {
protected:
    // The square's bottom follows node 1. Its top follows node 2, a child of that at y = 1.
    void addSkin() {
        primitive()["attributes"]["JOINTS_0"] = add(
            "VEC4", 5121, 4, bytesOf<std::uint8_t>(0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
        primitive()["attributes"]["WEIGHTS_0"] =
            addFloats("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0.75, 0.25, 0, 0);
        file["nodes"] = json::parse(
            R"([{"mesh": 0, "skin": 0}, {"children": [2]}, {"translation": [0, 1, 0]}])");
        file["skins"][0] = {
            {"joints", {1, 2}},
            {"inverseBindMatrices", addFloats("MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0,
                                              1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1)}};
    }

    // The first target moves the square along x, and the second lifts its top toward +z.
    void addTargets() {
        primitive()["targets"][0]["POSITION"] =
            addFloats("VEC3", 4, 0, 0, 4, 0, 0, 4, 0, 0, 4, 0, 0);
        primitive()["targets"][1]["POSITION"] =
            addFloats("VEC3", 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1);
    }

    // Adds an animation with keyframes at 1 and 3 seconds.
    void animate(int node, const char* path, std::size_t values,
                 const char* interpolation = "LINEAR") {
        json animation;
        animation["channels"][0] = {{"sampler", 0}, {"target", {{"node", node}, {"path", path}}}};
        animation["samplers"][0] = {{"input", addFloats("SCALAR", 1, 3)},
                                    {"output", values},
                                    {"interpolation", interpolation}};
        file["animations"].push_back(animation);
    }

    // Returns where the square's top right corner is.
    glm::dvec3 cornerAt(double seconds, const Strings& settings = {}) {
        const Loaded scene = loaded(settings);
        const PosedScene posed(scene.scene, scene.geometry, seconds, PosedScene::Bend::All);
        const Part& part = posed.geometry().parts.at(0);
        const auto vertex =
            std::ranges::find(part.mesh->texcoords, glm::vec2(1)) - part.mesh->texcoords.begin();
        return part.meshToWorld * glm::dvec4(part.mesh->positions.at(vertex), 1);
    }

    const double half = std::sqrt(0.5);
};

TEST_F(GltfPose, EachInterpolationGivesAppendixCsValues) {
    const std::size_t ends = addFloats("VEC3", 0, 0, 0, 8, 0, 0);
    animate(0, "translation", ends);
    animate(0, "translation", ends, "STEP");
    animate(0, "translation",
            addFloats("VEC3", 9, 9, 9, 0, 0, 0, 2, 0, 0, 4, 0, 0, 8, 0, 0, 9, 9, 9), "CUBICSPLINE");
    EXPECT_TRUE(isNear(cornerAt(0), {1, 1, 0}));  // Before the first keyframe, that one holds.
    EXPECT_TRUE(isNear(cornerAt(1.5), {3, 1, 0}));
    EXPECT_TRUE(isNear(cornerAt(3), {9, 1, 0}));
    EXPECT_TRUE(isNear(cornerAt(4.5), {3, 1, 0}));  // It repeats.
    EXPECT_TRUE(isNear(cornerAt(0.5, {"time=1"}), {3, 1, 0}));
    EXPECT_TRUE(isNear(cornerAt(2.9, {"object.animation=1"}), {1, 1, 0}));
    // At t = 1/4 over 2 s: 2 × (9/64) × 2 + (5/32) × 8 + 2 × (-3/64) × 4 = 1.4375.
    EXPECT_TRUE(isNear(cornerAt(1.5, {"object.animation=2"}), {2.4375, 1, 0}));
    EXPECT_TRUE(isNear(cornerAt(1.5, {"object.animation=false"}), {1, 1, 0}));
}

TEST_F(GltfPose, RotationTurnsSteadilyTheShorterWay) {
    animate(0, "rotation", addFloats("VEC4", 0, 0, 0, 1, 0, 0, -half, -half));
    const double angle = glm::radians(45 + 22.5);
    EXPECT_TRUE(
        isNear(cornerAt(1.5), std::sqrt(2) * glm::dvec3(std::cos(angle), std::sin(angle), 0)));
}

TEST_F(GltfPose, AnAnimationIsChosenByNameAndDecidesTheTurntable) {
    animate(0, "scale", addFloats("VEC3", 1, 1, 1, 1, 1, 1));
    animate(0, "scale", addFloats("VEC3", 2, 2, 2, 2, 2, 2));
    file["animations"][1]["name"] = "Grow";
    EXPECT_TRUE(isNear(cornerAt(0, {"object.animation=Grow"}), {2, 2, 0}));
    EXPECT_TRUE(
        failsWith([&] { loaded({"object.animation=Walk"}); }, {"no such animation", "1 \"Grow\""}));
    EXPECT_TRUE(loaded().scene.isAnimated());
    EXPECT_TRUE(loaded().scene.isFilmedOnTurntable());
    EXPECT_FALSE(loaded({"object.animation=0"}).scene.isFilmedOnTurntable());
    EXPECT_FALSE(loaded({"object.animation=false"}).scene.isAnimated());
}

TEST_F(GltfPose, ASkinBlendsItsJointsAndIgnoresItsNode) {
    addSkin();
    file["nodes"][0]["scale"] = {0.01, 0.01, 0.01};
    EXPECT_TRUE(isNear(loaded().geometry.highest, {1, 1, 0}));
    // Joint 2 alone would take the corner to (0, 2, 0), and joint 1 leaves it at (1, 1, 0).
    animate(2, "rotation", addFloats("VEC4", 0, 0, 0, 1, 0, 0, half, half));
    EXPECT_TRUE(isNear(cornerAt(3), {0.25, 1.75, 0}));
    file["scenes"][0]["nodes"] = {0};  // The joints need not be in the scene.
    EXPECT_TRUE(isNear(cornerAt(3), {0.25, 1.75, 0}));
}

TEST_F(GltfPose, MorphWeightsComeFromTheMeshTheNodeOrTheAnimation) {
    addTargets();
    file["meshes"][0]["weights"] = {0.5, 0};
    EXPECT_TRUE(isNear(loaded().geometry.lowest, {2, 0, 0}));
    file["nodes"][0]["weights"] = {0.25, 2};
    EXPECT_TRUE(isNear(cornerAt(0), {2, 1, 2}));
    animate(0, "weights", addFloats("SCALAR", 0, 0, 1, -1));
    EXPECT_TRUE(isNear(cornerAt(2), {3, 1, -0.5}));
}

TEST_F(GltfPose, FlatNormalsFollowAMorph) {
    addTargets();
    file["meshes"][0]["weights"] = {0, 1};
    const Loaded scene =
        loaded({"object.shader=lambert", "image.srgb=false", "light.to_light=0,-1,2"});
    EXPECT_EQ(centreOf(scene.image()).r, 242);  // (0, -1, 1) / √2 · (0, -1, 2) / √5 = 0.9487
}

TEST_F(GltfPose, FlatNormalsFollowASkinAndAPartialMorph) {
    const Strings lit{"object.shader=lambert", "image.srgb=false", "light.to_light=0,0,1"};
    addSkin();
    addTargets();
    file["meshes"][0]["weights"] = {0, 0.75};
    EXPECT_EQ(centreOf(loaded(lit).image()).r, 204);  // A slope of 3/4 has a cosine of 4/5.
    file["meshes"][0]["weights"] = {0, 0};
    primitive()["attributes"]["WEIGHTS_0"] =
        addFloats("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    file["nodes"][2]["translation"] = {0, 1, 0.75};
    EXPECT_EQ(centreOf(loaded(lit).image()).r, 204);
}

TEST_F(GltfPose, AMirroredSkinStaysVisibleAndLit) {
    addSkin();
    file["nodes"][1]["scale"] = {-1, 1, 1};
    for (const char* normals : {"object.normals=flat", "object.normals=smooth"}) {
        EXPECT_EQ(
            centreOf(loaded({"object.shader=lambert", "light.to_light=0,0,1", normals}).image()),
            white);
    }
}

TEST_F(GltfPose, TheVertexShaderBendsAsTheCpuDoesWithShadowsAndInEveryRenderer) {
    addSkin();
    addTargets();
    primitive()["attributes"]["NORMAL"] =
        addFloats("VEC3", 0, 0, 1, 0.6, 0, 0.8, 0, 0.6, 0.8, 0, 0, 1);
    primitive()["targets"][1]["NORMAL"] = addFloats("VEC3", 0, -1, 0, 0, -1, 0, 0, -1, 0, 0, -1, 0);
    file["meshes"][0]["weights"] = {0.02, 0.3};
    animate(2, "rotation", addFloats("VEC4", 0, 0, 0, 1, 0.2, 0.3, 0.1, 0.9));
    const Loaded scene =
        loaded({"time=2.5", "object.shader=phong", "light.shadows=true", "image.size=64,64"});
    const Frame frame = scene.frame();
    EXPECT_TRUE(FastRenderers().matchTheReference(frame));
    if (openGlOrSkip()) {
        EXPECT_THAT(frame, glcheck::MatchesOpenGl());
    }

    // A wireframe makes the CPU bend the mesh. Its draw is then taken away again.
    Frame bent = loaded({"time=2.5", "object.shader=phong", "light.shadows=true",
                         "image.size=64,64", "object.wireframe=over"})
                     .frame();
    bent.draws.pop_back();
    const Image a = ReferenceRenderer().render(frame), b = ReferenceRenderer().render(bent);
    EXPECT_LT(countOf(a, black), 3500);
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        ASSERT_NEAR(a.pixels[i].r, b.pixels[i].r, 1) << i;
    }
    EXPECT_FALSE(
        sameImage(a, loaded({"object.shader=phong", "light.shadows=true"}).image({64, 64})));
}

TEST_F(GltfPose, AModelThatMovesTowardTheCameraIsNotClipped) {
    animate(0, "translation", addFloats("VEC3", 0, 0, 0, 0, 0, 1.2));
    EXPECT_EQ(centreOf(loaded({"time=3"}).image()), white);
}

TEST_F(GltfPose, ACameraMovesWithItsNode) {
    file["cameras"][0] = {{"type", "perspective"}, {"perspective", {{"yfov", 0.5}}}};
    file["nodes"][1] = {{"camera", 0}, {"translation", {0.5, 0.5, 3}}};
    animate(1, "translation", addFloats("VEC3", 0.5, 0.5, 3, 5, 0.5, 3));
    EXPECT_EQ(centreOf(loaded().image()), white);
    EXPECT_EQ(centreOf(loaded({"time=3"}).image()), black);
}

TEST_F(GltfPose, FaultsAreNamed) {
    addSkin();
    animate(2, "translation", addFloats("VEC3", 0, 0, 0, 1, 0, 0));
    const json sound = file;
    const auto expectRefusal = [&](const Strings& phrases) {
        EXPECT_TRUE(failsWith([&] { loaded(); }, phrases));
        file = sound;
    };
    file["skins"][0]["joints"] = {1};
    expectRefusal({"a.gltf", "follows joint 1", "has 1"});
    file["skins"][0]["joints"] = {1, 7};
    expectRefusal({"number 7", "nodes"});
    file["nodes"][2]["children"] = {1};
    expectRefusal({"cycle", "its own ancestor"});
    file["animations"][0]["channels"] = json::array();
    expectRefusal({"animation 0 is empty"});
    file["animations"][0]["samplers"][0]["interpolation"] = "CUBICSPLINE";
    expectRefusal({"6 numbers for 2 keyframes", "18"});
    file["animations"][0]["samplers"][0]["input"] = addFloats("SCALAR", 2, 1);
    expectRefusal({"not in order"});
    primitive()["targets"] = std::vector(129, json{{"POSITION", 0}});
    expectRefusal({"morph targets", "128"});
}

TEST_F(GltfPose, TooManyJointsAreRefused) {
    constexpr int vertices = 66;
    std::string joints, weights;
    for (int i = 0; i < 4 * vertices; ++i) {
        joints += bytesOf<std::uint16_t>(i);
        weights += bytesOf<float>(0.25);
        file["nodes"].push_back(json::object());
        file["skins"][0]["joints"].push_back(i + 1);
    }
    primitive()["attributes"] = {{"POSITION", add("VEC3", 5126, vertices, weights)},
                                 {"JOINTS_0", add("VEC4", 5123, vertices, joints)},
                                 {"WEIGHTS_0", add("VEC4", 5126, vertices, weights)}};
    file["nodes"][0]["skin"] = 0;
    EXPECT_TRUE(failsWith([&] { loaded(); }, {"joints in one mesh", "256"}));
}

TEST_F(GltfPose, AFlatModelAloneIsFacedButNotInASceneFile) {
    const Image upright = loaded({"object.shader=lambert"}).image();
    file["nodes"][0]["rotation"] = {half, 0, 0, half};  // It now faces down.
    EXPECT_TRUE(sameImage(loaded({"object.shader=lambert"}).image(), upright));
    EXPECT_EQ(countOf(load(folder.write("a.toml", "[[object]]\nmesh = 'a.gltf'")).image(), black),
              33 * 33);
}

TEST_F(GltfPose, ATightFitFillsTheImageFromTheGivenSide) {
    file["nodes"][0]["rotation"] = {0, half, 0, half};  // It now faces +x.
    const Strings tight{"camera.azimuth=90", "camera.fit=tight", "image.size=105,105"};
    EXPECT_NEAR(countOf(loaded(tight).image({105, 105}), white), 100 * 100, 201);
    EXPECT_EQ(countOf(loaded({"camera.azimuth=-90"}).image(), white), 0);
    file["nodes"][0]["rotation"] = {-half, 0, 0, half};
    EXPECT_EQ(centreOf(loaded({"camera.elevation=90"}).image()), white);
}

}  // namespace
}  // namespace raster::test
