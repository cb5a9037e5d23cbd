// What GlRenderer offers beyond an image: its passes' textures, and a choice of device.
#include <bit>

#include "glcheck/gl/renderer.h"
#include "raster/error.h"
#include "tests/support/glsl.h"

namespace raster::test {
namespace {

class Twin : public testing::Test {
protected:
    void SetUp() override { renderer_ = openGlOrSkip(); }
    void TearDown() override { glcheck::GlRenderer::setDefaultDevice(std::nullopt); }
    glcheck::GlRenderer& gl() { return dynamic_cast<glcheck::GlRenderer&>(*renderer_); }

    // Its red, green and depth tell each pixel from the others.
    static Pass gradientPass(Size size, Texture::Format format) {
        const GlslShader shader = fullScreen(
            "out vec4 color; void main() { vec2 at = floor(gl_FragCoord.xy);\n"
            "color = vec4(at / 255.0, 0.5, 1); gl_FragDepth = (at.x + 8.0 * at.y) / 64.0; }");
        return {.target = Texture::ofPass(size, format), .draws = frameWith(shader).draws};
    }

private:
    std::unique_ptr<Renderer> renderer_;
};

TEST_F(Twin, PassTexturesHoldWhatEachPassDrew) {
    using enum Texture::Format;
    const Frame frame{.size = {4, 4},
                      .passes = {gradientPass({5, 3}, Rgba8), gradientPass({3, 2}, Srgb8),
                                 gradientPass({7, 6}, Depth)}};
    Image image;
    std::vector<std::shared_ptr<const Texture>> textures;
    for (const auto& images : gl().renderPassByPass(frame, image)) {
        textures.push_back(images.front());
    }
    ASSERT_EQ(textures.size(), 3);
    for (std::size_t i = 0; i < textures.size(); ++i) {
        EXPECT_EQ(textures[i]->size(), frame.passes[i].target->size());
        EXPECT_EQ(textures[i]->format(), frame.passes[i].target->format());
    }
    const auto colorAt = [&](int pass, int x, int y) {
        return std::bit_cast<raster::Rgba8>(textures[pass]->rowOf(0, 0, y)[x]);
    };
    EXPECT_EQ(colorAt(0, 4, 2).r, 4);
    EXPECT_EQ(colorAt(0, 4, 2).g, 2);
    EXPECT_EQ(colorAt(0, 5, 1), colorAt(0, 0, 1));  // The edges are repeated.
    EXPECT_EQ(colorAt(0, 2, 3), colorAt(0, 2, 0));
    EXPECT_NEAR(colorAt(1, 1, 1).b, 188, 1);  // It is still encoded. Drivers approximate the curve.
    EXPECT_EQ(std::bit_cast<float>(textures[2]->rowOf(0, 0, 5)[6]), 46.0f / 64);
    EXPECT_TRUE(sameImage(gl().render(frame), image));
}

// This can fail on softpipe, whose gl_FragCoord depends on the framebuffer's height.
TEST_F(Twin, FragCoordFollowsAChangeOfSize) {
    const GlslShader shader = fullScreen(
        "out vec4 color; void main() { color = vec4(0, floor(gl_FragCoord.y) / 255.0, 0, 1); }");
    gl().render(frameWith(shader, {8, 8}));
    EXPECT_EQ(fragmentOf(gl().render(frameWith(shader, {8, 16})), 0, 12).g, 12);
}

TEST_F(Twin, EachListedDeviceOpensAndTheFirstIsTheDefault) {
    const std::vector<std::string> devices = glcheck::GlRenderer::devices();
    ASSERT_FALSE(devices.empty());
    EXPECT_TRUE(mentions(devices[0], {gl().driverName(), gl().driverVersion()}));
    for (int i = 0; i < std::ssize(devices); ++i) {
        EXPECT_TRUE(mentions(devices[i], {glcheck::GlRenderer(i).driverName()}));
    }
}

TEST_F(Twin, DeviceOutOfRangeIsAnError) {
    const int count = static_cast<int>(glcheck::GlRenderer::devices().size());
    for (const int device : {-1, count}) {
        EXPECT_TRUE(failsWith([&] { glcheck::GlRenderer{device}; },
                              {"no OpenGL device " + std::to_string(device), "probe --list"}));
    }
}

TEST_F(Twin, DefaultDeviceAppliesToRenderersThatNameNone) {
    glcheck::GlRenderer::setDefaultDevice(99);
    EXPECT_TRUE(failsWith([] { glcheck::GlRenderer(); }, {"no OpenGL device 99"}));
    EXPECT_NO_THROW(glcheck::GlRenderer{0});
    EXPECT_NO_THROW(glcheck::GlRenderer::devices());
    glcheck::GlRenderer::setDefaultDevice(std::nullopt);
    EXPECT_NO_THROW(glcheck::GlRenderer());
}

}  // namespace
}  // namespace raster::test
