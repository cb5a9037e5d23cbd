// A ray leaves a closed mesh as often as it enters it, plus once if it starts inside and minus once
// if it ends inside. A crack, or a pixel drawn twice along an edge, upsets that count.
#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <map>

#include "raster/scene/shapes.h"
#include "tests/support/random.h"
#include "tests/support/renderers.h"
#include "tests/support/shaders.h"

namespace raster::test {
namespace {

constexpr Size canvas{64, 32};  // powers of two, so that pixel centres are exact in clip space

// The lumps' corners lie from 0.8 to 1.2 from the origin, and their faces sag no lower than this.
constexpr double innerRadius = 0.6, outerRadius = 1.21;

Mesh randomLump(Random& random) {
    Mesh mesh = sphereMesh(6, 8);
    std::map<std::array<float, 3>, float> radii;  // by position, so that the seam stays closed
    for (glm::vec3& position : mesh.positions) {
        const std::array key{position.x, position.y, position.z};
        position *= radii.try_emplace(key, random.between(0.8f, 1.2f)).first->second;
    }
    return mesh;
}

class Watertight : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override { renderer_ = rendererNamed(GetParam()); }

    // Each triangle is drawn alone, or the depth test would hide all but one.
    std::vector<int> exitsMinusEntries(const Mesh& mesh, const glm::mat4& modelToClip) {
        const Shader shader = varyingsShader(0, modelToClip, glm::vec4(1));
        std::vector<int> balance(canvas.pixelCount());
        for (const glm::uvec3& triangle : mesh.triangles) {
            const auto alone = std::make_shared<const Mesh>(Mesh{mesh.positions, {triangle}});
            for (const auto& [cull, step] : {std::pair{Cull::Front, 1}, {Cull::Back, -1}}) {
                const Image image =
                    renderer_->render({.size = canvas, .draws = {{alone, shader, cull}}});
                const Rgba8* pixel = image.pixels.data();
                for (int& count : balance) {
                    count += pixel++->r != 0 ? step : 0;
                }
            }
        }
        return balance;
    }

    void expectEverywhere(int balance, const std::function<glm::mat4(Random&, Mesh&)>& arrange) {
        for (unsigned seed = 0; seed < 4; ++seed) {
            Random random(seed);
            Mesh mesh = randomLump(random);
            const glm::mat4 modelToClip = arrange(random, mesh);
            EXPECT_EQ(std::ranges::count(exitsMinusEntries(mesh, modelToClip), balance),
                      canvas.pixelCount())
                << "seed " << seed;
        }
    }

private:
    std::unique_ptr<Renderer> renderer_;
};

std::vector<std::string> cpuRendererNames() {
    std::vector<std::string> names = rendererNames();
    std::erase(names, "OpenGl");
    return names;
}

INSTANTIATE_TEST_SUITE_P(, Watertight, testing::ValuesIn(cpuRendererNames()),
                         [](const auto& test) { return test.param; });

glm::mat4 looking(Random& random, float distance, glm::vec3 target = glm::vec3(0)) {
    const glm::vec3 eye = random.direction() * distance;
    return glm::lookAt(eye, target, random.direction());
}

TEST_P(Watertight, FromOutside) {
    expectEverywhere(0, [](Random& random, Mesh&) {
        return glm::perspective(0.6f, 2.0f, 1.0f, 5.0f) * looking(random, 3);
    });
}

TEST_P(Watertight, WithEveryCornerOnAPixelCentre) {
    expectEverywhere(0, [](Random&, Mesh& mesh) {
        for (glm::vec3& position : mesh.positions) {
            position = glm::floor(position * 10.0f) + 0.5f;
        }
        return glm::ortho(-32.0f, 32.0f, -16.0f, 16.0f, -20.0f, 20.0f);
    });
}

TEST_P(Watertight, WhenCutByTheGuardBand) {
    // A telescope on one corner: its edges cross the image, and end far beyond the guard band.
    expectEverywhere(0, [](Random& random, Mesh& mesh) {
        const glm::vec3 corner = mesh.positions[random.below(63)];
        return glm::perspective(1e-4f, 2.0f, 1.0f, 5.0f) * looking(random, 3, corner);
    });
}

TEST_P(Watertight, FromInsideWhereTrianglesPassBehindTheEye) {
    expectEverywhere(1, [](Random& random, Mesh&) {
        return glm::perspective(2.9f, 2.0f, 0.005f, 5.0f) * looking(random, 0.3f);
    });
}

TEST_P(Watertight, WhenCutOpenByTheNearPlane) {
    Random random(1);
    for (int round = 0; round < 4; ++round) {
        const glm::mat4 modelToClip = glm::perspective(0.9f, 2.0f, 3.0f, 5.0f) * looking(random, 3);
        const std::vector<int> balance = exitsMinusEntries(randomLump(random), modelToClip);
        const glm::mat4 clipToModel = glm::inverse(modelToClip);
        for (int i = 0; i < std::ssize(balance); ++i) {
            const int x = i % canvas.width, row = i / canvas.width;
            const glm::vec4 start =
                clipToModel * glm::vec4((x + 0.5) / 32 - 1, 1 - (row + 0.5) / 16, -1, 1);
            const float radius = glm::length(glm::vec3(start) / start.w);
            ASSERT_GE(balance[i], radius < innerRadius ? 1 : 0) << "at " << x << ", " << row;
            ASSERT_LE(balance[i], radius > outerRadius ? 0 : 1) << "at " << x << ", " << row;
        }
    }
}

}  // namespace
}  // namespace raster::test
