#include "raster/scene/winding.h"

#include <algorithm>

#include "raster/scene/shapes.h"
#include "tests/support/scenes.h"

namespace raster::test {
namespace {

Mesh withTurned(Mesh mesh, std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) {
        std::swap(mesh.triangles[i][1], mesh.triangles[i][2]);
    }
    return mesh;
}

bool facesTheSameWay(const Mesh& actual, const Mesh& expected) {
    for (std::size_t i = 0; i < expected.triangles.size(); ++i) {
        if (glm::dot(faceCross(actual, i), faceCross(expected, i)) <= 0) {
            return false;
        }
    }
    return true;
}

// Four triangles around the origin. The last, on the left, is clockwise.
const std::string patchyFan =
    "v 0 0 0\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3\nf 1 3 4\nf 1 4 5\nf 1 2 5\n";

TEST(Winding, CountIsTheFewestThatMustTurn) {
    for (const auto& [turned, fewest] : {std::pair{0, 0U}, {1, 1}, {6, 6}, {10, 2}, {12, 0}}) {
        EXPECT_EQ(countFlippedTriangles(withTurned(cubeMesh(), 0, turned)), fewest);
    }
}

TEST(Winding, FixTurnsAClosedMeshOutwardEvenAgainstItsMajority) {
    for (const Mesh& mesh : {cubeMesh(), torusMesh(4, 5)}) {
        const std::size_t all = mesh.triangles.size();
        for (const std::size_t turned : {std::size_t{0}, std::size_t{1}, all - 1, all}) {
            EXPECT_TRUE(facesTheSameWay(withFixedWinding(withTurned(mesh, 0, turned)), mesh));
        }
    }
}

TEST(Winding, EachConnectedPieceIsJudgedAlone) {
    const Mesh cube = cubeMesh();
    Mesh two = cube;
    for (const glm::uvec3& triangle : cube.triangles) {
        two.triangles.push_back(triangle + glm::uvec3(cube.positions.size()));
    }
    for (const glm::vec3& position : cube.positions) {
        two.positions.push_back(position + 5.0f);
    }
    two.normals.clear();
    two.texcoords.clear();
    const Mesh secondInsideOut = withTurned(two, 12, 12);
    EXPECT_EQ(countFlippedTriangles(secondInsideOut), 0U);
    EXPECT_TRUE(facesTheSameWay(withFixedWinding(secondInsideOut), two));
}

TEST(Winding, InconsistentMeshIsDrawnAsItIsWithOneLineOfWarning) {
    const Loaded fan = loadText("fan.obj", patchyFan, {"light.to_light=0,0,1"});
    EXPECT_EQ(fan.geometry.flippedTriangles, 1U);
    EXPECT_TRUE(mentions(fan.warnings, {"fan.obj", "1 triangle is flipped", "winding = \"fix\""}));
    EXPECT_EQ(std::ranges::count(fan.warnings, '\n'), 1);
    EXPECT_EQ(fan.image().at(10, 16), black);
    EXPECT_EQ(fan.image().at(22, 16), white);
}

TEST(Winding, FixMakesAnOpenSheetFollowItsMajority) {
    const Loaded fan =
        loadText("fan.obj", patchyFan, {"light.to_light=0,0,1", "object.winding=fix"});
    EXPECT_EQ(fan.geometry.flippedTriangles, 0U);
    EXPECT_EQ(fan.warnings, "");
    EXPECT_EQ(fan.image().at(10, 16), white);
    EXPECT_EQ(fan.image().at(22, 16), white);
}

TEST(Winding, FixReplacesNormalsThatCameFromTheWrongWinding) {
    const Loaded fan =
        loadText("fan.obj",
                 "v 0 0 0\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvn 0 0 1\nvn 0 0 -1\n"
                 "f 1//1 2//1 3//1\nf 1//1 3//1 4//1\nf 1//2 2//2 5//2\n",
                 {"light.to_light=0,0,1", "object.winding=fix"});
    EXPECT_EQ(fan.image().at(10, 16), white);
}

}  // namespace
}  // namespace raster::test
