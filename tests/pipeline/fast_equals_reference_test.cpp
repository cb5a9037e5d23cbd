// The fast renderer's one promise: the reference's bytes, whatever the scene, the instruction set
// and the number of threads.
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <limits>

#include "raster/reference/renderer.h"
#include "raster/scene/shapes.h"
#include "raster/shaders/lambert.h"
#include "tests/support/expect.h"
#include "tests/support/random.h"
#include "tests/support/random_scene.h"
#include "tests/support/renderers.h"
#include "tests/support/scenes.h"
#include "tests/support/shaders.h"
#include "tests/support/temp_folder.h"

namespace raster::test {
namespace {

// Tiles are 64 pixels wide and stamps 4; these sizes fall on both sides of each.
constexpr std::array<Size, 8> awkwardSizes{
    {{1, 1}, {3, 2}, {5, 7}, {63, 65}, {64, 64}, {130, 3}, {2, 129}, {333, 187}}};

class FastEqualsReference : public testing::Test {
protected:
    // The mesh's positions are clip positions; passThroughShader() reads w from the texcoord.
    void addVertex(Mesh& mesh, glm::vec4 clipPosition) {
        mesh.positions.emplace_back(clipPosition);
        mesh.texcoords.emplace_back(clipPosition.w, random.between(0, 1));
        mesh.normals.push_back(random.direction());
        mesh.colors.push_back(random.color());
    }

    // Each triangle's corners lie around a centre of its own, which is somewhere in view.
    Mesh soup(int triangles, const std::function<glm::vec4(glm::vec3 centre)>& cornerNear) {
        Mesh mesh;
        for (int i = 0; i < triangles; ++i) {
            const glm::vec3 centre = random.inCube();
            for (int corner = 0; corner < 3; ++corner) {
                addVertex(mesh, cornerNear(centre));
            }
            mesh.triangles.emplace_back(3 * i, 3 * i + 1, 3 * i + 2);
        }
        return mesh;
    }

    Mesh soup(int triangles, float spread) {
        return soup(triangles, [&](glm::vec3 centre) {
            return inPerspective(centre + random.inCube(spread));
        });
    }

    glm::vec4 inPerspective(glm::vec3 ndc) { return glm::vec4(ndc, 1) * random.between(0.5f, 4); }

    glm::mat4 cameraAt(float distance) {
        const glm::vec3 eye = random.direction() * distance;
        const glm::vec3 target = random.inCube(0.7f);
        const glm::mat4 worldToEye = glm::lookAt(eye, target, random.direction());
        const float side = random.between(0.3f, 2), far = distance + random.between(0.2f, 3);
        return (random.below(4) == 0
                    ? glm::ortho(-side, side, -side, side, 0.1f, far)
                    : glm::perspective(side / (1 + distance / 4), 1.3f, 0.1f, far)) *
               worldToEye;
    }

    Shader lambert(const glm::mat4& modelToClip) {
        Lambert uniforms{.modelToClip = modelToClip,
                         .normalToWorld = {random.inCube(), random.inCube(), random.inCube()},
                         .color = random.color(),
                         .useVertexColors = random.below(2) == 0};
        for (int lights = random.oneOf({0, 1, 1, 1, 2, 3, 9}); lights > 0; --lights) {
            uniforms.lights.push_back({random.direction(), random.color()});
        }
        return lambertShader(uniforms);
    }

    DrawCall draw(Mesh mesh, const Shader& shader = passThroughShader()) {
        return draw(std::make_shared<const Mesh>(std::move(mesh)), shader);
    }

    DrawCall draw(const std::shared_ptr<const Mesh>& mesh, const Shader& shader) {
        return {mesh, shader, random.oneOf({Cull::None, Cull::Back, Cull::Front}),
                random.oneOf({Winding::CounterClockwise, Winding::Clockwise})};
    }

    void checkAtEverySize(int rounds, const std::function<std::vector<DrawCall>(Size)>& draws) {
        EXPECT_TRUE(fast.matchTheReference(rounds * awkwardSizes.size(), [&](unsigned seed) {
            random = Random(seed);
            const Size size = awkwardSizes[seed % awkwardSizes.size()];
            return Frame{size, random.color(), draws(size)};
        }));
    }

