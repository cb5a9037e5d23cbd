// Wrong images that a looser judge would excuse, and right ones that a tighter judge would reject.
// The other image is ours, drawn as that other renderer would draw it, unless a test needs OpenGL.
#include "glcheck/diff/verdict.h"
#include "glcheck/probe/probe.h"
#include "glcheck/trial/driver_mips.h"
#include "glcheck/trial/trial_shaders.h"
#include "raster/glsl/run/bindings.h"
#include "tests/support/glsl.h"
#include "tests/support/questions.h"
#include "tests/support/random.h"
#include "tests/support/renderers.h"
#include "tests/support/shaders.h"

namespace raster::test {
namespace {

using glcheck::Cause;
using glcheck::Diff;
using glcheck::Profile;

// `x` and `y` are the pixel's position, `one` is a 1 that no compiler knows, and `noise` is a hash.
Frame frameColored(const std::string& statements, Strings settings = {}) {
    settings.insert(settings.begin(), {"image.size=64,64", "object.uniforms.one=1"});
    return loadShader(
               "uniform float one;" +
                   std::string(statements.find("map") != std::string::npos
                                   ? "uniform sampler2D map;"
                                   : "") +
                   "\n"
                   "float noise(vec2 at) { return fract(sin(dot(at, vec2(31.7, 71.3))) * 27183.1); "
                   "}\n"
                   "void main() { float x = gl_FragCoord.x, y = gl_FragCoord.y; vec2 at = vec2(x, "
                   "y);\n" +
                   statements + " }",
               settings)
        .frame();
}

Frame frameOfGrey(const std::string& grey) {
    return frameColored("gl_FragColor = vec4(vec3(" + grey + "), 1);");
}

Diff judged(const Frame& right, const Frame& theirs, const Profile& profile = {}) {
    return glcheck::compareWithProfile(right, FastRenderer().render(theirs), profile);
}

testing::AssertionResult isRightThoughDifferent(const Diff& diff) {
    return testing::AssertionResult(diff.matches() && diff.pixelsDiffering > 0)
           << testing::PrintToString(diff.counts) << testing::PrintToString(diff.faults);
}

testing::AssertionResult isWrongOnTheOtherSide(const Diff& diff) {
    return testing::AssertionResult(!diff.matches() && diff.wrongSide == glcheck::WrongSide::Other)
           << testing::PrintToString(diff.counts);
}

TEST(UndefinedOperations, HaveAFewResultsAndNoOthers) {
    EXPECT_TRUE(isRightThoughDifferent(
        judged(frameOfGrey("mod(x / 64.0, one - 1.0)"), frameOfGrey("x / 64.0"))));
    const Frame power = frameOfGrey("pow(-x / 64.0, 1.5 * one)");
    EXPECT_TRUE(isRightThoughDifferent(judged(power, frameOfGrey("pow(x / 64.0, 1.5)"))));
    EXPECT_TRUE(isWrongOnTheOtherSide(judged(power, frameOfGrey("0.9"))));
    EXPECT_TRUE(
        isWrongOnTheOtherSide(judged(frameOfGrey("smoothstep(64.0, 0.0, x)"), frameOfGrey("0.5"))));
    EXPECT_TRUE(isRightThoughDifferent(
        judged(frameOfGrey("float(-int(x) % 8) / 8.0"), frameOfGrey("mod(-floor(x), 8.0) / 8.0"))));
}

TEST(UndefinedOperations, ANegativeFloatMayBecomeAUintWithEveryBitSet) {
    const Frame converted = frameOfGrey("float(uint(-x - one) & 127u) / 255.0");
    EXPECT_TRUE(isRightThoughDifferent(judged(converted, frameOfGrey("127.0 / 255.0"))));
    EXPECT_TRUE(isWrongOnTheOtherSide(judged(converted, frameOfGrey("0.9"))));
}

TEST(UndefinedOperations, AFetchFromOutsideMayHaveTheAlphaThatItsFormatAdds) {
    const auto fetching = [](TexelFormat format) {
        GlslShader shader = fullScreen(
            "#version 330 core\nuniform sampler2D map; out vec4 color;\n"
            "void main() { color = vec4(vec3(0.5 * texelFetch(map, ivec2(gl_FragCoord) + 9, 0).a), "
            "1); }");
        shader.set("map",
                   Sampler{Texture::ofFloats(
                       {{1, 1}, format}, std::vector<float>(infoOf(format).channelCount(), 1))});
        return frameWith(shader, {64, 64});
    };
    EXPECT_TRUE(isRightThoughDifferent(judged(fetching(TexelFormat::R8), frameOfGrey("0.5"))));
    EXPECT_TRUE(isWrongOnTheOtherSide(judged(fetching(TexelFormat::Rgba8), frameOfGrey("0.5"))));
}

TEST(UndefinedOperations, ASmoothstepWithEqualEdgesMayGiveAnythingButIsADoubt) {
    const Diff diff = judged(frameOfGrey("0.5 * smoothstep(one, one, x)"), frameOfGrey("0.9"));
    EXPECT_TRUE(isRightThoughDifferent(diff));
    EXPECT_TRUE(mentions(diff.doubts.at(0), {"any colour"}));
}

TEST(DriverArithmetic, MayRoundOneFormulaInTwoWaysOnTwoLines) {
    const auto comparing = [](const std::string& second) {
        return frameColored("float a = x * 0.37 + y;\nfloat b = " + second +
                            ";\ngl_FragColor = vec4(a < b ? 1.0 : 0.5);");
    };
    EXPECT_TRUE(isRightThoughDifferent(
        judged(comparing("x * 0.37 + y"), comparing("x < 3.0 ? a + 1.0 : a"))));
}

TEST(UndefinedOperations, AProfileNarrowsThemToItsOwn) {
    const Profile givesNan{.undefined = {.powOfNegative = Profile::Result::Nan}};
    EXPECT_TRUE(isWrongOnTheOtherSide(judged(frameOfGrey("pow(-x / 64.0, 1.5 * one)"),
                                             frameOfGrey("pow(x / 64.0, 1.5)"), givesNan)));
}

TEST(UndefinedOperations, AnUnsetVariableIsADoubtOfItsOwnDrawButZeroInTheTwin) {
    const Frame frame = frameColored("float unset; gl_FragColor = vec4(x < 2.0 ? unset : 0.5);");
    const Image theirs =
        FastRenderer().render(frameColored("gl_FragColor = vec4(x < 2.0 ? 0.9 : 0.5);"));
    const Diff diff = glcheck::compare(frame, theirs);
    EXPECT_TRUE(diff.matches());
    EXPECT_TRUE(mentions(diff.doubts.at(0), {"3.1%", "draw 0"}));

    FastRenderer renderer;
    EXPECT_TRUE(
        isWrongOnTheOtherSide(verdictOn(frame, renderer, glcheck::renderingOf(frame, renderer),
                                        {theirs, glcheck::Rendering::Source::Twin})));
}

TEST(Regions, OtherNoiseOfTheSameKindMatchesWithADoubt) {
    const Diff diff = judged(frameOfGrey("noise(at)"), frameOfGrey("noise(at + 1e-5)"));
    EXPECT_TRUE(isRightThoughDifferent(diff));
    EXPECT_TRUE(mentions(diff.doubts.at(0), {"statistics"}));
}

TEST(Regions, NoiseKeepsItsHueItsContrastAndItsMean) {
    for (const auto& [color, statistic] : {std::pair{"vec3(0.8, 0.2, 0.8)", "less"},
                                           {"vec3(0.5)", "neighbours"},
                                           {"vec3(sqrt(noise(at)))", "mean"}}) {
        const Diff diff =
            judged(frameOfGrey("noise(at)"),
                   frameColored("gl_FragColor = vec4(" + std::string(color) + ", 1);"));
        ASSERT_TRUE(isWrongOnTheOtherSide(diff)) << color;
        EXPECT_TRUE(mentions(diff.faults.at(0), {"draw 0", statistic}));
    }
}

TEST(Regions, NoiseKeepsItsGrainAndItsColours) {
    const Diff coarse = judged(frameOfGrey("noise(at)"), frameOfGrey("noise(floor(at / 2.0))"));
    ASSERT_TRUE(isWrongOnTheOtherSide(coarse));
    EXPECT_TRUE(mentions(coarse.faults.at(0), {"neighbours"}));
    const Diff tinted =
        judged(frameOfGrey("noise(at)"),
               frameOfGrey("vec3(noise(at)) + vec3(0.2, 0, -0.2) * (noise(at + 0.25) - 0.5)"));
    ASSERT_TRUE(isWrongOnTheOtherSide(tinted));
    EXPECT_TRUE(mentions(tinted.faults.at(0), {"nearest"}));
}

TEST(Regions, NoiseKeepsTheShareThatIsDiscarded) {
    const auto keeping = [](const std::string& share) {
        return frameColored("if (noise(at) > " + share +
                            ") discard; gl_FragColor = vec4(0.9, 0.5, 0.1, 1);");
    };
    EXPECT_TRUE(isWrongOnTheOtherSide(judged(keeping("0.7"), keeping("0.5"))));
}

TEST(Regions, AFaultInOneBlockOfNoiseIsFoundThere) {
    const Diff diff =
        judged(frameOfGrey("noise(at)"), frameOfGrey("max(x, y) < 16.0 ? 1.0 : noise(at + 1e-5)"));
    ASSERT_TRUE(isWrongOnTheOtherSide(diff));
    EXPECT_EQ(std::count(diff.causes.begin(), diff.causes.begin() + 64 * 32, Cause::Unexplained),
              0);
}

TEST(Regions, ALargeImageIsSampledAndSaysSo) {
    const auto noisy = [](const std::string& shift) {
        return frameColored("gl_FragColor = vec4(noise(at + " + shift + "));",
                            {"image.size=256,256"});
    };
    const Diff diff = judged(noisy("0.0"), noisy("1e-4"));
    EXPECT_TRUE(isRightThoughDifferent(diff));
    EXPECT_TRUE(mentions(diff.notes.at(0), {"seeded sample"}));
}

TEST(DriverArithmetic, MayBeAsCoarseAsConformanceTestsAllow) {
    for (const auto& [ours, theirs] : std::vector<std::pair<std::string, std::string>>{
             {"mod(floor(x * 40.0 * sin(one) + y * 0.37), 2.0)",
              "mod(floor(x * 40.0 * sin(one) * 0.99997 + y * 0.37), 2.0)"},
             {"0.5 * sin(x * 1e-6) / (x * 1e-6)", "0.5 * (sin(x * 1e-6) + 3e-7) / (x * 1e-6)"},
             {"mod(floor(pow(floor(x), 3.0)), 2.0)", "mod(floor(exp2(3.0 * log2(floor(x)))), 2.0)"},
             {"mix(1e10 * one, y / 64.0, one)", "1e10 * one + (y / 64.0 - 1e10 * one) * one"},
             {"(1e-20 * x) * (1e-21 * one) > 0.0 ? 1.0 : 0.5", "0.5"}}) {
        EXPECT_TRUE(isRightThoughDifferent(judged(frameOfGrey(ours), frameOfGrey(theirs)))) << ours;
    }
}

TEST(DriverArithmetic, MayLeaveOutTheFloorOfAWholePowerAndOfNoOther) {
    EXPECT_TRUE(
        isRightThoughDifferent(judged(frameOfGrey("mod(floor(pow(floor(x) + 99.0, 3.0)), 2.0)"),
                                      frameOfGrey("mod(exp2(3.0 * log2(floor(x) + 99.0)), 2.0)"))));
    EXPECT_TRUE(isWrongOnTheOtherSide(
        judged(frameOfGrey("mod(floor(pow(x, 2.0)), 2.0)"), frameOfGrey("mod(pow(x, 2.0), 2.0)"))));
}

TEST(DriverArithmetic, AProfileHoldsItToItsOwnErrors) {
    const Profile exact{.arithmetic = {.sinError = 1e-7, .flushesDenormals = false}};
    EXPECT_FALSE(judged(frameOfGrey("fract(x * 40.0 * sin(one))"),
                        frameOfGrey("fract(x * 40.0 * sin(one) * 0.99997)"), exact)
                     .matches());
    EXPECT_FALSE(judged(frameOfGrey("(1e-20 * x) * (1e-21 * one) > 0.0 ? 1.0 : 0.5"),
                        frameOfGrey("0.5"), exact)
                     .matches());
}

Frame sceneOf(const std::string& objects, const Strings& settings = {}) {
    return loadText("a.toml",
                    "image.size = [96, 96]\ncamera.eye = [0, 0, 5]\nobject = [" + objects + "]",
                    settings)
        .frame();
}

// Each pixel's centre lies within a sliver, which snapping may flip, keep or move off the centre.
TEST(Slivers, MayBeDrawnOrNot) {
    Random random(1);
    Mesh mesh;
    for (unsigned pixel = 0; pixel < 64 * 64; ++pixel) {
        const glm::vec2 centre = glm::vec2(glm::uvec2(pixel % 64, pixel / 64)) + 0.5f;
        for (const float along : {-0.3f, 0.3f, 0.33f}) {
            const glm::vec2 corner =
                centre + along * glm::vec2(1, 0.6) + glm::vec2(random.inCube(0.002f));
            mesh.positions.emplace_back(corner / 32.0f - 1.0f, 0);
            mesh.texcoords.emplace_back(1, 0);
        }
        mesh.triangles.emplace_back(3 * pixel, 3 * pixel + 1, 3 * pixel + 2);
    }
    const Frame slivers{
        .size = {64, 64},
        .draws = {{std::make_shared<const Mesh>(mesh), passThroughShader(), Cull::Back}}};
    EXPECT_TRUE(isRightThoughDifferent(judged(slivers, {.size = slivers.size})));
}

TEST(Invariance, TheSameTrianglesHaveTheSameDepths) {
    const std::string twice =
        "{mesh = 'torus'}, {mesh = 'torus', color = [0, 1, 0], depth_test = '<='}";
    const Diff diff = judged(sceneOf(twice), sceneOf(twice, {"object.1.depth_test=<"}));
    EXPECT_TRUE(isWrongOnTheOtherSide(diff));
    EXPECT_EQ(diff.firstDifference, (glcheck::FirstDifference{0, 1}));
}

TEST(Invariance, APolygonOffsetOfSixteenStepsIsNoTie) {
    const std::string decal =
        "{mesh = 'plane', scale = 4}, {mesh = 'plane', color = [0, 0, 1], polygon_offset = [0, "
        "-16]}";
    EXPECT_TRUE(isWrongOnTheOtherSide(
        judged(sceneOf(decal), sceneOf(decal, {"object.1.polygon_offset=0,0"}))));
}

TEST(Invariance, AFullScreenShaderDoesNotTieWithTheBackground) {
    EXPECT_TRUE(isWrongOnTheOtherSide(judged(frameOfGrey("0.5"), frameOfGrey("0.0"))));
}

TEST(Layers, AVisibleDifferenceThatRoundingAllowsIsADoubt) {
    const auto layersOf = [](const std::string& green) {
        Frame frame = sceneOf(
            "{mesh = 'plane', shader = 'unlit', blend = 'add', depth_test = 'always', color = "
            "[0, " +
                green + ", 0]}",
            {"image.size=32,32"});
        frame.draws.resize(30, frame.draws[0]);
        return frame;
    };
    const Diff diff = judged(layersOf("0.01"), layersOf("0.008"));
    EXPECT_TRUE(isRightThoughDifferent(diff));
    EXPECT_TRUE(mentions(diff.doubts.at(0), {"blended layers"}));
    EXPECT_TRUE(isWrongOnTheOtherSide(judged(layersOf("0.01"), layersOf("0.02"))));
}

TEST(Lines, MayMoveButKeepTheirArea) {
    const std::string line = "{primitive = 'lines', positions = [[-1.6, -0.3, 0], [1.7, 0.9, 0]]}";
    const Frame moved = sceneOf(line, {"object.translate=0,0.03,0"});
    EXPECT_TRUE(isRightThoughDifferent(judged(sceneOf(line), moved)));
    EXPECT_FALSE(
        judged(sceneOf(line), moved, {.rasterization = {.hasExactLines = true}}).matches());
    const Diff wide = judged(sceneOf(line, {"image.size=256,256", "object.line_width=2"}),
                             sceneOf(line, {"image.size=256,256", "object.line_width=3"}));
    ASSERT_TRUE(isWrongOnTheOtherSide(wide));
    EXPECT_TRUE(mentions(wide.faults.at(0), {"its lines cover"}));
}

TEST(Lines, AProfileMayLimitTheirWidth) {
    const std::string line = "{primitive = 'lines', positions = [[-1.6, -0.3, 0], [1.7, 0.9, 0]]}";
    const Frame wide = sceneOf(line, {"object.line_width=5"});
    EXPECT_FALSE(judged(wide, sceneOf(line)).matches());
    const Diff diff = judged(wide, sceneOf(line), {.rasterization = {.maxLineWidth = 1}});
    EXPECT_TRUE(isRightThoughDifferent(diff));
    EXPECT_EQ(diff.countOf(Cause::Edge), diff.pixelsDiffering);
}

TEST(Points, OneWhoseCentreIsOutOfViewMayBeDrawn) {
    const auto pointAt = [](const std::string& x, const std::string& side) {
        return sceneOf(
            "{primitive = 'points', point_size = " + side + ", positions = [[" + x + ", 0, 0]]}",
            {"camera.ortho_height=96"});
    };
    // The part of a point of side 6 at x = 49 that is in view is two columns of six pixels.
    const Frame frame = pointAt("49", "6");
    Image theirs = FastRenderer().render(frame);
    const Rgba8 color = FastRenderer().render(pointAt("0", "6")).at(48, 48);
    for (int row = 45; row < 51; ++row) {
        theirs.at(94, row) = theirs.at(95, row) = color;
    }
    EXPECT_TRUE(isRightThoughDifferent(glcheck::compare(frame, theirs)));
    EXPECT_FALSE(
        glcheck::compareWithProfile(frame, theirs, {.rasterization = {.clipsPointsByCentre = true}})
            .matches());
}

Frame withSampler(Frame frame, const std::function<void(Sampler&)>& change) {
    for (DrawCall& draw : frame.draws) {
        glsl::Bindings bindings = glsl::bindingsOf(draw.shader);
        std::ranges::for_each(bindings.samplers, change);
        draw.shader.uniforms = glsl::shared(std::move(bindings));
    }
    return frame;
}

Frame bricksReadBy(const std::string& read) {
    return frameColored("vec2 uv = at * (1.0 + y / 40.0) / 200.0; gl_FragColor = " + read + ";",
                        {"object.uniforms.map=" + examplePath("gallery/textures/bricks.png")});
}

TEST(OtherTextureFilters, AProfileMayStateDriverMadeMipLevels) {
    Image stripes;
    stripes.resize({45, 27});
    for (std::size_t i = 0; i < stripes.pixels.size(); ++i) {
        stripes.pixels[i] = i % 7 < 2 ? white : black;
    }
    const Frame frame =
        withSampler(bricksReadBy("texture2D(map, uv * 2.0)"),
                    [&](Sampler& sampler) { sampler.texture = Texture::of(stripes); });
    const Frame theirs = withSampler(frame, [](Sampler& sampler) {
        sampler.texture = glcheck::withDriverMadeMipLevels(*sampler.texture, 1);
    });
    EXPECT_FALSE(judged(frame, theirs).matches());
    EXPECT_TRUE(isRightThoughDifferent(
        judged(frame, theirs, {.texturing = {.hasDriverMadeMipLevels = true}})));
}

TEST(OtherTextureFilters, AProfileMayStateAnisotropicFiltering) {
    const auto sheet = [](const std::string& read) {
        return bricksReadBy("(uv = at / vec2(256, 32), " + read + ")");
    };
    const Frame frame = sheet("texture2D(map, uv)");
    const Frame theirs = sheet(
        "(texture2D(map, uv + vec2(0, 3.0 / 256.0), -2.0) + texture2D(map, uv + vec2(0, 1.0 / "
        "256.0), -2.0) + "
        "texture2D(map, uv - vec2(0, 1.0 / 256.0), -2.0) + texture2D(map, uv - vec2(0, 3.0 / "
        "256.0), -2.0)) / 4.0");
    EXPECT_FALSE(judged(frame, theirs).matches());
    EXPECT_TRUE(isRightThoughDifferent(judged(frame, theirs, {.texturing = {.maxAnisotropy = 4}})));
}

class MeasuredDriver : public testing::Test {
protected:
    void SetUp() override { renderer_ = openGlOrSkip(); }

