#include "raster/trace/frame_summary.h"
#include "tests/support/questions.h"
#include "tests/support/temp_folder.h"

namespace raster::test {
namespace {

Strings causesAtCentre(const Questioned& asked) {
    Strings causes;
    for (const trace::Finding& finding :
         trace::PixelDiagnoser(asked.inspector).findingsOf(asked.centre())) {
        causes.push_back(finding.cause);
    }
    return causes;
}

Strings causesInImage(const Questioned& asked) {
    Strings causes;
    for (const trace::FrameSummary::Case& each : trace::summaryOf(asked.inspector).cases) {
        causes.push_back(each.finding.cause);
    }
    return causes;
}

TEST(Diagnosis, NamesAViewportOutsideTheImage) {
    EXPECT_EQ(causesInImage({load("triangle", {"image.size=33,33", "object.viewport=50,50,9,9"})}),
              Strings{"scissored"});
}

TEST(Diagnosis, NamesAPointLightsShadow) {
    const Questioned asked{loadText("scene.toml", R"(
        image.size = [33, 33]
        light = { type = "point", position = [2, 0, 2], shadows = true, shadow_size = 64 }
        camera.eye = [0, 0, 4]
        object = [{ mesh = "plane" }, { mesh = "cube", scale = 0.2, translate = [1, 0, 1] }])")};
    EXPECT_EQ(causesAtCentre(asked), Strings{"in shadow"});
}

TEST(Diagnosis, NamesAColorThatAnEarlierPassHasClamped) {
    const TempFolder folder;
    const std::string inset = folder.write(
        "inset.toml", "image.size = [33, 33]\nlight.color = [9, 9, 9]\nobject.mesh = 'plane'");
    Questioned asked{load("plane", {"object.texture=" + inset})};
    asked.inspector.focusOn(0, 0);
    EXPECT_EQ(causesInImage(asked), Strings{"clamped"});
    EXPECT_EQ(asked.inspector.frame().passes[0].label, inset);
}

TEST(Diagnosis, SaysWhyAPixelAndItsImageAreBlackOrEmpty) {
    for (auto [cause, input, settings] : std::vector<std::tuple<std::string, std::string, Strings>>{
             {"facing away", "triangle", {"light.to_light=0,0,-1"}},
             {"light inside", "cube", {"light.type=point"}},
             {"no light", "triangle", {"light.color=0,0,0"}},
             {"black material", "triangle", {"object.color=0,0,0"}},
             {"outside the cone",
              "triangle",
              {"light.type=spot", "light.position=0,0,2", "light.direction=1,0,0"}},
             {"out of range",
              "triangle",
              {"light.type=point", "light.position=0,0,2", "light.range=1"}},
             {"culled", "triangle", {"object.cull=front"}},
             {"masked", "triangle", {"object.color_mask=none"}},
             {"blended to black", "triangle", {"object.blend.source=zero"}},
             {"failed stencil", "triangle", {"object.stencil.test=never"}},
             {"discarded", "triangle", {"object.color=1,1,1,0.1", "object.alpha_cutoff=0.5"}},
             {"failed depth", "triangle", {"object.depth_test=never"}},
             {"behind the camera", "triangle", {"camera.eye=0,0,3", "camera.target=0,0,9"}},
             {"before the near plane",
              "triangle",
              {"camera.eye=0,0,3", "camera.near=5", "camera.far=9"}},
             {"beyond the far plane",
              "triangle",
              {"camera.eye=0,0,3", "camera.near=1", "camera.far=2"}}}) {
        settings.emplace_back("image.size=33,33");
        const Questioned asked{load(input, settings)};
        EXPECT_EQ(causesAtCentre(asked), Strings{cause});
        EXPECT_EQ(causesInImage(asked), Strings{cause});
    }
}

TEST(Diagnosis, SaysWhyNoTriangleIsInTheImage) {
    EXPECT_EQ(causesInImage({load("triangle", {"camera.eye=9,0,3", "camera.target=9,0,0"})}),
              Strings{"out of view"});
    EXPECT_EQ(causesInImage({load("sphere", {"camera.eye=0,0,0.1"})}), Strings{"camera inside"});
    EXPECT_EQ(causesInImage({load("sphere", {"object.color=1,1,1,0", "object.blend=alpha"})}),
              Strings{"transparent"});
    EXPECT_EQ(causesInImage({load("plane", {"object.rotate=90,0,0"})}), Strings{"no area"});
    EXPECT_EQ(causesInImage({load("triangle", {"camera.eye=0,0,1e5", "image.size=8,8"})}),
              Strings{"too small"});
}

TEST(Diagnosis, FindsNothingAmissInALitPlane) {
    const Questioned asked{load("plane", {"image.size=33,33", "object.shader=pbr"})};
    EXPECT_EQ(causesAtCentre(asked), Strings{});
    EXPECT_EQ(causesInImage(asked), Strings{});
}

TEST(Diagnosis, NamesAZeroNormal) {
    const Questioned asked{
        load("plane", {"image.size=33,33", "object.shader=lambert", "object.scale=1,1,0",
                       "object.rotate=0,0,10", "mistakes.normals_by_model_matrix=true"})};
    EXPECT_EQ(causesAtCentre(asked), Strings{"zero normal"});
}

TEST(Diagnosis, NamesWhatAShaderLacks) {
    EXPECT_EQ(causesAtCentre({loadShader(
                  "uniform float k, unread; void main() { gl_FragColor = vec4(k, 0, 0, 1); }")}),
              Strings{"unset uniform"});
    EXPECT_EQ(causesAtCentre({loadShader(
                  "uniform sampler2D t; void main() { gl_FragColor = texture2D(t, vec2(0)); }")}),
              Strings{"unset texture"});
    EXPECT_EQ(causesAtCentre({loadShader(
                  "out vec4 c; void main() { if (gl_FragCoord.x < 1.0) c = vec4(1); }")}),
              Strings{"output never written"});
    EXPECT_EQ(causesAtCentre({loadShader("void main() { float c = dot(gl_FragCoord.xy, vec2(-1)); "
                                         "gl_FragColor = vec4(vec3(max(0.0, c)), 1); }")}),
              Strings{"facing away"});
    EXPECT_EQ(causesAtCentre({loadShader("float f() { if (gl_FragCoord.x < 1.0) return 1.0; } void "
                                         "main() { gl_FragColor = vec4(f(), 0, 0, 1); }")}),
              Strings{"undefined"});
    EXPECT_EQ(causesAtCentre({loadShader("void main() { gl_FragColor = vec4(-1, 0, 0, 1); }")}),
              Strings{"computed black"});
}

TEST(Diagnosis, BlamesAnUnsetMatrixForAnEmptyImage) {
    const TempFolder folder;
    folder.write(
        "a.vert",
        "uniform mat4 wobble; in vec4 position; void main() { gl_Position = wobble * position; }");
    const Questioned asked{load(folder.write("a.frag", "void main() { gl_FragColor = vec4(1); }"))};
    EXPECT_EQ(causesInImage(asked), Strings{"unset uniform"});
}

TEST(Diagnosis, PointsAtTheFirstProblemWithItsLine) {
    for (const auto& [expression, words] : std::vector<std::pair<std::string, std::string>>{
             {"sqrt(-x)", "sqrt(-4) is undefined"},
             {"pow(-x, 2.0)", "pow(-4, 2) is undefined"},
             {"1.0 / (x - 4.0)", "1 / 0 gives infinity"},
             {"normalize(vec2(x - 4.0)).x", "normalize((0, 0)) gives NaN"},
             {"x * sqrt(-1.0)", "constants gives NaN"},
             {"x < 4.5 ? dFdx(x * x) : 0.0", "neighbouring pixel"},
             {"smoothstep(x, 1.0, 2.0)", "first edge"},
             {"float(7 / int(x - 4.0))", "7 / 0 is undefined"},
             {"list[int(x)]", "the index 4 is outside the 2 elements of list"},
             {"never", "never is used before it has a value"}}) {
        const Questioned asked{
            loadShader("out vec4 c; void main() { float x = floor(gl_FragCoord.x), never, list[2] "
                       "= float[](1., 2.);\n"
                       "if (x < 0.0) c.a = log(x - 9.0);\n"
                       "c = vec4(" +
                       expression +
                       ");\n"
                       "c.a = smoothstep(x, -x, 0.0); }")};
        const trace::PixelStory story = asked.centre();
        const trace::Problem* problem = story.mainFragment()->run.problem();
        ASSERT_TRUE(problem) << expression;
        EXPECT_EQ(problem->line, 3);
        EXPECT_TRUE(mentions(problem->text, {words}));
    }
}

}  // namespace
}  // namespace raster::test
