// These tests open `litness view` in a real window, press real keys, and check what is on the
// screen.
#include <chrono>
#include <thread>

#include "apps/litness/viewer/controls.h"
#include "glcheck/diff/diff.h"
#include "glcheck/gl/renderer.h"
#include "raster/io/image/png.h"
#include "tests/support/renderers.h"
#include "tests/support/scenes.h"
#include "tests/support/virtual_desktop.h"

namespace raster::test {
namespace {

constexpr Size startSize{400, 300};

// The torus is coarse, turned and seen from one side, so that every key changes the picture.
const Strings viewSettings{"image.size=400,300",    "object.detail=6,8",
                           "object.rotate=30,20,0", "object.color=1,0.6,0.2",
                           "camera.eye=1,1,3",      "image.background=0,0.1,0.3"};

Frame frameOf(Size size = startSize, const Strings& more = {}, const Pose& pose = {}) {
    Strings all = viewSettings;
    all.insert(all.end(), more.begin(), more.end());
    Loaded loaded = load("torus", all);
    loaded.scene.size = size;
    return loaded.frame(pose);
}

Image onCpu(const Frame& frame = frameOf()) {
    return FastRenderer().render(frame);
}

// Returns the rows that neither the caption nor the toolbar covers. The list of keys does cover
// some.
Image middleOf(const Image& image) {
    constexpr int above = 70, below = 40;
    if (image.size.height <= above + below) {
        return {};
    }
    const int width = image.size.width;
    return {{width, image.size.height - above - below},
            {image.pixels.begin() + above * width, image.pixels.end() - below * width}};
}

Image sideBySide(const Image& left, const Image& right) {
    Image both{{2 * left.size.width, left.size.height}};
    for (int row = 0; row < left.size.height; ++row) {
        for (const Image* half : {&left, &right}) {
            both.pixels.insert(both.pixels.end(), &half->at(0, row),
                               &half->at(0, row) + left.size.width);
        }
    }
    return both;
}

class Window : public testing::Test {
protected:
    void SetUp() override {
        if (!VirtualDesktop::isAvailable()) {
            GTEST_SKIP() << "install the packages xvfb, xdotool and x11-apps to test the window";
        }
        desktop.emplace(glx());
    }

    virtual VirtualDesktop::Glx glx() const { return VirtualDesktop::Glx::Off; }

    void open(const Strings& environment = {}) {
        start("torus", viewSettings, environment);
        ASSERT_TRUE(comesToShow(onCpu())) << viewer->errors();
    }

    void start(const std::string& input, const Strings& settings, const Strings& environment = {}) {
        // The tests set OMP_WAIT_POLICY, but the viewer's threads should wait as they do for a
        // user.
        Command command{{"env", "-u", "OMP_WAIT_POLICY", LITNESS_PROGRAM, "view", input},
                        desktop->environment(),
                        workFolder.pathOf()};
        command.environment.insert(command.environment.end(), environment.begin(),
                                   environment.end());
        for (const std::string& setting : settings) {
            command.words.push_back("--set=" + setting);
        }
        viewer.emplace(command);
        if (window.empty()) {
            window = desktop->focus("Litness: ");
        }
    }

    bool comesToHaveCentre(Rgba8 color) const {
        return eventually([&] {
            const Image image = desktop->screenshot(window);
            return !image.pixels.empty() && centreOf(image) == color;
        });
    }

    Image screen() const { return middleOf(desktop->screenshot(window)); }

    testing::AssertionResult comesToShow(const Image& image) {
        const Image expected = middleOf(image);
        eventually([&] { return viewer->hasEnded() || screen() == expected; });
        return sameImage(screen(), expected);
    }

    bool comesToDifferFrom(const Image& before) const {
        return eventually([&] { return screen() != before; });
    }

    void press(const std::string& key) const { desktop->xdotool({"key", key}); }

