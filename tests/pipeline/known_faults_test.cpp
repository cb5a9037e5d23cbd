// Faults that other renderers have shipped, ruled out on each of ours. Window coordinates have y
// up, and the target is 8×8 unless a test says otherwise. The fault that depends on the locale is
// in io/locale_test.cpp.
#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "tests/support/renderers.h"
#include "tests/support/scenes.h"
#include "tests/support/shaders.h"

namespace raster::test {
namespace {

constexpr Size targetSize{8, 8};
constexpr glm::vec4 opaqueRed{1, 0, 0, 1}, opaqueGreen{0, 1, 0, 1};

struct ClipVertex {
    glm::vec4 clipPosition;
    glm::vec4 color{1};
};

glm::vec4 atWindow(float x, float y, float w = 1) {
    return glm::vec4(x / 4 - 1, y / 4 - 1, 0, 1) * w;
}

// Every three vertices make a triangle.
DrawCall triangles(const std::vector<ClipVertex>& vertices) {
    Mesh mesh;
    for (const ClipVertex& vertex : vertices) {
        mesh.positions.emplace_back(vertex.clipPosition);
        mesh.texcoords.emplace_back(vertex.clipPosition.w, 0);
        mesh.colors.push_back(vertex.color);
    }
    for (unsigned i = 0; i < vertices.size(); i += 3) {
        mesh.triangles.emplace_back(i, i + 1, i + 2);
    }
    return {std::make_shared<const Mesh>(mesh), passThroughShader()};
}

DrawCall wholeScreen(glm::vec4 color, float clipZ = 0, float w = 1) {
    return triangles({{{-w, -w, clipZ, w}, color},
                      {{3 * w, -w, clipZ, w}, color},
                      {{-w, 3 * w, clipZ, w}, color}});
}

class KnownFault : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override { renderer = rendererNamed(GetParam()); }

    Image draw(const std::vector<DrawCall>& draws, Size size = targetSize) {
        return renderer->render({.size = size, .draws = draws});
    }

    Image draw(const Loaded& loaded) { return draw(loaded.frame().draws); }

    // Indexed by 8y + x. Each triangle is drawn alone, or the depth test would hide a second hit.
    std::vector<int> hitsPerPixel(const std::vector<std::array<glm::vec2, 3>>& windowTriangles) {
        std::vector<int> hits(targetSize.pixelCount());
        for (const auto& [a, b, c] : windowTriangles) {
            const Image image = draw(
                {triangles({{atWindow(a.x, a.y)}, {atWindow(b.x, b.y)}, {atWindow(c.x, c.y)}})});
            for (int i = 0; i < 64; ++i) {
                hits[i] += image.at(i % 8, 7 - i / 8) == white ? 1 : 0;
            }
        }
        return hits;
    }

