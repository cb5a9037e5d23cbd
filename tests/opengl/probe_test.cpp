// The probes must find what a renderer does. Most of these tests measure our own renderer, whose
// behaviour is known, after planting a known change in every frame that it is given.
#include "glcheck/probe/probe.h"
#include "raster/shader_samplers.h"

#include <glm/common.hpp>

#include "glcheck/probe/measurements.h"
#include "raster/base/text.h"
#include "raster/error.h"
#include "raster/glsl/link.h"
#include "raster/glsl/run/bindings.h"
#include "raster/reference/renderer.h"
#include "raster/shaders/lambert.h"
#include "tests/support/glsl.h"

namespace raster::test::probing {
namespace {

using glcheck::Profile;
using glcheck::probe::Need;
using glcheck::probe::Needs;
using Change = std::function<void(DrawCall&, const Frame&)>;

class ChangedRenderer final : public Renderer {
public:
    explicit ChangedRenderer(Change change) : change_(std::move(change)) {}

    void renderInto(const Frame& frame, Image& image) override {
        ++frameCount;
        Frame changed = frame;
        for (DrawCall& draw : changed.draws) {
            change_(draw, frame);
        }
        renderer_.renderInto(changed, image);
    }

    int frameCount = 0;

private:
    Change change_;
    ReferenceRenderer renderer_;
};

void unchanged(DrawCall& /*draw*/, const Frame& /*frame*/) {}

Profile measured(const Needs& needs, const Change& change = unchanged) {
    ChangedRenderer renderer(change);
    glcheck::probe::Measurements measurements;
    return profileOf(renderer, needs, measurements);
}

// `move` takes and gives a position in pixels.
Change movingVertices(const std::function<glm::vec2(glm::vec2, const Frame&)>& move) {
    return [move](DrawCall& draw, const Frame& frame) {
        const glm::vec2 half = glm::vec2(frame.size.width, frame.size.height) / 2.0f;
        Mesh mesh = *draw.mesh;
        for (glm::vec3& position : mesh.positions) {
            position = {move((glm::vec2(position) + 1.0f) * half, frame) / half - 1.0f, 0};
        }
        draw.mesh = std::make_shared<const Mesh>(mesh);
    };
}

Change snappingTo(int bits) {
    return movingVertices([steps = static_cast<float>(1 << bits)](glm::vec2 at, const Frame&) {
        return glm::round(at * steps) / steps;
    });
}

// Compiles each fragment shader again, with macros that stand in for built-in functions.
Change withMacros(const Strings& macros) {
    return [macros](DrawCall& draw, const Frame& /*frame*/) {
        const std::shared_ptr<const glsl::Linked> linked = draw.shader.program->linked;
        if (!linked) {
            return;
        }
        GlslFile fragment = linked->fragmentFile;
        for (const std::string& macro : macros) {
            fragment.defines += "#define " + macro + '\n';
        }
        const Shader changed =
            GlslShader({.vertex = linked->vertexFile, .fragment = fragment}).shader();
        glsl::Bindings bindings = glsl::bindingsOf(draw.shader);
        bindings.program = changed.program->linked;
        draw.shader = {changed.program, glsl::shared(std::move(bindings))};
    };
}

// The bound must hold the planted error, with a margin of less than a half.
testing::AssertionResult bounds(double bound, double planted) {
    return bound >= 1.2 * planted && bound < 1.5 * planted
               ? testing::AssertionSuccess()
               : testing::AssertionFailure() << bound << " is no fitting bound for " << planted;
}

TEST(Probe, FindsSubpixelBitsDownToTheFourThatOpenGlRequires) {
    EXPECT_EQ(measured({}).precision.subpixelBits, 8);
    for (const int bits : {7, 6, 5, 4}) {
        EXPECT_EQ(measured({}, snappingTo(bits)).precision.subpixelBits, bits);
    }
    EXPECT_EQ(measured({}, snappingTo(1)).precision.subpixelBits, 4);
}

TEST(Probe, FindsSamplePositions) {
    const auto positionsWith = [](const Change& change) {
        return measured({Need::SamplePositions}, change).rasterization.samplePositions;
    };
    const auto standard = Profile().rasterization.samplePositions;
    const auto shifted = positionsWith(movingVertices([](glm::vec2 at, const Frame& frame) {
        return frame.samples > 1 ? at + glm::vec2(1, -1) / 16.0f : at;
    }));
    for (std::size_t i = 0; i < standard.size(); ++i) {
        EXPECT_EQ(shifted.at(i), standard.at(i) - glm::dvec2(1, -1) / 16.0);
    }
    // A tiny shift gives ties to the opposite edges, as another fill rule would.
    EXPECT_EQ(
        positionsWith(movingVertices([](glm::vec2 at, const Frame&) { return at + 1.0f / 256; })),
        standard);
}

TEST(Probe, RendererThatCannotMultisampleKeepsTheDefaults) {
    const Profile profile = measured({Need::SamplePositions, Need::MultisampledLines},
                                     [](DrawCall&, const Frame& frame) {
                                         if (frame.samples > 1) {
                                             throw Error("no multisampling");
                                         }
                                     });
    EXPECT_EQ(profile, Profile());
}

TEST(Probe, FindsTheWidestLine) {
    for (const Need need : {Need::Lines, Need::MultisampledLines}) {
        EXPECT_EQ(measured({need}).rasterization.maxLineWidth, 64);
        const Profile narrow = measured({need}, [](DrawCall& draw, const Frame&) {
            draw.lineWidth = std::min(draw.lineWidth, 3.0f);
        });
        EXPECT_EQ(narrow.rasterization.maxLineWidth, 3);
        EXPECT_TRUE(narrow.rasterization.hasExactLines);
    }
}

TEST(Probe, LinesAreExactUpToTies) {
    const auto isExact = [](const Change& change) {
        return measured({Need::Lines}, change).rasterization.hasExactLines;
    };
    EXPECT_TRUE(isExact(snappingTo(6)));
    EXPECT_FALSE(
        isExact([](DrawCall& draw, const Frame&) { draw.lineWidth = std::ceil(draw.lineWidth); }));
    // A line that is drawn backwards leaves out its first pixel, and not its last.
    EXPECT_FALSE(isExact([](DrawCall& draw, const Frame&) {
        Mesh mesh = *draw.mesh;
        std::ranges::reverse(mesh.positions.begin(),
                             mesh.positions.begin() + 2 * std::ssize(mesh.lines));
        draw.mesh = std::make_shared<const Mesh>(mesh);
    }));
}

TEST(Probe, FindsHowPointsAreClipped) {
    const auto clipsWith = [](glm::vec2 least) {
        const Change keepInside = movingVertices([&](glm::vec2 at, const Frame& frame) {
            return glm::clamp(at, least, glm::vec2(frame.size.width, frame.size.height) - least);
        });
        return measured({Need::Points}, keepInside).rasterization.clipsPointsByCentre;
    };
    EXPECT_EQ(clipsWith({-9, -9}), true);
    EXPECT_EQ(clipsWith({0, 0}), false);
    EXPECT_EQ(clipsWith({0, -9}), std::nullopt);
}

TEST(Probe, FindsAnErrorInTheLevelOfDetail) {
    const Profile::Texturing own = measured({Need::LinearTextures, Need::CubeMaps}).texturing;
    EXPECT_TRUE(bounds(own.lodErrorBelow, 0.043));  // Our log2 is piecewise linear.
    EXPECT_LT(own.lodErrorAbove, 0.02);

    const Change biased = withMacros({"texture(map, at, bias) texture(map, at, bias + 0.25)"});
    EXPECT_TRUE(bounds(measured({Need::LinearTextures}, biased).texturing.lodErrorAbove, 0.25));
    const Change cubesBiased =
        withMacros({"texture(map, at, bias) texture(map, at, bias + 0.25 * IS_CUBE)",
                    "IS_CUBE float(textureSize(map, 0).x == 128)"});
    EXPECT_LT(measured({Need::LinearTextures}, cubesBiased).texturing.lodErrorAbove, 0.02);
    EXPECT_TRUE(bounds(
        measured({Need::LinearTextures, Need::CubeMaps}, cubesBiased).texturing.lodErrorAbove,
        0.25));
    const Change stretched =
        withMacros({"textureGrad(map, at, x, y) textureGrad(map, at, 1.25 * x, 1.25 * y)"});
    for (const Need need : {Need::Gradients, Need::CubeGradients}) {
        EXPECT_TRUE(
            bounds(measured({Need::LinearTextures, need}, stretched).texturing.lodErrorAbove,
                   std::log2(1.25)));
    }
}

TEST(Probe, FindsErrorsOfFiltering) {
    // Our own filter decodes sRGB to within 0.025 of a step, as bilinear8-inl.h states. A planted
    // error is found to within that error of our own.
    ChangedRenderer own(unchanged);
    const double ownFilterError = glcheck::probe::measureSrgbTextures(own).filterError;
    EXPECT_LT(ownFilterError, 0.025);
    ChangedRenderer brighter(
        withMacros({"texture(map, at, bias) (texture(map, at, bias) + 0.5 / 255.0)"}));
    EXPECT_NEAR(glcheck::probe::measureSrgbTextures(brighter).filterError, 0.5,
                ownFilterError + 1e-4);

    const double ownError = measured({Need::LinearTextures}).texturing.coordinateError;
    EXPECT_LT(ownError, 0.006);
    const Change shifted = withMacros(
        {"texture(map, at, bias) texture(map, at + 0.002 / vec2(textureSize(map, 0)), bias)"});
    EXPECT_GT(measured({Need::LinearTextures}, shifted).texturing.coordinateError,
              ownError + 0.001);
}

TEST(Probe, FindsPercentageCloserFiltering) {
    const Needs needs{Need::LinearTextures, Need::ShadowMaps};
    EXPECT_TRUE(measured(needs).texturing.hasPercentageCloserFiltering);
    EXPECT_FALSE(measured(needs, [](DrawCall& draw, const Frame&) {
                     if (!samplersOf(draw.shader).empty()) {
                         glsl::Bindings bindings = glsl::bindingsOf(draw.shader);
                         for (Sampler& sampler : bindings.samplers) {
                             sampler.magnify = sampler.minify = Filter::Nearest;
                         }
                         draw.shader.uniforms = glsl::shared(std::move(bindings));
                     }
                 }).texturing.hasPercentageCloserFiltering);
}

TEST(Probe, FindsErrorsOfTrigonometry) {
    const auto with = [](const std::string& macro) {
        return measured({Need::Sines, Need::InverseSines}, withMacros({macro})).arithmetic;
    };
    EXPECT_TRUE(bounds(with("cos(x) (cos(x) + 1e-4)").sinError, 1e-4));
    ChangedRenderer drifting(withMacros({"sin(x) (sin(x) + (abs(x) > 1000.0 ? 1e-4 * x : 0.0))"}));
    EXPECT_NEAR(glcheck::probe::measureSines(drifting).sinErrorPerRadian, 1e-4, 1e-6);
    EXPECT_TRUE(bounds(with("acos(x) (acos(x) - 1e-4)").atanError, 1e-4));
}

TEST(Probe, FindsErrorsOfExponentials) {
    const auto with = [](const std::string& macro) {
        ChangedRenderer renderer(withMacros({macro}));
        return glcheck::probe::measureExponentials(renderer);
    };
    // Our own errors add to the planted ones.
    EXPECT_NEAR(with("exp2(x) intBitsToFloat(floatBitsToInt(exp2(x)) + 100)").exp2Ulps, 100, 4);
    EXPECT_NEAR(with("log2(x) (log2(x) + 1e-5)").log2Error, 1e-5, 5e-7);
    EXPECT_NEAR(with("pow(x, y) exp2(y * (log2(x) + (abs(y) > 1.0 ? 1e-4 : 0.0)))").log2Error, 1e-4,
                2e-6);
}

TEST(Probe, NeverWidensADefault) {
    const Profile profile =
        measured({Need::LinearTextures, Need::Sines, Need::InverseSines, Need::Exponentials},
                 withMacros({"sin(x) (sin(x) + 0.01)", "acos(x) sqrt(-1.0 - abs(x))",
                             "exp2(x) (exp2(x) * 1.01)", "log2(x) (log2(x) + 0.01)",
                             "texture(map, at, bias) (texture(map, at, bias) * 3.0 - 1.0)"}));
    EXPECT_EQ(profile, Profile());
}

TEST(Probe, FindsWhatUndefinedOperationsGive) {
    using enum Profile::Result;
    const auto with = [](const Strings& macros) {
        return measured({Need::SpecialValues}, withMacros(macros)).undefined;
    };
    EXPECT_EQ(with({}), (Profile::Undefined{Nan, Nan, Nan, Nan, Nan, std::nullopt}));
    EXPECT_EQ(with({"pow(x, y) pow(abs(x), y)", "sqrt(x) sqrt(max(x, 0.0))",
                    "inversesqrt(x) inversesqrt(x < 0.0 ? 0.0 : x)", "log(x) 0.0", "log2(x) 0.0",
                    "asin(x) asin(clamp(x, -1.0, 1.0))", "acos(x) acos(clamp(x, -1.0, 1.0))",
                    "min(x, y) (isnan(x) ? y : isnan(y) ? x : min(x, y))",
                    "max(x, y) (isnan(x) ? y : isnan(y) ? x : max(x, y))"}),
              (Profile::Undefined{Absolute, Zero, Nearest, Zero, Nearest, true}));
    // These results are inconsistent, or are not on the list.
    const Profile::Undefined odd =
        with({"pow(x, y) (y == 2.0 ? x * x : pow(x, y))", "sqrt(x) 7.0", "log(x) log(abs(x))",
              "min(x, y) (x + y)", "max(x, y) (x + y)"});
    EXPECT_EQ(odd, (Profile::Undefined{std::nullopt, std::nullopt, Nan, std::nullopt, Nan, false}));
}

TEST(Probe, FindsWhetherDenormalsAreFlushed) {
    EXPECT_EQ(measured({Need::SpecialValues}).arithmetic.flushesDenormals, false);
    const auto flushing = [](const std::string& operands) {
        return measured({Need::SpecialValues},
                        withMacros({"FLUSH(x) (abs(x) < 1.17549435e-38 ? 0.0 : x)",
                                    "uintBitsToFloat(x) " + operands + "(uintBitsToFloat(x))",
                                    "floatBitsToUint(x) floatBitsToUint(FLUSH(x))"}))
            .arithmetic.flushesDenormals;
    };
    EXPECT_EQ(flushing("FLUSH"), true);
    EXPECT_EQ(flushing(""), std::nullopt);
}

TEST(Probe, MeasuresEachThingOnceAndReportsOnlyWhatIsNeeded) {
    ChangedRenderer renderer(unchanged);
    glcheck::probe::Measurements measurements;
    const Profile everything = profileOf(renderer, glcheck::probe::everyNeed(), measurements);
    const int frameCount = renderer.frameCount;
    EXPECT_EQ(profileOf(renderer, glcheck::probe::everyNeed(), measurements), everything);
    EXPECT_EQ(profileOf(renderer, {}, measurements), Profile());
    EXPECT_EQ(renderer.frameCount, frameCount);
}

Frame frameOfColor(const std::string& color, const std::string& uniforms = "") {
    return frameWith(fullScreen(uniforms +
                                "out vec4 color; void main() { float distance2 = "
                                "gl_FragCoord.x; color = vec4(" +
                                color + "); }"));
}

TEST(Probe, FrameNeedsOnlyWhatItUses) {
    using enum Need;
    using glcheck::probe::needsOf;
    EXPECT_EQ(needsOf({}), Needs());
    EXPECT_EQ(needsOf({.samples = 4}), Needs{SamplePositions});
    EXPECT_EQ(needsOf(frameOfColor("distance2")), Needs{SpecialValues});
    EXPECT_EQ(needsOf(frameOfColor("cos(distance2)")), (Needs{Sines, SpecialValues}));
    EXPECT_EQ(needsOf(frameOfColor("acos(pow(distance2, 0.3))")),
              (Needs{InverseSines, Exponentials, SpecialValues}));
    EXPECT_EQ(needsOf(frameOfColor("texture(map, vec3(1))", "uniform sampler2DShadow map;")),
              (Needs{LinearTextures, ShadowMaps, SpecialValues}));
    EXPECT_EQ(needsOf(frameOfColor("textureGrad(map, vec3(1), vec3(0), vec3(0))",
                                   "uniform samplerCube map;")),
              (Needs{LinearTextures, CubeMaps, Gradients, CubeGradients, SpecialValues}));

    // A pass has one sample, whatever the image has.
    const Shader plain = lambertShader({});
    const DrawCall line{
        std::make_shared<const Mesh>(Mesh{.positions = {{0, 0, 0}}, .lines = {{0, 0}}}), plain};
    const DrawCall point{
        std::make_shared<const Mesh>(Mesh{.positions = {{0, 0, 0}}, .points = {0}}), plain};
    EXPECT_EQ(needsOf({.draws = {line}, .samples = 4}),
              (Needs{SamplePositions, MultisampledLines}));
    EXPECT_EQ(needsOf({.samples = 4,
                       .passes = {{.target = Texture::ofPass({1, 1}), .draws = {line, point}}}}),
              (Needs{SamplePositions, Lines, Points}));
}

TEST(Probe, DriverIsMeasuredOnceAndOnlyForWhatTheFrameUses) {
    const std::unique_ptr<Renderer> renderer = openGlOrSkip();
    if (!renderer) {
        return;
    }
    auto& gl = dynamic_cast<glcheck::GlRenderer&>(*renderer);
    const Frame frame = frameOfColor("atan(distance2)");
    const Profile partial = measureProfile(gl, frame);
    EXPECT_EQ(partial.name, gl.driverName());
    EXPECT_EQ(partial.texturing, Profile::Texturing());
    EXPECT_EQ(partial.rasterization, Profile::Rasterization());

    const Profile whole = measureProfile(gl);
    EXPECT_GE(whole.precision.subpixelBits, std::min(gl.precision().subpixelBits, 8));
    EXPECT_NE(whole.texturing, Profile::Texturing());
    EXPECT_NE(whole.arithmetic, Profile::Arithmetic());
    EXPECT_EQ(whole.arithmetic.atanError, partial.arithmetic.atanError);

    EXPECT_EQ(measureProfile(gl, frame), partial);
    EXPECT_THROW(measureProfile(gl, {.draws = {{}}}), Error);
}

}  // namespace
}  // namespace raster::test::probing