    Random random{0};
    FastRenderers fast;
};

TEST_F(FastEqualsReference, WithNothingToDraw) {
    for (const Size size : awkwardSizes) {
        Image blank;
        blank.resize(size);
        std::ranges::fill(blank.pixels, Rgba8{51, 102, 153, 255});
        for (const auto& draws : {std::vector<DrawCall>(), std::vector{draw(Mesh())}}) {
            const Frame frame{size, {0.2, 0.4, 0.6, 1}, draws};
            EXPECT_TRUE(sameImage(ReferenceRenderer().render(frame), blank));
            EXPECT_TRUE(fast.allGive(blank, frame));
        }
    }
}

TEST_F(FastEqualsReference, ForTrianglesFromSubpixelToHuge) {
    checkAtEverySize(2, [&](Size) {
        return std::vector{draw(soup(600, 0.004f)), draw(soup(300, 0.03f)), draw(soup(60, 0.2f)),
                           draw(soup(8, 1.5f)), draw(soup(3, 40))};
    });
}

TEST_F(FastEqualsReference, ForSlivers) {
    checkAtEverySize(2, [&](Size) {
        const auto along = random.oneOf<glm::vec3>({{1, 0, 0}, {0, 1, 0}, {1, 0.7f, 0.2f}});
        return std::vector{draw(soup(600, [&](glm::vec3 centre) {
            const glm::vec3 onLine = centre + along * random.between(-2, 2);
            return inPerspective(onLine + random.inCube(0.004f));
        }))};
    });
}

TEST_F(FastEqualsReference, AcrossTheNearAndFarPlanesAndBehindTheEye) {
    checkAtEverySize(3, [&](Size) {
        return std::vector{draw(soup(
            25, [&](glm::vec3) { return glm::vec4{random.inCube(2), random.between(-1, 2)}; }))};
    });
}

TEST_F(FastEqualsReference, AtAndBeyondTheGuardBand) {
    checkAtEverySize(3, [&](Size size) {
        return std::vector{draw(soup(10, [&](glm::vec3 centre) {
            const float pixels = random.oneOf({20.0f, 2e3f, 16384.0f, 4e4f, 1e9f});
            const glm::vec3 ndcPerPixel(2.0f / size.width, 2.0f / size.height, 0);
            return inPerspective(centre + random.inCube(pixels) * ndcPerPixel);
        }))};
    });
}

TEST_F(FastEqualsReference, WhenEdgesAndDepthsTie) {
    checkAtEverySize(3, [&](Size size) {
        const auto onHalfPixel = [&](glm::vec3 centre) {
            const glm::vec2 halves(size.width, size.height);
            const glm::vec2 near = glm::vec2(centre) * halves + glm::vec2(random.inCube(24));
            const float depth = std::round(centre.z);  // the near plane, halfway, or the far plane
            return glm::vec4(glm::round(near) / halves, depth, 1);
        };
        return std::vector{draw(soup(150, onHalfPixel)), draw(soup(150, onHalfPixel))};
    });
}

TEST_F(FastEqualsReference, WithValuesThatAreNotFiniteOrNearlySo) {
    using Limits = std::numeric_limits<float>;
    checkAtEverySize(3, [&](Size) {
        Mesh mesh = soup(60, 0.3f);
        for (int i = 0; i < 80; ++i) {
            const int vertex = random.below(180);
            float* spoiled = random.oneOf({&mesh.positions[vertex].x, &mesh.positions[vertex].y,
                                           &mesh.positions[vertex].z, &mesh.texcoords[vertex].x,
                                           &mesh.colors[vertex].g, &mesh.normals[vertex].x});
            *spoiled = random.oneOf({Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(),
                                     Limits::max(), Limits::denorm_min(), 1e-30f, 0.0f, -1e30f});
        }
        return std::vector{draw(mesh), draw(mesh, lambert(cameraAt(2)))};
    });
}

TEST_F(FastEqualsReference, WhenHomogeneousCoordinatesAreTinyOrHuge) {
    checkAtEverySize(2, [&](Size) {
        const float scale = random.oneOf({1e-42f, 1e-30f, 1e-12f, 1e12f, 1e30f, 5e37f});
        return std::vector{draw(soup(40, [&](glm::vec3 centre) {
            return scale * inPerspective(centre + random.inCube(0.4f));
        }))};
    });
}

TEST_F(FastEqualsReference, WithAnyNumberOfVaryings) {
    checkAtEverySize(2, [&](Size) {
        std::vector<DrawCall> draws;
        for (const int varyings : {0, 1, 5, maxVaryings}) {
            const glm::mat4 modelToClip = cameraAt(2);
            const Shader shader = varyingsShader(varyings, modelToClip, random.color());
            draws.push_back(draw(soup(5, 0.6f), shader));
            draws.push_back(draw(soup(100, 0.05f), shader));
        }
        return draws;
    });
}

TEST_F(FastEqualsReference, WithManyDrawsOfManyShaders) {
    checkAtEverySize(1, [&](Size) {
        const auto cube = std::make_shared<const Mesh>(cubeMesh());
        const glm::mat4 worldToClip = cameraAt(3);
        std::vector<DrawCall> draws;
        for (int i = 0; i < 400; ++i) {
            const glm::mat4 toClip =
                glm::scale(glm::translate(worldToClip, random.inCube()), glm::vec3(0.04f));
            draws.push_back(draw(cube, i % 3 == 0 ? varyingsShader(i % 2, toClip, random.color())
                                                  : lambert(toClip)));
        }
        return draws;
    });
}

TEST_F(FastEqualsReference, WhenIndicesAreScatteredAndRepeated) {
    checkAtEverySize(1, [&](Size) {
        Mesh mesh = soup(random.oneOf({2, 21, 22, 300}), 0.1f);
        for (int i = 0; i < 150; ++i) {
            const int count = static_cast<int>(mesh.positions.size());
            const glm::uvec3 corners{random.below(count), random.below(count), random.below(count)};
            mesh.triangles.push_back(corners);
        }
        return std::vector{draw(mesh)};
    });
}

// Whole clusters are culled by their bounds and by the cone of their normals. At the smallest
// sizes, snapping turns triangles over that the cone would have thrown away.
TEST_F(FastEqualsReference, ForDenseClosedMeshesFromAnyCamera) {
    const auto sphere = std::make_shared<const Mesh>(sphereMesh(24, 256));
    const auto torus = std::make_shared<const Mesh>(torusMesh(16, 300));
    const auto cylinder = std::make_shared<const Mesh>(cylinderMesh(8, 400));
    checkAtEverySize(12, [&](Size) {
        const glm::mat4 worldToClip = cameraAt(random.oneOf({0.5f, 1.02f, 1.5f, 3.0f, 30.0f}));
        const auto scale = random.oneOf<glm::vec3>({{1, 1, 1}, {-1, 1, 1}, {2, 0.05f, 1}});
        const Shader shader = lambert(glm::scale(worldToClip, scale));
        return std::vector{draw(random.oneOf({sphere, torus, cylinder}), shader)};
    });
}

// A triangle that fills a tile can become its backdrop, hide behind that, or have to be drawn like
// any other. Few depths are used, so that some layers tie.
TEST_F(FastEqualsReference, ForLayersThatFillWholeTilesInAnyOrderAndState) {
    const auto frameOf = [&](unsigned seed) {
        random = Random(seed);
        Frame frame{{random.oneOf({64, 70, 128}), random.oneOf({5, 64, 66})}, random.color()};
        frame.samples = seed % 5 == 0 ? 4 : 1;
        frame.srgb = seed % 7 == 0;
        for (int layers = 1 + random.below(5); layers > 0; --layers) {
            const float depth = random.oneOf({-0.5f, 0.0f, 0.5f, 1.0f});
            const float slant = random.oneOf({0.0f, 0.0f, 0.01f, 0.3f});
            Mesh wall;
            for (const glm::vec2 corner : {glm::vec2(-1.5, -1.5), {5, -1.5}, {-1.5, 5}}) {
                addVertex(wall, {corner, depth + slant * random.between(-1, 1), 1});
            }
            wall.triangles = {{0, 1, 2}};
            DrawCall call{std::make_shared<const Mesh>(random.below(4) == 0 ? soup(4, 0.4f) : wall),
                          random.below(2) == 0 ? passThroughShader() : lambert(glm::mat4(1))};
            if (random.below(4) == 0) {
                call.blend = random.oneOf({Blend::None, Blend::Alpha});
                call.depth = {static_cast<Compare>(random.below(8)), random.below(2) == 0};
            }
            frame.draws.push_back(call);
        }
        return frame;
    };
    EXPECT_TRUE(fast.matchTheReference(150, frameOf));
}

TEST_F(FastEqualsReference, IsNotShownByBlankImages) {
    const Frame blank{.size = {8, 8}, .background = {0.2, 0.4, 0.6, 1}};
    EXPECT_FALSE(fast.matchTheReference(blank));
    EXPECT_FALSE(fast.matchTheReference(3, [&](unsigned /*seed*/) { return Frame(blank); }));
}

TEST_F(FastEqualsReference, WhenATileHasMorePatchesOrTrianglesThanItsListHolds) {
    DrawCall blended = draw(soup(400, 2)), opaque = draw(soup(9000, 0.05f));
    blended.blend = Blend::Alpha;
    blended.depth.write = false;
    for (const int samples : {1, 4}) {
        EXPECT_TRUE(fast.matchTheReference(
            {.size = {64, 64}, .draws = {opaque, blended}, .samples = samples}));
    }
}

// Such an image is written past the caches, and has more blank tiles than can be put off.
TEST_F(FastEqualsReference, ForALargeImageThatIsMostlyBlank) {
    const Frame frame{{2000, 1100}, random.color(), {draw(soup(3, 0.3f))}};
    EXPECT_TRUE(fast.matchTheReference(frame));
}

TEST_F(FastEqualsReference, AtTheGreatestWidthAndHeight) {
    for (const Size size : {Size{maxImageSide, 3}, Size{3, maxImageSide}}) {
        const std::vector draws{draw(soup(10, 2)), draw(soup(50, 0.2f))};
        EXPECT_TRUE(fast.matchTheReference({.size = size, .draws = draws}));
    }
}

TEST_F(FastEqualsReference, WhenAFrameTakesSeveralBatches) {
    const auto mesh = std::make_shared<const Mesh>(soup(4000, 0.04f));
    Frame frame{.size = {132, 68}};
    for (int layer = 0; layer < 24; ++layer) {
        // Layers come nearer in pairs, so that a later batch meets both farther and equal depths.
        glm::mat4 modelToClip(1);
        modelToClip[2].z = 0;
        modelToClip[3].z = -0.01f * (layer - layer % 2);
        const int varyings = layer % 8 == 0 ? maxVaryings : 5;
        frame.draws.push_back({mesh, varyingsShader(varyings, modelToClip, random.color())});
    }
    EXPECT_TRUE(fast.matchTheReference(frame));

    // One batch shades a pixel at most once, so this shows that the scene is still big enough.
    FastRenderer twoThreads({.threads = 2});
    twoThreads.render(frame);
    EXPECT_GT(twoThreads.lastFrameStats().shadedFragments, frame.size.pixelCount());
}

// Clipped pieces bring vertices of their own, so these fill more than a whole arena in one job.
TEST_F(FastEqualsReference, WhenOneJobOverflowsTheArena) {
    Mesh mesh;
    for (const float depth : {-1.5f, 0.0f, 1.5f}) {
        for (int i = 0; i < 20; ++i) {
            addVertex(mesh, {glm::vec2(random.inCube()), depth, 1});
        }
    }
    for (int i = 0; i < 40'000; ++i) {
        // The later ones have no area, and are there to make jobs as long as they get.
        const glm::uvec3 corners{random.below(20), 20 + random.below(20), 40 + random.below(20)};
        mesh.triangles.push_back(i < 5000 ? corners : glm::uvec3(20));
    }
    const DrawCall call{std::make_shared<const Mesh>(mesh),
                        varyingsShader(maxVaryings, glm::mat4(1), random.color())};
    EXPECT_TRUE(fast.matchTheReference({.size = {12, 12}, .draws = {call}}));
}

// In each of 8,160 tiles, one cluster's triangles take several chunks. That is more than the arena
// holds.
TEST(FastRenderer, GrowsItsArenaForAClusterThatDoesNotFit) {
    Mesh walls{.positions = {{-1.5, -1.5, 0}, {5, -1.5, 0}, {-1.5, 5, 0}},
               .triangles = {64, {0, 1, 2}}};
    walls.normals.assign(3, {0, 0, 1});
    const Frame frame{
        .size = {7680, 4320},
        .draws = {{std::make_shared<const Mesh>(walls), lambertShader({.lights = {{}}})}}};
    FastRenderer renderer({.threads = 1});
    const Image image = renderer.render(frame);
    EXPECT_EQ(renderer.lastFrameStats().coveredFragments, 64 * frame.size.pixelCount());
    EXPECT_EQ(image.at(0, 0), Rgba8({255, 255, 255, 255}));
    EXPECT_EQ(image.at(7679, 4319), image.at(0, 0));
}

TEST_F(FastEqualsReference, WhenANewMeshTakesADeadOnesAddress) {
    Mesh storage;
    for (int i = 0; i < 3; ++i) {
        storage = soup(10, 0.5f);
        const std::shared_ptr<const Mesh> mesh(&storage, [](const Mesh*) {});
        EXPECT_TRUE(
            fast.matchTheReference({.size = {20, 20}, .draws = {{mesh, passThroughShader()}}}));
    }
}

TEST(FastEqualsReferenceInTheWholePipeline, OnRandomScenes) {
    EXPECT_TRUE(FastRenderers().matchTheReference(12, [](unsigned seed) {
        const TempFolder folder;
        for (const auto& [name, text] : randomPipelineScene(seed, "scene", Features::Full)) {
            folder.write(name, text);
        }
        return load(folder.pathOf("scene.toml")).frame();
    }));
}

}  // namespace
}  // namespace raster::test