    glcheck::GlRenderer& gl() { return dynamic_cast<glcheck::GlRenderer&>(*renderer_); }

    Diff judgedWithProfile(const Frame& right, const Frame& drawn) {
        return glcheck::compareWithProfile(right, gl().render(drawn),
                                           glcheck::measureProfile(gl()));
    }

private:
    std::unique_ptr<Renderer> renderer_;
};

TEST_F(MeasuredDriver, IsHeldToItsOwnTextureFilter) {
    const Frame frame = bricksReadBy("texture2D(map, uv)");
    EXPECT_TRUE(judgedWithProfile(frame, frame).matches());
    EXPECT_FALSE(judgedWithProfile(frame, bricksReadBy("texture2D(map, uv, 0.25)")).matches());
    EXPECT_FALSE(
        judgedWithProfile(frame, bricksReadBy("texture2D(map, uv + 0.5 / 256.0)")).matches());
    EXPECT_FALSE(
        judgedWithProfile(
            frame, withSampler(frame, [](Sampler& sampler) { sampler.mip = MipFilter::Nearest; }))
            .matches());
}

TEST_F(MeasuredDriver, IsHeldToItsOwnShadowFilter) {
    const Frame frame = load(examplePath("lessons/shadow.toml"), {"image.size=160,100"}).frame();
    EXPECT_TRUE(judgedWithProfile(frame, frame).matches());
    EXPECT_FALSE(judgedWithProfile(frame, withSampler(frame,
                                                      [](Sampler& sampler) {
                                                          sampler.minify = sampler.magnify =
                                                              Filter::Nearest;
                                                      }))
                     .matches());
}

TEST_F(MeasuredDriver, AFaultInAPassIsNamedThereAndNotCountedAgain) {
    const Frame frame = load(examplePath("lessons/shadow.toml"), {"image.size=160,100"}).frame();
    Frame withoutRing = frame;
    withoutRing.passes[0].draws.pop_back();
    FastRenderer cpu;
    const Diff diff = verdictOn(frame, cpu, glcheck::renderingOf(frame, cpu),
                                glcheck::renderingOf(withoutRing, gl()));
    EXPECT_TRUE(isWrongOnTheOtherSide(diff));
    EXPECT_EQ(diff.firstDifference, (glcheck::FirstDifference{0, 1}));
    EXPECT_EQ(diff.countOf(Cause::Unexplained), 0U);
    EXPECT_GT(diff.countOf(Cause::Texture), 100U);
}

}  // namespace
}  // namespace raster::test
