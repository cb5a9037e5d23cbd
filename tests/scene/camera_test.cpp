#include <fmt/core.h>

#include <glm/gtc/matrix_transform.hpp>

#include "tests/support/scenes.h"

namespace raster::test {
namespace {

// An unlit face is as black as the default background.
const std::string onBlue = "image.background=0,0,1";

int coveredIn(const Image& image) {
    return static_cast<int>(image.pixels.size()) - countOf(image, blue);
}

bool touchesTheBorder(const Image& image) {
    const auto [width, height] = image.size;
    for (int i = 0; i < width * height; ++i) {
        const int x = i % width, row = i / width;
        if ((x == 0 || row == 0 || x == width - 1 || row == height - 1) &&
            image.pixels[i] != blue) {
            return true;
        }
    }
    return false;
}

TEST(Framing, ShowsAllOfTheSceneAndFillsTheShorterSide) {
    for (const Size size : {Size{80, 80}, Size{240, 80}, Size{80, 240}}) {
        const Image image = load("sphere", {onBlue}).image(size);
        EXPECT_FALSE(touchesTheBorder(image));
        EXPECT_GT(coveredIn(image), 0.65 * 80 * 80);  // A disc that touches covers 0.79.
    }
}

TEST(Framing, GivesTheSameImageAtAnyScaleAndOffset) {
    // These numbers are exact in a float, so each file holds the very same shape.
    const auto pyramid = [](double scale, double offset) {
        std::string text = "[[object]]\nindices = [0,1,3, 1,2,3, 2,0,3]\npositions = [";
        for (const glm::dvec3 corner : {glm::dvec3(-4, -4, 0), {4, -4, 0}, {0, 4, 0}, {1, 0, 3}}) {
            const glm::dvec3 placed = (corner + offset) * scale;
            text += fmt::format("[{:.17e}, {:.17e}, {:.17e}],", placed.x, placed.y, placed.z);
        }
        return loadText("pyramid.toml", text + "]", {onBlue}).image();
    };
    const Image expected = pyramid(1, 0);
    EXPECT_GT(coveredIn(expected), 100);
    for (const auto& [scale, offset] :
         {std::pair{0x1p-70, 0.0}, {0x1p70, 0}, {1, 8e6}, {0x1p-30, -1e5}, {0x1p40, 1e6}}) {
        EXPECT_TRUE(sameImage(pyramid(scale, offset), expected)) << scale << ", " << offset;
    }
}

TEST(Framing, FollowsTheObjectsTransform) {
    EXPECT_TRUE(sameImage(
        load("torus", {"object.scale=0.0009765625", "object.translate=1e5,0,-1e5"}).image(),
        load("torus").image()));
}

TEST(Framing, IgnoresVerticesThatNoTriangleUses) {
    const std::string corners = "[0,0,0], [1,0,0], [0,1,0], [90,90,90]";
    const std::string plyHeader =
        "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
        "property float z\nproperty float nx\nproperty float ny\nproperty float nz\n"
        "element face 1\nproperty list uchar int vertex_indices\nend_header\n";
    for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
             {"a.toml", "[[object]]\nindices = [0,1,2]\npositions = [" + corners + "]"},
             {"a.obj",
              "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 90 90 90\nvn 0 0 1\nf 1//1 2//1 3//1\nl 1 4\n"},
             {"a.ply",
              plyHeader + "0 0 0 0 0 1\n1 0 0 0 0 1\n0 1 0 0 0 1\n90 90 90 0 0 1\n3 0 1 2\n"}}) {
        EXPECT_TRUE(isNear(loadText(name, text).geometry.highest, {1, 1, 0})) << name;
    }

    // A library user's mesh comes through no loader.
    const Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {90, 90, 90}},
                    .triangles = {{0, 1, 2}},
                    .normals = {4, glm::vec3(0, 0, 1)}};
    const Object object{std::make_shared<const Model>(Model::ofMesh("mine", mesh, Cull::None))};
    EXPECT_TRUE(isNear(prepareGeometry({object}, {}).highest, {1, 1, 0}));
}

