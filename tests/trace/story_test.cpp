#include <fmt/format.h>

#include "raster/trace/story_text.h"
#include "tests/support/questions.h"
#include "tests/support/temp_folder.h"

namespace raster::test {
namespace {

using Numbers = std::vector<double>;

// "line name value", for the steps of these kinds.
Strings stepsOf(const trace::ShaderRun& run, std::initializer_list<trace::Step::Kind> kinds) {
    Strings steps;
    for (const trace::Step& step : run.steps) {
        if (std::ranges::count(kinds, step.kind) > 0) {
            steps.push_back(fmt::format("{} {} {}", step.line, step.name,
                                        trace::textOf(step.value, step.type)));
        }
    }
    return steps;
}

std::vector<trace::Outcome> outcomesOf(const trace::PixelStory& story) {
    std::vector<trace::Outcome> outcomes;
    std::ranges::transform(story.fragments, std::back_inserter(outcomes),
                           &trace::FragmentStory::outcome);
    return outcomes;
}

testing::AssertionResult tellsOfTheRenderedPixels(const Questioned& asked) {
    const Image image = FastRenderer().render(asked.inspector.frame());
    for (int row = 0; row < image.size.height; ++row) {
        for (int x = 0; x < image.size.width; ++x) {
            if (asked.storyAt(x, row).color != image.at(x, row)) {
                return testing::AssertionFailure() << "pixel " << x << ',' << row << " differs";
            }
        }
    }
    return testing::AssertionSuccess();
}

TEST(Story, EndsInTheVeryPixelThatIsRendered) {
    for (const char* scene : {"gallery/blending.toml", "gallery/environment.toml",
                              "gallery/lines.toml", "gallery/screen.toml", "gallery/shadows.toml",
                              "lessons/depth.toml", "robot.toml", "toon.frag"}) {
        EXPECT_TRUE(tellsOfTheRenderedPixels({load(examplePath(scene), {"image.size=21,13"})}))
            << scene;
    }
}

TEST(Story, EndsInTheRenderedPixelUnderEveryMistake) {
    for (const MistakeKind& kind : mistakeKinds) {
        EXPECT_TRUE(tellsOfTheRenderedPixels(
            {load(examplePath("lessons/depth.toml"),
                  {"image.size=24,15", fmt::format("mistakes.{}=true", kind.key)})}))
            << kind.key;
    }
}

TEST(Story, SaysThatAFetchFromOutsideReadsNoTexel) {
    const Questioned asked{loadShader(R"(#version 330 core
        uniform sampler2D map; out vec4 color;
        void main() { color = texelFetch(map, ivec2(gl_FragCoord.x, 0), 0); })",
                                      {"object.uniforms.map.values=[[1,0,0],[0,1,0]]"})};
    const auto textAt = [&](int x) {
        return textOf(asked.inspector, asked.storyAt(x, 0), trace::Detail::Short);
    };
    EXPECT_TRUE(mentions(textAt(1), {"from level 0"}));
    EXPECT_TRUE(mentions(textAt(2), {"no such texel", "undefined"}));
}

TEST(Story, NamesEachOutcomeInDrawingOrder) {
    const auto plane = [](double z, const std::string& more = "") {
        return fmt::format("[[object]]\nmesh = 'triangle'\ntranslate = [0, 0, {}]\n{}\n", z, more);
    };
    const Questioned asked{loadText("a.toml",
                                    plane(0) + plane(0.2) + plane(0.1) +
                                        plane(0.3, "cull = 'front'") +
                                        plane(0.4, "color = [1, 1, 1, 0.2]\nalpha_cutoff = 0.5") +
                                        plane(0.5, "color = [1, 0, 0, 0.5]\nblend = 'alpha'"),
                                    {"image.size=33,33"})};
    const trace::PixelStory story = asked.centre();
    using enum trace::Outcome;
    EXPECT_EQ(outcomesOf(story),
              (std::vector{Overdrawn, Visible, FailedDepth, Culled, Discarded, Blended}));
    EXPECT_EQ(nameOf(asked.inspector, story.fragments[4].id).object, 4U);
    EXPECT_TRUE(story.fragments[2].run.steps.empty());
    EXPECT_TRUE(mentions(textOf(asked.inspector, story, trace::Detail::Short),
                         {"blending", "× (1 - 0.5)", "rounded"}));
}

// The point that the pixel sees is known, since the floor's colours are its coordinates.
TEST(Story, WeightsAreOfTheMeshsOwnTriangleEvenWhenItIsClipped) {
    for (const char* indices : {"0,1,2", "0,2,1"}) {
        const Questioned asked{
            loadText("a.toml", R"(
            camera = {eye = [0, 1, 0], target = [0, 0, -2], near = 0.5}
            [[object]]
            positions = [[-8, 0, 4], [8, 0, 4], [0, 0, -8]])",
                     {"image.size=33,33", std::string("object.indices=") + indices})};
        const trace::FragmentStory fragment = asked.centre().fragments.at(0);
        EXPECT_NE(fragment.piece, fragment.clipPositions);
        EXPECT_TRUE(isNear(
            fragment.weights,
            indices[2] == '1' ? glm::dvec3(0.25, 0.25, 0.5) : glm::dvec3(0.25, 0.5, 0.25), 1e-3));
    }
}

