#include "raster/scene/normals.h"

#include <cmath>
#include <glm/trigonometric.hpp>
#include <limits>

#include "raster/scene/shapes.h"
#include "raster/scene/topology.h"
#include "tests/support/expect.h"

namespace raster::test {
namespace {

glm::vec3 normalAt(const Mesh& mesh, Corner corner) {
    return mesh.normals.at(vertexAt(mesh, corner));
}

// Two faces that meet at this angle along the y axis; the first faces +z. Corners 0 and 3 are both
// at the origin, where each face has a right angle.
Mesh fold(double degrees) {
    const double angle = glm::radians(degrees);
    return {.positions = {{0, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {std::cos(angle), 0, -std::sin(angle)}},
            .triangles = {{0, 1, 2}, {0, 3, 1}}};
}

glm::dvec3 turnedFromZ(double degrees) {
    return {std::sin(glm::radians(degrees)), 0, std::cos(glm::radians(degrees))};
}

// As in an STL file.
Mesh withNoSharedVertices(const Mesh& mesh) {
    Mesh loose;
    for (const glm::uvec3& triangle : mesh.triangles) {
        loose.triangles.push_back(glm::uvec3(0, 1, 2) + glm::uvec3(loose.positions.size()));
        for (int i = 0; i < 3; ++i) {
            loose.positions.push_back(mesh.positions[triangle[i]]);
        }
    }
    return loose;
}

TEST(Normals, FaceNormalFollowsTheRightHandRuleAndMeasuresTwiceTheArea) {
    const Mesh mesh{{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}, {{0, 1, 2}, {0, 2, 1}}};
    EXPECT_TRUE(isNear(faceCross(mesh, 0), {0, 0, 6}));
    EXPECT_TRUE(isNear(faceCross(mesh, 1), {0, 0, -6}));
}

TEST(Normals, FlatGivesEveryCornerItsOwnFacesNormal) {
    const Mesh flat = withNormals(fold(10), Normals::Flat, 40);
    for (Corner corner = 0; corner < 6; ++corner) {
        EXPECT_TRUE(isNear(normalAt(flat, corner), turnedFromZ(corner < 3 ? 0 : 10)));
    }
}

TEST(Normals, SmoothAveragesAcrossAnyEdge) {
    const Mesh smooth = withNormals(fold(120), Normals::Smooth, 40);
    EXPECT_TRUE(isNear(normalAt(smooth, 0), turnedFromZ(60)));
    EXPECT_TRUE(isNear(normalAt(smooth, 2), turnedFromZ(0)));
    EXPECT_EQ(smooth.positions.size(), 4U);
}

TEST(Normals, CreaseSmoothsUpToItsAngleAndNoFurther) {
    EXPECT_TRUE(isNear(normalAt(withNormals(fold(39), Normals::Crease, 40), 0), turnedFromZ(19.5)));
    EXPECT_TRUE(isNear(normalAt(withNormals(fold(40), Normals::Crease, 40), 0), turnedFromZ(20)));
    const Mesh sharp = withNormals(fold(41), Normals::Crease, 40);
    EXPECT_TRUE(isNear(normalAt(sharp, 0), turnedFromZ(0)));
    EXPECT_TRUE(isNear(normalAt(sharp, 3), turnedFromZ(41)));
}

TEST(Normals, AverageDoesNotDependOnTriangulation) {
    // A box's corner meets one or two triangles of each side, and its sides differ in area. Only
    // weighting by angle gives the three sides an equal say.
    Mesh box = cubeMesh();
    for (glm::vec3& position : box.positions) {
        position *= glm::vec3(1, 2, 5);
    }
    const Mesh smooth = withNormals(box, Normals::Smooth, 40);
    for (Corner corner = 0; corner < 36; ++corner) {
        const glm::vec3 position = smooth.positions[vertexAt(smooth, corner)];
        EXPECT_TRUE(isNear(normalAt(smooth, corner), glm::normalize(glm::sign(position))));
    }
}

TEST(Normals, VerticesAtOnePositionAreWelded) {
    Mesh loose = withNoSharedVertices(fold(30));
    loose.positions[3].x = -0.0f;  // equal to zero, though its bits are not
    for (const Normals kind : {Normals::Smooth, Normals::Crease, Normals::Auto}) {
        const Mesh welded = withNormals(loose, kind, 40);
        EXPECT_TRUE(isNear(normalAt(welded, 0), turnedFromZ(15)));
        EXPECT_TRUE(isNear(normalAt(welded, 3), turnedFromZ(15)));
    }
}

TEST(Normals, TextureSeamIsSmoothedOverAndKeepsItsAttributes) {
    Mesh seamed = withNoSharedVertices(fold(30));
    seamed.texcoords = {{0, 0}, {0, 0}, {0, 0}, {1, 1}, {1, 1}, {1, 1}};
    seamed.colors.assign(6, {0, 1, 0, 1});
    const Mesh smooth = withNormals(seamed, Normals::Smooth, 40);
    EXPECT_TRUE(isNear(normalAt(smooth, 0), normalAt(smooth, 3)));
    EXPECT_EQ(smooth.vertex(vertexAt(smooth, 0)).texcoord.x, 0);
    EXPECT_EQ(smooth.vertex(vertexAt(smooth, 3)).texcoord.x, 1);
    EXPECT_TRUE(isNear(smooth.vertex(vertexAt(smooth, 3)).color, {0, 1, 0}));
}

TEST(Normals, AutoKeepsUsableNormalsAndReplacesTheRest) {
    Mesh mesh = fold(0);
    mesh.normals = {{1, 0, 0},
                    {0, 0, 0},
                    glm::vec3(std::numeric_limits<float>::quiet_NaN()),
                    glm::vec3(std::numeric_limits<float>::infinity())};
    EXPECT_FALSE(hasUsableNormals(mesh));
    const Mesh repaired = withNormals(mesh, Normals::Auto, 40);
    for (Corner corner = 0; corner < 6; ++corner) {
        EXPECT_TRUE(isNear(normalAt(repaired, corner), turnedFromZ(corner % 3 == 0 ? 90 : 0)));
    }
}

TEST(Normals, FacesWithNoAreaNeitherCountNorSpreadNaN) {
    Mesh mesh = fold(30);
    mesh.positions.emplace_back(0, 2, 0);
    mesh.triangles.insert(mesh.triangles.end(), {{0, 0, 1}, {2, 2, 2}, {0, 1, 4}});
    for (const Normals kind : {Normals::Auto, Normals::Flat, Normals::Smooth, Normals::Crease}) {
        const Mesh result = withNormals(mesh, kind, 40);
        EXPECT_TRUE(isNear(normalAt(result, 0), turnedFromZ(kind == Normals::Flat ? 0 : 15)));
        for (const glm::vec3& normal : result.normals) {
            EXPECT_TRUE(std::isfinite(glm::length(normal)));
        }
    }
}

TEST(Normals, TwoSidesOfASheetDoNotCancelOut) {
    const Mesh sheet{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}, {0, 2, 1}}};
    const Mesh smooth = withNormals(sheet, Normals::Smooth, 40);
    EXPECT_TRUE(isNear(normalAt(smooth, 0), {0, 0, 1}));
    EXPECT_TRUE(isNear(normalAt(smooth, 3), {0, 0, -1}));
}

TEST(Normals, DoNotDependOnTheModelsSize) {
    for (const float scale : {1e-30f, 1e30f}) {
        Mesh mesh = fold(30);
        for (glm::vec3& position : mesh.positions) {
            position *= scale;
        }
        EXPECT_TRUE(isNear(normalAt(withNormals(mesh, Normals::Crease, 40), 0), turnedFromZ(15)));
    }
}

}  // namespace
}  // namespace raster::test