    // Waits until the viewer uses no CPU time for half a second. CPU time is counted in ticks of
    // 10 ms, and a viewer that kept polling or drawing would use at least one.
    bool comesToRest() const {
        return eventually([&] {
            const long before = viewer->cpuTicks();
            std::this_thread::sleep_for(std::chrono::milliseconds(500));
            return viewer->cpuTicks() == before;
        });
    }

    Outcome quit() {
        press("Escape");
        return eventually([&] { return viewer->hasEnded(); }) ? viewer->wait() : Outcome{-1};
    }

    void click(int x, int y) const {
        desktop->xdotool(
            {"mousemove", "--window", window, std::to_string(x), std::to_string(y), "click", "1"});
    }

    // Presses a key that saves a file, and returns the path once the file exists. The viewer
    // handles events in order, so the file shows the effect of all earlier ones.
    std::string saved(const std::string& key, const std::string& name) const {
        press(key);
        EXPECT_TRUE(eventually([&] { return workFolder.has(name); }));
        return workFolder.pathOf(name);
    }

    // Presses the keys 1 to 4, compares each picture with our own rendering, and quits.
    void expectDigitsToSwitchRenderers(Renderer& gl) {
        const Frame whole = frameOf(), half = frameOf({startSize.width / 2, startSize.height});
        press("3");
        EXPECT_TRUE(comesToShow(sideBySide(onCpu(half), gl.render(half))));
        press("2");
        EXPECT_TRUE(comesToShow(gl.render(whole)));
        press("4");
        EXPECT_TRUE(comesToShow(glcheck::amplifiedDifference(onCpu(whole), gl.render(whole))));
        press("1");
        EXPECT_TRUE(comesToShow(onCpu(whole)));
        const Outcome outcome = quit();
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
    }