TEST(Story, ScreenWeightsAreTheEdgeFunctionsOverTheirSum) {
    const Questioned asked{load(examplePath("lessons/floor.toml"))};
    const trace::FragmentStory fragment = asked.storyAt(260, 120).fragments.at(0);
    const auto edge = [&](int i) {
        return fragment.setup.edges[i].valueAt(fragment.samples[0].subpixelPosition);
    };
    EXPECT_TRUE(isNear(
        fragment.screenWeights,
        glm::dvec3(edge(1), edge(2), edge(0)) / static_cast<double>(edge(0) + edge(1) + edge(2)),
        1e-5));
    EXPECT_FALSE(isNear(fragment.screenWeights, fragment.weights, 0.05));
}

TEST(Story, CountsTrianglesThroughAModelsMaterials) {
    const TempFolder folder;
    folder.write("a.mtl", "newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 1 0\n");
    const Questioned asked{load(folder.write("a.obj",
                                             "mtllib a.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 "
                                             "0\nusemtl a\nf 1 2 3\nusemtl b\nf 1 3 4\n"),
                                {"image.size=32,32"})};
    EXPECT_EQ(nameOf(asked.inspector, asked.storyAt(20, 20).mainFragment()->id).triangle, 0U);
    EXPECT_EQ(nameOf(asked.inspector, asked.storyAt(12, 12).mainFragment()->id).triangle, 1U);
}

TEST(Story, FollowsAShaderThroughLoopsAndCalls) {
    const Questioned asked{loadShader(R"(out vec4 color;
        float doubled(float x) {
            return 2.0 * x;
        }
        void main() {
            float sums[2];
            for (int i = 0; i < 5; ++i) {
                if (i == 2) break;
                sums[i] = doubled(gl_FragCoord.x + float(i));
            }
            color.rg = vec2(sums[0], sums[1]);
        })")};
    using enum trace::Step::Kind;
    EXPECT_EQ(stepsOf(asked.storyAt(3, 0).mainFragment()->run, {Assignment, Argument, Result}),
              (Strings{"7 i 0", "9 x 3.5", "3 doubled() 7", "9 sums[0] 7", "7 i 1", "9 x 4.5",
                       "3 doubled() 9", "9 sums[1] 9", "7 i 2", "11 color (7, 9, 0, 0)"}));
}

TEST(Story, FollowsItsOwnLaneOfAQuad) {
    const Questioned asked{loadShader(R"(void main() {
        float slope = dFdx(gl_FragCoord.x * gl_FragCoord.y);
        if (gl_FragCoord.x > 3.0) slope += 100.0;
        gl_FragColor = vec4(slope);
    })")};
    EXPECT_EQ(asked.storyAt(2, 0).mainFragment()->run.lastNamed("slope")->value, Numbers{7.5});
    EXPECT_EQ(asked.storyAt(3, 1).mainFragment()->run.lastNamed("slope")->value, Numbers{106.5});
}

TEST(Story, ATextureReadIsTheSumOfItsTexels) {
    const Questioned asked{load(examplePath("lessons/floor.toml"), {"object.texture.repeat=4,12"})};
    const trace::PixelStory story = asked.storyAt(260, 120);
    const trace::Step& read = *story.mainFragment()->run.lastNamed("texture(colorMap)");
    ASSERT_EQ(read.texture->texels.size(), 8U);
    glm::vec4 sum(0);
    for (const WeightedTexel& texel : read.texture->texels) {
        sum += texel.weight * texel.value;
        EXPECT_NEAR(texel.level, read.texture->query.levelOfDetail, 1);
    }
    // The unit's weights and sums have 8 bits.
    EXPECT_TRUE(isNear(sum, {read.value[0], read.value[1], read.value[2]}, 2.0 / 255));
}

TEST(Story, TheShortFormLeavesOutWhatTheCompleteOneTells) {
    const Questioned asked{load("sphere", {"image.size=33,33", "object.shader=phong"})};
    const trace::PixelStory story = asked.storyAt(18, 13);
    const std::string brief = textOf(asked.inspector, story, trace::Detail::Short),
                      all = textOf(asked.inspector, story, trace::Detail::Complete);
    EXPECT_TRUE(mentions(brief, {"model", "world", "clip", "normalized", "window", "cross product",
                                 "winding", "edge v0→v1", "with perspective", "renormalized", "N·L",
                                 "phong.glsl", "depth test", "culled"}));
    EXPECT_FALSE(mentions(brief, {"Vertex shader"}));
    EXPECT_TRUE(mentions(all, {"Vertex shader, vertex 2", "litness =", "those are culled"}));
}

}  // namespace
}  // namespace raster::test
