// The lit sphere against Lambert's law on the true sphere, with no triangles involved.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "raster/fast/renderer.h"
#include "tests/support/scenes.h"

namespace raster::test {
namespace {

constexpr int imageSide = 96;

struct Ray {
    glm::dvec3 origin, direction;
};

void expectTheFormula(const std::string& lens, const std::function<Ray(glm::dvec2 ndc)>& rayAt) {
    const glm::dvec3 toLight = glm::normalize(glm::dvec3(1, 2, 3));
    const Image image = FastRenderer().render(
        load("sphere", {"image.size=96,96", "image.background=0,0,1", "object.detail=128,256",
                        "light.to_light=1,2,3", "camera.eye=0,0,3", lens})
            .frame());

    // Facets lie up to 0.00015 inside the sphere. Within 1% of the outline, where a ray grazes,
    // that can change what it hits; further in, it turns the normal by less than 0.3 of a level.
    constexpr double outline = 0.01, levelsAllowed = 0.5 + 0.3;
    int checkedOnSphere = 0;
    for (int i = 0; i < imageSide * imageSide; ++i) {
        const int x = i % imageSide, row = i / imageSide;
        const Ray ray =
            rayAt(glm::dvec2(x + 0.5, imageSide - row - 0.5) * 2.0 / double{imageSide} - 1.0);
        const glm::dvec3 nearest = ray.origin - ray.direction * glm::dot(ray.origin, ray.direction);
        const double miss = glm::length(nearest);
        if (miss > 1) {
            ASSERT_EQ(image.at(x, row), blue) << "at " << x << ", " << row;
        } else if (miss < 1 - outline) {
            const glm::dvec3 normal = nearest - ray.direction * std::sqrt(1 - miss * miss);
            const double level = 255 * std::max(0.0, glm::dot(normal, toLight));
            ASSERT_NEAR(image.at(x, row).b, level, levelsAllowed) << "at " << x << ", " << row;
            ++checkedOnSphere;
        }
    }
    EXPECT_GT(checkedOnSphere, imageSide * imageSide / 2);
}

TEST(LitSphere, FollowsLambertsLawInPerspective) {
    expectTheFormula("camera.fov_y=45", [](glm::dvec2 ndc) {
        return Ray{{0, 0, 3}, glm::normalize(glm::dvec3(ndc * std::tan(std::numbers::pi / 8), -1))};
    });
}

TEST(LitSphere, FollowsLambertsLawInParallelProjection) {
    expectTheFormula("camera.ortho_height=2.2",
                     [](glm::dvec2 ndc) { return Ray{{ndc * 1.1, 3}, {0, 0, -1}}; });
}

TEST(LitSphere, NormalIsRenormalizedAtEachFragment) {
    // Across the middle of an octahedron's face, the interpolated normal has a length of 0.58.
    const Loaded octahedron =
        load("sphere", {"object.detail=2,4", "camera.eye=2,2,2", "light.to_light=1,1,1"});
    EXPECT_EQ(centreOf(octahedron.image()), white);
}

}  // namespace
}  // namespace raster::test
