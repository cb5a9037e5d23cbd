// The comparison must notice faults. These tests plant them, and need no OpenGL.
#include "glcheck/diff/diff.h"

#include "raster/fast/renderer.h"
#include "tests/support/scenes.h"

namespace raster::test {
namespace {

using Fault = std::function<void(const Frame&, Image&)>;

class FaultyRenderer final : public Renderer {
public:
    explicit FaultyRenderer(Fault fault) : fault_(std::move(fault)) {}

    void renderInto(const Frame& frame, Image& image) override {
        sound_.renderInto(frame, image);
        fault_(frame, image);
    }

private:
    FastRenderer sound_;
    Fault fault_;
};

// Of its 100,000 pixels, 1 may differ in coverage and 50 in colour.
Frame sphereFrame(const std::string& setting = "object.scale=1") {
    return load("sphere", {"image.size=400,250", setting}).frame();
}

glcheck::Diff diffWith(const Fault& fault) {
    FastRenderer sound;
    FaultyRenderer faulty(fault);
    return glcheck::compare(sphereFrame(), sound, faulty);
}

Fault brightening(int pixels, int levels) {
    return [=](const Frame&, Image& image) {
        for (int x = 0; x < pixels; ++x) {
            image.at(150 + x, 125).g += levels;
        }
    };
}

Fault drawingInstead(const std::string& setting) {
    return [=](const Frame& frame, Image& image) {
        FastRenderer().renderInto({frame.size, frame.background, sphereFrame(setting).draws},
                                  image);
    };
}

TEST(Compare, SoundRenderersMatchExactly) {
    const glcheck::Diff diff = diffWith(brightening(0, 0));
    EXPECT_TRUE(diff.matches());
    EXPECT_EQ(diff.pixelsDiffering, 0U);
    EXPECT_EQ(diff.maxDifference, 0);
}

TEST(Compare, OneLevelIsCountedButForgiven) {
    const glcheck::Diff diff = diffWith(brightening(100, 1));
    EXPECT_TRUE(diff.matches());
    EXPECT_EQ(diff.pixelsDiffering, 100U);
    EXPECT_EQ(diff.maxDifference, 1);
}

TEST(Compare, ColorToleranceEndsWhereItSays) {
    EXPECT_TRUE(diffWith(brightening(50, 2)).matches());
    EXPECT_FALSE(diffWith(brightening(51, 2)).matches());
}

TEST(Compare, SeesHolesInAFaceAsDarkAsTheBackground) {
    const auto holes = [](int pixels) {
        return diffWith([=](const Frame&, Image& image) {
            for (int x = 0; x < pixels; ++x) {
                image.at(130 + x, 200) = image.at(0, 0);
            }
        });
    };
    EXPECT_EQ(holes(2).pixelsDiffering, 0U);
    EXPECT_EQ(holes(2).pixelsDifferingInCoverage, 2U);
    EXPECT_FALSE(holes(2).matches());
    EXPECT_TRUE(holes(1).matches());
}

TEST(Compare, NoticesTheUsualMistakes) {
    for (const char* mistake :
         {"object.normals=flat", "object.cull=front", "light.to_light=1,1,1.1", "camera.fov_y=46",
          "camera.up=0,-1,0", "object.color=0.98,1,1"}) {
        EXPECT_FALSE(diffWith(drawingInstead(mistake)).matches()) << mistake;
    }
}

TEST(AmplifiedDifference, ShowsEvenOneLevelInAnyChannel) {
    const Image first{{3, 1}, {red, red, red}}, second{{3, 1}, {red, {255, 0, 0, 254}, green}};
    const Image difference = glcheck::amplifiedDifference(first, second);
    EXPECT_EQ(difference.at(0, 0), black);
    EXPECT_EQ(difference.at(1, 0).b, 255);
    EXPECT_EQ(difference.at(2, 0), (Rgba8{255, 255, 0, 255}));
    EXPECT_TRUE(
        failsWith([&] { glcheck::amplifiedDifference(first, {{1, 1}, {red}}); }, {"sizes"}));
}

}  // namespace
}  // namespace raster::test
