#include "apps/litness/viewer/controls.h"

#include "tests/support/expect.h"

namespace raster::test {
namespace {

class Controls : public testing::Test {
protected:
    bool key(SDL_Keycode code, bool isDown, std::uint32_t ticks = 0, bool isRepeat = false) {
        return controls.handle({.key = {.type = isDown ? SDL_KEYDOWN : SDL_KEYUP,
                                        .timestamp = ticks,
                                        .state = isDown,
                                        .repeat = isRepeat,
                                        .keysym = {.sym = code}}});
    }

    void frameAt(std::uint32_t ticks) { controls.spinUntil(ticks, glm::dmat3(1)); }

    // Where the spin has taken the point that faced the camera.
    glm::dvec3 front() const { return controls.pose.spin[2]; }

    litness::Controls controls;
};

TEST_F(Controls, SpinDoesNotDependOnTheFrameRate) {
    for (const std::uint32_t millisecondsPerFrame : {1, 16, 333, 5000}) {
        controls = {};
        key(SDLK_RIGHT, true, 100);
        for (std::uint32_t ticks = 100; ticks < 1100; ticks += millisecondsPerFrame) {
            frameAt(ticks);
        }
        key(SDLK_RIGHT, false, 1100);
        frameAt(9000);
        EXPECT_TRUE(isNear(front(), {1, 0, 0})) << millisecondsPerFrame;
    }
}

TEST_F(Controls, EachCursorKeyMovesTheFrontItsOwnWay) {
    for (const auto& [code, way] : {std::pair{SDLK_LEFT, glm::dvec3(-1, 0, 0)},
                                    {SDLK_UP, {0, 1, 0}},
                                    {SDLK_DOWN, {0, -1, 0}}}) {
        controls = {};
        key(code, true);
        frameAt(1000);
        EXPECT_TRUE(isNear(front(), way));
    }
}

TEST_F(Controls, SpinIsAboutTheScreensAxes) {
    const glm::dmat3 fromBehind({-1, 0, 0}, {0, 1, 0}, {0, 0, -1});
    key(SDLK_UP, true);
    controls.spinUntil(1000, fromBehind);
    EXPECT_TRUE(isNear(front(), {0, -1, 0}));
}

TEST_F(Controls, OppositeKeysCancelAndNeedNoFrames) {
    key(SDLK_LEFT, true);
    EXPECT_TRUE(controls.isSpinning());
    key(SDLK_RIGHT, true);
    EXPECT_FALSE(controls.isSpinning());
    frameAt(1000);
    EXPECT_TRUE(isNear(front(), {0, 0, 1}));
}

TEST_F(Controls, HeldKeyDoesNotRepeatAndIdleMouseDrawsNothing) {
    EXPECT_TRUE(key(SDLK_SPACE, true));
    EXPECT_FALSE(key(SDLK_SPACE, true, 500, /*isRepeat=*/true));
    EXPECT_TRUE(controls.isPaused);
    EXPECT_FALSE(controls.handle({.motion = {.type = SDL_MOUSEMOTION, .xrel = 5}}));
}

TEST_F(Controls, ClosingTheWindowQuits) {
    controls.handle({.type = SDL_QUIT});
    EXPECT_TRUE(controls.wantsToQuit);
}

}  // namespace
}  // namespace raster::test