    TempFolder workFolder;
    std::optional<VirtualDesktop> desktop;
    std::optional<Process> viewer;
    std::string window;
};

TEST_F(Window, ShowsTheCpusImageAtAnySizeUntilEscape) {
    ASSERT_NO_FATAL_FAILURE(open());
    for (const Size size : {Size{333, 187}, Size{1, 1}, Size{501, 350}}) {
        desktop->xdotool(
            {"windowsize", window, std::to_string(size.width), std::to_string(size.height)});
        EXPECT_TRUE(comesToShow(onCpu(frameOf(size))));
    }
    const Outcome outcome = quit();
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(outcome.output + outcome.errors, "");
}

TEST_F(Window, CursorKeysSpinWhileHeldAndThenItUsesNoCpu) {
    ASSERT_NO_FATAL_FAILURE(open());
    for (const char* key : {"Left", "Right", "Up", "Down"}) {
        press("r");
        ASSERT_TRUE(comesToShow(onCpu()));
        const Image still = screen();
        desktop->xdotool({"keydown", key});
        EXPECT_TRUE(comesToDifferFrom(still)) << key;
        EXPECT_TRUE(comesToDifferFrom(screen())) << key;
        desktop->xdotool({"keyup", key});
    }
    EXPECT_TRUE(comesToRest());
    EXPECT_FALSE(screen() == middleOf(onCpu()));
}

TEST_F(Window, DragOrbitsAndTheWheelZooms) {
    ASSERT_NO_FATAL_FAILURE(open());
    litness::Controls same;

    desktop->xdotool({"mousemove", "--window", window, "100", "100", "click", "4"});
    same.handle({.wheel = {.type = SDL_MOUSEWHEEL, .y = 1}});
    EXPECT_GT(same.pose.camera.zoom, 1);
    EXPECT_TRUE(comesToShow(onCpu(frameOf(startSize, {}, same.pose))));

    desktop->xdotool({"mousedown", "1", "mousemove_relative", "60", "25", "mouseup", "1"});
    same.handle(
        {.motion = {.type = SDL_MOUSEMOTION, .state = SDL_BUTTON_LMASK, .xrel = 60, .yrel = 25}});
    EXPECT_GT(same.pose.camera.yawRadians, 0);
    EXPECT_GT(same.pose.camera.pitchRadians, 0);
    EXPECT_TRUE(comesToShow(onCpu(frameOf(startSize, {}, same.pose))));
}

TEST_F(Window, KeysSwitchNormalsAndLightSpaceAndListTheKeys) {
    ASSERT_NO_FATAL_FAILURE(open());
    for (const auto& [key, expected] : std::vector<std::pair<std::string, Strings>>{
             {"n", {"object.normals=flat"}},
             {"l", {"object.normals=flat", "light.space=model"}},
             {"n", {"object.normals=smooth", "light.space=model"}},
             {"l", {"object.normals=smooth", "light.space=view"}},
             {"r", {}}}) {
        press(key);
        ASSERT_TRUE(comesToShow(onCpu(frameOf(startSize, expected)))) << key;
    }
    press("h");
    EXPECT_TRUE(comesToDifferFrom(middleOf(onCpu())));
    press("h");
    EXPECT_TRUE(comesToShow(onCpu()));
}

TEST_F(Window, DigitsSwitchBetweenCpuOpenGlBothAndTheirDifference) {
    const std::unique_ptr<Renderer> gl = openGlOrSkip();
    if (!gl) {
        return;
    }
    ASSERT_NO_FATAL_FAILURE(open());
    expectDigitsToSwitchRenderers(*gl);
}

TEST_F(Window, SavingReloadsAndAMistakeKeepsTheLastPicture) {
    const TempFolder folder;
    const auto saveShader = [&](const std::string& body) {
        folder.write("a.frag", "uniform float k; void main() {" + body + "}");
    };
    const auto saveScene = [&](const std::string& k) {
        return folder.write("a.toml", "[[object]]\nfragment_shader = 'a.frag'\nuniforms.k = " + k);
    };
    const auto footer = [&] { return desktop->screenshot(window).at(12, 260); };
    saveShader("gl_FragColor = vec4(k, 0, 0, 1);");
    start(saveScene("1"), {"image.size=400,300"});
    ASSERT_TRUE(comesToHaveCentre(red)) << viewer->errors();
    saveShader("gl_FragColor = vec4(0, k, 1.0 - k, 1);");
    ASSERT_TRUE(comesToHaveCentre(green));

    for (const auto& [mistake, message] :
         {std::pair{"gl_FragColor = oops;", "a.frag:1: 'oops'"}, {"for (;;) {}", "does not end"}}) {
        saveShader(mistake);
        EXPECT_TRUE(eventually([&, message = message] {
            return mentions(viewer->errors(), {message}) && footer() != green;
        }));
        EXPECT_TRUE(comesToHaveCentre(green));
    }
    saveShader("gl_FragColor = vec4(0, k, 1.0 - k, 1);");
    saveScene("0.0");
    EXPECT_TRUE(comesToHaveCentre(blue));
    EXPECT_EQ(footer(), blue);
    EXPECT_TRUE(comesToRest());
}

TEST_F(Window, ShadertoyGetsTimeAndMouse) {
    const TempFolder folder;
    start(folder.write("a.frag",
                       "void mainImage(out vec4 c, vec2 p) { c = p.x < 50.0 ? vec4(fract(iTime)) : "
                       "vec4(iMouse.xy / 255.0, iMouse.z > 0.0, 1); }"),
          {"image.size=400,300"});
    ASSERT_TRUE(comesToHaveCentre(black)) << viewer->errors();
    EXPECT_TRUE(comesToDifferFrom(screen()));
    desktop->xdotool({"mousemove", "--window", window, "90", "200", "mousedown", "1",
                      "mousemove_relative", "10", "0"});
    EXPECT_TRUE(comesToHaveCentre({100, 99, 255, 255}));
    desktop->xdotool({"mouseup", "1", "key", "space"});
    EXPECT_TRUE(comesToHaveCentre({100, 99, 0, 255}));
    EXPECT_TRUE(comesToRest());
}

TEST_F(Window, GlslViewersMouseMovesWithNoButtonDown) {
    const TempFolder folder;
    start(folder.write(
              "a.frag",
              "uniform vec2 u_mouse; void main() { gl_FragColor = vec4(u_mouse / 255.0, 1, 1); }"),
          {"image.size=400,300"});
    ASSERT_TRUE(eventually([&] { return centreOf(screen()).b == 255; })) << viewer->errors();
    desktop->xdotool(
        {"mousemove", "--window", window, "90", "200", "mousemove_relative", "10", "0"});
    EXPECT_TRUE(comesToHaveCentre({100, 99, 255, 255}));
    EXPECT_TRUE(comesToRest());
}

// In a window of 800×600, the panel starts at x = 320, and the picture moves 240 pixels to the
// left.
TEST_F(Window, AClickOutlinesTheTriangleAndDrawsNAndL) {
    start("cube", {"image.size=800,600", "object.rotate=20,30,0"});
    const auto countIs = [&](Rgba8 color, bool isSeen) {
        return eventually([&] { return (countOf(screen(), color) > 20) == isSeen; });
    };
    constexpr Rgba8 outline{255, 110, 210, 255}, normal{70, 230, 100, 255},
        sample{255, 70, 70, 255};
    click(400, 300);
    EXPECT_TRUE(countIs(outline, true) && countIs(normal, true));
    desktop->xdotool({"key", "plus", "plus", "plus", "plus", "plus"});
    EXPECT_TRUE(countIs(sample, true));
    desktop->xdotool({"key", "r", "i"});
    EXPECT_TRUE(countIs(outline, false) && countIs(sample, false));
    EXPECT_TRUE(comesToRest());
}

TEST_F(Window, StepsThroughAShaderAndBack) {
    start(LITNESS_SOURCE_DIR "/examples/lessons/ball.frag", {"image.size=800,600"});
    click(400, 300);
    press("period");
    ASSERT_TRUE(comesToRest());
    const Image second = screen();
    press("period");
    EXPECT_TRUE(comesToDifferFrom(second));
    press("comma");
    EXPECT_TRUE(eventually([&] { return screen() == second; }));
}

TEST_F(Window, ScrubsThroughTheFrame) {
    start("plane", {"image.size=800,600", "object.shader=unlit"});
    press("i");
    click(535, 20);
    const int whole = countOf(readPng(saved("p", "litness-1.png")), white);
    press("comma");
    EXPECT_NEAR(countOf(readPng(saved("p", "litness-2.png")), white), whole / 2.0, 400);
}

TEST_F(Window, SavesWhatItsPanelHasEdited) {
    const std::string shader = workFolder.write(
        "a.frag", "uniform bool isOn = false; void main() { gl_FragColor = vec4(1, isOn, 0, 1); }");
    start(shader, {"image.size=800,600"});
    press("i");
    click(478, 20);
    click(340, 76);  // A full-screen shader has nothing here but its uniforms.
    const Image picture = readPng(saved("p", "litness-1.png"));
    EXPECT_EQ(centreOf(picture), (Rgba8{255, 255, 0, 255}));
    EXPECT_TRUE(sameImage(onCpu(load(saved("s", "litness-1.toml")).frame()), picture));
}

TEST_F(Window, WorksWithNoOpenGlDriverAndSaysWhatToInstall) {
    ASSERT_NO_FATAL_FAILURE(open({noOpenGlDriver}));
    press("3");
    press("n");
    EXPECT_TRUE(comesToShow(onCpu(frameOf(startSize, {"object.normals=flat"}))));
    const Outcome outcome = quit();
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_TRUE(mentions(outcome.errors, {"OpenGL", "install"}));
}

class WaylandWindow : public Window {
protected:
    void SetUp() override {
        if (!VirtualDesktop::isAvailable() || !isInstalled("weston")) {
            GTEST_SKIP()
                << "install the packages weston, xvfb, xdotool and x11-apps to test Wayland";
        }
        window = desktop.emplace().startWeston(startSize);
    }
};

TEST_F(WaylandWindow, ShowsBothRenderersAndTheirDifference) {
    const std::unique_ptr<Renderer> gl = openGlOrSkip();
    if (!gl) {
        return;
    }
    ASSERT_NO_FATAL_FAILURE(open());
    expectDigitsToSwitchRenderers(*gl);
}

TEST_F(WaylandWindow, SaysThatItNeedsAnOpenGlDriver) {
    // SDL leaks a little memory when it fails in this way.
    start("cube", {}, {noOpenGlDriver, "LSAN_OPTIONS=detect_leaks=0"});
    ASSERT_TRUE(eventually([&] { return viewer->hasEnded(); }));
    const Outcome outcome = viewer->wait();
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(mentions(outcome.errors, {"cannot open a window", "OpenGL driver"}));
}

// In these tests the program can reach OpenGL only through GLX, and so needs a hidden window. The
// test itself still renders through EGL. Xvfb's GLX always uses a software driver, so the two give
// the same bytes only if EGL's device is that driver too.
class WithoutEgl : public Window {
protected:
    void SetUp() override {
        gl = openGlOrSkip();
        if (!gl) {
            return;
        }
        if (!glcheck::GlRenderer().driverName().starts_with("llvmpipe")) {
            GTEST_SKIP() << "this test needs EGL's first device to be llvmpipe, as Xvfb's is";
        }
        Window::SetUp();
    }

