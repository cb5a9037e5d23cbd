#include "raster/scene/shapes.h"

#include <numbers>

#include "raster/scene/topology.h"
#include "raster/scene/winding.h"
#include "tests/support/scenes.h"

namespace raster::test {
namespace {

TEST(Shapes, HaveTheirStatedSizeAndArea) {
    using std::numbers::pi;
    for (const auto& [name, halfDepth, area] : {std::tuple{"sphere", 1.0, 4 * pi},
                                                {"cylinder", 1, 6 * pi},
                                                {"torus", 0.3, 4 * pi * pi * 0.7 * 0.3},
                                                {"cube", 1, 24},
                                                {"plane", 0, 4},
                                                {"triangle", 0, 2}}) {
        const Geometry geometry = load(name).geometry;
        EXPECT_TRUE(isNear(geometry.lowest, {-1, -1, -halfDepth})) << name;
        EXPECT_TRUE(isNear(geometry.highest, {1, 1, halfDepth})) << name;
        // Chords are shorter than arcs: by 0.16% for 32 to a circle, and 0.04% for 64.
        EXPECT_NEAR(geometry.area(), area, 0.003 * area) << name;
    }
}

TEST(Shapes, SolidsAreClosedAndWoundConsistently) {
    for (const Mesh& mesh : {sphereMesh(2, 3), sphereMesh(7, 13), cylinderMesh(1, 3),
                             cylinderMesh(3, 11), torusMesh(3, 3), torusMesh(7, 9), cubeMesh()}) {
        std::size_t edges = 0;
        Topology(mesh).forEachEdge([&](std::span<const Corner> sides) {
            EXPECT_EQ(sides.size(), 2U);
            ++edges;
        });
        EXPECT_EQ(2 * edges, 3 * mesh.triangles.size());
        EXPECT_EQ(countFlippedTriangles(mesh), 0U);
    }
}

TEST(Shapes, HaveUnitNormalsOnTheirCounterClockwiseSide) {
    for (const Mesh& mesh : {sphereMesh(6, 8), cylinderMesh(2, 8), torusMesh(8, 8), cubeMesh(),
                             planeMesh(), triangleMesh()}) {
        for (Corner corner = 0; corner < 3 * mesh.triangles.size(); ++corner) {
            const glm::dvec3 normal = mesh.normals.at(vertexAt(mesh, corner));
            EXPECT_NEAR(glm::length(normal), 1, 1e-6);
            EXPECT_GT(glm::dot(normal, faceCross(mesh, corner / 3)), 0);
        }
    }
}

TEST(Shapes, SolidsFaceOutwardAndCullTheirBacks) {
    for (const char* name : {"sphere", "cylinder", "torus", "cube"}) {
        const Loaded culled = load(name, {"object.rotate=20,30,0"});
        const Loaded whole = load(name, {"object.rotate=20,30,0", "object.cull=none"});
        EXPECT_EQ(culled.geometry.parts.at(0).material->cull, Cull::Back) << name;
        EXPECT_TRUE(sameImage(culled.image(), whole.image())) << name;
    }
    EXPECT_EQ(load("plane").geometry.parts.at(0).material->cull, Cull::None);
}

TEST(Shapes, RefuseTooLittleOrTooMuchDetail) {
    EXPECT_TRUE(failsWith([] { sphereMesh(1, 8); }, {"1 rings", "at least 2"}));
    EXPECT_TRUE(failsWith([] { torusMesh(8, 2); }, {"2 segments"}));
    EXPECT_TRUE(failsWith([] { cylinderMesh(100'000, 100'000); }, {"at most"}));
}

}  // namespace
}  // namespace raster::test