TEST(Framing, SpinKeepsTheSceneInViewAndTurnsItAsOneBody) {
    const auto pair = [](const std::string& first, const std::string& second) {
        return load("cube", {onBlue, fmt::format("object=[{{mesh='cube', translate=[{}]}},"
                                                 "{{mesh='cube', translate=[{}], color=[1,0,0]}}]",
                                                 first, second)});
    };
    const Pose quarterTurn{.spin = glm::rotate(glm::dmat4(1), glm::radians(90.0), {0, 0, 1})};
    const Image spun = pair("7,0,0", "13,0,0").image({40, 40}, quarterTurn);
    EXPECT_TRUE(sameImage(spun, pair("10,-3,0", "10,3,0").image({40, 40})));
    EXPECT_FALSE(touchesTheBorder(spun));
}

TEST(Camera, OrthographicHeightSpansTheImageAtAnyDistance) {
    for (const std::string eye : {"0,0,2", "0,0,500"}) {
        const Loaded plane = load("plane", {onBlue, "camera.ortho_height=4", "camera.eye=" + eye});
        EXPECT_EQ(coveredIn(plane.image({64, 32})), 16 * 16);
    }
}

TEST(Camera, FieldOfViewIsVertical) {
    const Loaded plane = load("plane", {onBlue, "camera.fov_y=90", "camera.eye=0,0,2"});
    EXPECT_EQ(coveredIn(plane.image({64, 32})), 16 * 16);
    EXPECT_EQ(coveredIn(plane.image({64, 32}, {.camera = {.zoom = 0.5}})), 8 * 8);
}

TEST(Camera, UpIsTheTopOfTheImage) {
    const auto topAndRight = [](const std::string& up) {
        const Image image = load("sphere", {"light.to_light=0,1,0", "camera.up=" + up}).image();
        return std::pair{image.at(16, 6).r > 100, image.at(26, 16).r > 100};
    };
    EXPECT_EQ(topAndRight("0,1,0"), std::pair(true, false));
    EXPECT_EQ(topAndRight("-1,0,0"), std::pair(false, true));
}

TEST(Camera, GivenPlanesCutTheScene) {
    const auto isVisible = [](const std::string& plane) {
        return centreOf(load("plane", {"camera.eye=0,0,3", plane}).image()) != black;
    };
    EXPECT_TRUE(isVisible("camera.near=2.9"));
    EXPECT_FALSE(isVisible("camera.near=3.1"));
    EXPECT_FALSE(isVisible("camera.near=100"));
    EXPECT_TRUE(isVisible("camera.far=3.1"));
    EXPECT_FALSE(isVisible("camera.far=2.9"));
}

TEST(Camera, FittedPlanesServeAnEyeInsideTheScene) {
    const Loaded room = load("cube", {onBlue, "camera.eye=0.2,0.1,0.9", "object.cull=none"});
    EXPECT_EQ(countOf(room.image(), blue), 0);
}

TEST(Camera, MatricesAreColumnMajorAndTakeThePlaceOfTheRest) {
    const Loaded byMatrices =
        load("torus", {"camera.view=1,0,0,0, 0,1,0,0, 0,0,1,0, -1,0,-2,1",
                       "camera.projection=1,0,0,0, 0,1,0,0, 0,0,-2,-1, 0,0,-3,0"});
    const Loaded byKeys = load("torus", {"camera.eye=1,0,2", "camera.target=1,0,0",
                                         "camera.fov_y=90", "camera.near=1", "camera.far=3"});
    EXPECT_LT(countOf(byKeys.image(), black), 33 * 33);
    EXPECT_TRUE(sameImage(byMatrices.image(), byKeys.image()));
}

}  // namespace
}  // namespace raster::test
