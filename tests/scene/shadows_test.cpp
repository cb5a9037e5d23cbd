#include <set>

#include "raster/fast/renderer.h"
#include "tests/support/scenes.h"

namespace raster::test {
namespace {

Image shadowImageOf(const std::string& scene, const Strings& settings) {
    return FastRenderer().render(loadText("scene.toml", scene, settings).frame());
}

// From above, at 100 pixels to a unit. A wall of height 1 stands on x = 0.
const std::string wallOnAFloor = R"(
    image.size = [400, 101]
    camera = { eye = [0, 0, 9], ortho_height = 1.01 }
    light = { shadows = true }
    [[object]]
    mesh = "plane"
    scale = 30
    [[object]]
    mesh = "plane"
    rotate = [0, -90, 0]
    scale = [0.5, 2, 1]
    translate = [0, 0, 0.5])";

TEST(Shadows, StartAtTheWallAndEndWhereItsTopIsCast) {
    const Strings sun{"light.to_light=-1,0,1"},
        spot{"light.type=spot", "light.position=-3,0,4", "light.cone=30,40"},
        point{"light.type=point", "light.position=-3,0,4", "light.shadow_size=2048"};
    for (const Strings& light : {sun, spot, point}) {
        const Image image = shadowImageOf(wallOnAFloor, light);
        for (int x = 100; x < 400; ++x) {
            if (x > 200 && x < 298) {
                ASSERT_EQ(image.at(x, 50), black) << x;
            } else if (x < 199 || x > 301) {
                ASSERT_GT(image.at(x, 50).r, 100) << x;
            }
        }
    }
}

TEST(Shadows, EdgeIsFiltered) {
    const Image image =
        shadowImageOf(wallOnAFloor, {"light.to_light=-1,0,1", "light.shadow_size=64"});
    std::set<int> levels;
    for (int x = 270; x < 330; ++x) {
        levels.insert(image.at(x, 50).r);
        EXPECT_GE(image.at(x + 1, 50).r, image.at(x, 50).r);
    }
    EXPECT_GT(levels.size(), 8U);
}

TEST(Shadows, WhatNothingShadowsHasNoAcne) {
    const std::string alone = "image.size = [300, 300]\nobject = { mesh = 'sphere' }";
    for (const std::string shape : {"sphere", "cube", "plane"}) {
        for (const std::string light :
             {"light={to_light=[1,0.3,0.1]}", "light={type='spot', position=[2,3,4], cone=[50,60]}",
              "light={type='point', position=[2,2,2]}"}) {
            const Strings settings{"object.mesh=" + shape, "object.rotate=20,30,0", light};
            const Image plain = shadowImageOf(alone, settings);
            const Image shadowed =
                shadowImageOf(alone, {settings[0], settings[1], light, "light.shadows=true"});
            int darkest = 0;
            for (std::size_t i = 0; i < plain.pixels.size(); ++i) {
                darkest = std::max(darkest, plain.pixels[i].r - shadowed.pixels[i].r);
            }
            EXPECT_LE(darkest, 2) << shape << ", " << light;
        }
    }
}

TEST(Shadows, WhatIsCutOutOrBlendedCastsNone) {
    for (const std::string key : {"object.1.alpha_cutoff=0.5", "object.1.blend=alpha"}) {
        EXPECT_GT(
            shadowImageOf(wallOnAFloor, {"light.to_light=-1,0,1", "object.1.color=1,1,1,0.2", key})
                .at(250, 50)
                .r,
            100);
    }
}

}  // namespace
}  // namespace raster::test