    VirtualDesktop::Glx glx() const override { return VirtualDesktop::Glx::On; }

    Outcome renderWithOpenGl(const std::string& variable, const Strings& flags = {}) const {
        Command command{{LITNESS_PROGRAM, "render", "torus", "--renderer", "gl", "-o", "a.png"},
                        desktop->environment(),
                        workFolder.pathOf()};
        command.environment.push_back(variable);
        command.words.insert(command.words.end(), flags.begin(), flags.end());
        for (const std::string& setting : viewSettings) {
            command.words.push_back("--set=" + setting);
        }
        return run(command);
    }

    std::unique_ptr<Renderer> gl;
};

TEST_F(WithoutEgl, TheTwinDrawsInAHiddenWindow) {
    // An empty file in front of the real library makes loading libEGL fail.
    const TempFolder libraries;
    libraries.write("libEGL.so.1", "");
    for (const std::string& variable : {noOpenGlDriver, "LD_LIBRARY_PATH=" + libraries.pathOf()}) {
        const Outcome outcome = renderWithOpenGl(variable);
        ASSERT_EQ(outcome.status, 0) << variable << ": " << outcome.errors;
        EXPECT_TRUE(sameImage(readPng(workFolder.pathOf("a.png")), gl->render(frameOf())));
    }
}

TEST_F(WithoutEgl, TheHiddenWindowIsTheOnlyDevice) {
    const Outcome outcome = renderWithOpenGl(noOpenGlDriver, {"--device", "1"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(mentions(outcome.errors, {"no OpenGL device 1", "0, the only one"}));
}

TEST_F(WithoutEgl, TheViewerShowsBothRenderersAndTheirDifference) {
    ASSERT_NO_FATAL_FAILURE(open({noOpenGlDriver}));
    expectDigitsToSwitchRenderers(*gl);
}

// SDL sends SDL_QUIT by itself only when its last window is closed.
TEST(HiddenWindow, DoesNotKeepTheViewerFromClosing) {
    litness::Controls controls;
    controls.handle({.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_CLOSE}});
    EXPECT_TRUE(controls.wantsToQuit);
}

}  // namespace
}  // namespace raster::test