    std::unique_ptr<Renderer> renderer;
};

INSTANTIATE_TEST_SUITE_P(, KnownFault, testing::ValuesIn(rendererNames()),
                         [](const auto& test) { return test.param; });

TEST_P(KnownFault, SharedEdgeCoversEachPixelExactlyOnce) {
    // The square's diagonal passes through eight pixel centres, and each of them is a tie.
    const std::array<glm::vec2, 3> lower{{{0, 0}, {8, 0}, {8, 8}}}, upper{{{0, 0}, {8, 8}, {0, 8}}};
    EXPECT_EQ(std::ranges::count(hitsPerPixel({lower}), 1), 36);
    EXPECT_EQ(std::ranges::count(hitsPerPixel({upper}), 1), 28);
    EXPECT_EQ(hitsPerPixel({lower, upper}), std::vector<int>(64, 1));
}

TEST_P(KnownFault, FanLeavesNoHoles) {
    const glm::vec2 hub(3.3, 4.7), a(0, 0), b(8, 0), c(8, 8), d(0, 8);
    EXPECT_EQ(hitsPerPixel({{hub, a, b}, {hub, b, c}, {hub, c, d}, {hub, d, a}}),
              std::vector<int>(64, 1));
}

TEST_P(KnownFault, LeftAndBottomEdgesOwnTiesInEitherWinding) {
    const glm::vec2 a(0.5, 0.5), b(2.5, 0.5), c(2.5, 2.5), d(0.5, 2.5);
    std::vector<int> expected(64);
    expected[0] = expected[1] = expected[8] = expected[9] = 1;
    EXPECT_EQ(hitsPerPixel({{a, b, c}, {a, c, d}}), expected);
    EXPECT_EQ(hitsPerPixel({{c, b, a}, {d, c, a}}), expected);
}

TEST_P(KnownFault, TriangleAcrossTheNearPlaneIsCutAndNotDropped) {
    const Image image = draw({triangles({{{-1, -1, 0, 1}}, {{1, -1, 0, 1}}, {{0, 1, -2, 1}}})});
    std::vector<int> rowsFromBottom(8);
    for (int i = 0; i < 64; ++i) {
        rowsFromBottom[7 - i / 8] += image.pixels[i] == white ? 1 : 0;
    }
    EXPECT_EQ(rowsFromBottom, (std::vector{8, 6, 6, 4, 0, 0, 0, 0}));
}

TEST_P(KnownFault, InterpolationIsPerspectiveCorrect) {
    // Green is 100 (u − 0.25) + 0.2, which shows u to a few parts in 100,000.
    const auto showing = [](float u) { return glm::vec4(u, 100 * (u - 0.25f) + 0.2f, 0, 1); };
    const Image image = draw({triangles({{atWindow(0, 0), showing(0)},
                                         {atWindow(7, 0, 3), showing(1)},
                                         {atWindow(0, 8), showing(0)}})});
    EXPECT_EQ(image.at(3, 7), (Rgba8{64, 51, 0, 255}));
}

TEST_P(KnownFault, DepthIsLinearOnTheScreenAndNotInEyeSpace) {
    // Depth cannot be read back, so it is bracketed by sheets just in front of and behind 0.75.
    const glm::vec4 clip = glm::perspective(1.0f, 1.0f, 1.0f, 3.0f) * glm::vec4(0, 0, -2, 1);
    const DrawCall plane = wholeScreen(opaqueRed, clip.z, clip.w);
    EXPECT_EQ(countOf(draw({plane, wholeScreen(opaqueGreen, 2 * 0.74999f - 1)}), green), 64);
    EXPECT_EQ(countOf(draw({wholeScreen(opaqueGreen, 2 * 0.75001f - 1), plane}), red), 64);
}

TEST_P(KnownFault, OfTwoFragmentsAtOneDepthTheFirstStays) {
    EXPECT_EQ(countOf(draw({wholeScreen(opaqueRed), wholeScreen(opaqueGreen)}), red), 64);
}

TEST_P(KnownFault, NormalsGoThroughTheInverseTranspose) {
    const Loaded slanted =
        loadText("slanted.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nvn 1 1 0\nf 1//1 2//1 3//1\n",
                 {"object.scale=2,1,1", "light.to_light=1,0,0"});
    EXPECT_EQ(centreOf(draw(slanted)), (Rgba8{114, 114, 114, 255}));
}

TEST_P(KnownFault, MirroredMeshStaysVisibleAndLit) {
    const Loaded mirrored =
        load("triangle", {"object.scale=-1,1,1", "object.cull=back", "light.to_light=0,0,1"});
    EXPECT_EQ(centreOf(draw(mirrored)), white);
}

TEST_P(KnownFault, FaceWithNoAreaChangesNothing) {
    const std::string good = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n";
    for (const std::string normals : {"auto", "flat", "smooth", "crease"}) {
        const Strings settings{"object.normals=" + normals};
        const Image expected = draw(loadText("good.obj", good, settings));
        EXPECT_NE(centreOf(expected), black);
        EXPECT_TRUE(sameImage(draw(loadText("more.obj", good + "f 1 1 2\n", settings)), expected));
    }
}

TEST_P(KnownFault, ImageIsNeitherUpsideDownNorSheared) {
    const DrawCall upperHalf = triangles(
        {{{-9, 0, 0, 1}, opaqueRed}, {{9, 0, 0, 1}, opaqueRed}, {{0, 9, 0, 1}, opaqueRed}});
    const DrawCall leftThird =
        triangles({{{-0.4, -9, -0.5, 1}}, {{-0.4, 9, -0.5, 1}}, {{-9, 0, -0.5, 1}}});
    EXPECT_TRUE(sameImage(draw({upperHalf, leftThird}, {3, 2}),
                          {{3, 2}, {white, red, red, white, black, black}}));
}

TEST_P(KnownFault, ColorsAreClampedAndRoundedAndNotTruncated) {
    for (const auto& [color, expected] :
         {std::pair{glm::vec4(0.25, 0.5, 0.75, 1), Rgba8{64, 128, 191, 255}},
          std::pair{glm::vec4(1.5, -1, 0, 0.25), Rgba8{255, 0, 0, 64}}}) {
        EXPECT_EQ(centreOf(draw({wholeScreen(color)})), expected);
        EXPECT_EQ(centreOf(renderer->render({.size = targetSize, .background = color})), expected);
    }
}

TEST_P(KnownFault, CullingRemovesOnlyTheNamedSide) {
    const auto isDrawn = [&](Cull cull, Winding frontFace) {
        DrawCall counterClockwise = wholeScreen(opaqueRed);
        counterClockwise.cull = cull;
        counterClockwise.frontFace = frontFace;
        return centreOf(draw({counterClockwise})) == red;
    };
    EXPECT_TRUE(isDrawn(Cull::None, Winding::Clockwise));
    EXPECT_TRUE(isDrawn(Cull::Back, Winding::CounterClockwise));
    EXPECT_FALSE(isDrawn(Cull::Back, Winding::Clockwise));
    EXPECT_FALSE(isDrawn(Cull::Front, Winding::CounterClockwise));
    EXPECT_TRUE(isDrawn(Cull::Front, Winding::Clockwise));
}

TEST_P(KnownFault, InvalidFrameIsRefusedAndDoesNoLastingHarm) {
    const auto refuses = [&](const Mesh& mesh, const std::string& phrase) {
        return failsWith([&] { draw({{std::make_shared<const Mesh>(mesh), passThroughShader()}}); },
                         {phrase});
    };
    EXPECT_TRUE(refuses({.positions = {{0, 0, 0}}, .triangles = {{0, 0, 1}}}, "uses vertex 1"));
    EXPECT_TRUE(refuses({.positions = {{}, {}}, .normals = {{0, 0, 1}}}, "1 normals"));
    EXPECT_TRUE(failsWith([&] { draw({}, {0, 8}); }, {"0x8"}));
    EXPECT_TRUE(failsWith([&] { draw({}, {8, maxImageSide + 1}); }, {"from 1 to"}));
    EXPECT_TRUE(failsWith([&] { draw({{.shader = passThroughShader()}}); }, {"no mesh"}));
    EXPECT_TRUE(
        failsWith([&] { draw({{.mesh = std::make_shared<const Mesh>()}}); }, {"no shader"}));
    EXPECT_EQ(countOf(draw({wholeScreen(opaqueRed)}), red), 64);
}

}  // namespace
}  // namespace raster::test
