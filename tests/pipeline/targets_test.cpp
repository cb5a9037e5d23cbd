// Render targets: their formats, attachments, clears, blits and mip levels.
#include "tests/support/pipeline.h"

namespace raster::test {
namespace {

using Targets = PipelineTest;
using Format = TexelFormat;

DrawCall writing(const std::string& type, const std::string& value) {
    return covering(fmt::format("out {0} color; void main() {{ color = {0}({1}); }}", type, value));
}

const std::string coordinates = "gl_FragCoord.xy - 0.5, 0, 1";

TEST_F(Targets, EachFormatKeepsItsOwnRangeAndChannels) {
    const std::vector<std::pair<Format, std::string>> cases{
        {Format::Rgba8, "1, 0, 0.2, 1"},        {Format::R8, "1, 0, 0, 1"},
        {Format::Rg16, "1, 0, 0, 1"},           {Format::Rgb10A2, "1, 0, 0.2, 1"},
        {Format::R16f, "40, 0, 0, 1"},          {Format::Rg32f, "40, -3, 0, 1"},
        {Format::Rgba16f, "40, -3, 0.2, 7"},    {Format::Rgba32f, "40, -3, 0.2, 7"},
        {Format::R11fG11fB10f, "40, 0, 0.2, 1"}};
    for (const auto& [format, kept] : cases) {
        SCOPED_TRACE(infoOf(format).name);
        const auto target = targetOf(format);
        expectRead("sampler2D", {target}, "near(texelFetch(map, at, 0), vec4(" + kept + "))",
                   {{.draws = {fillWith({40, -3, 0.2, 7})}, .colors = {cleared(target)}}});
    }
}

TEST_F(Targets, AHalfFloatHasTenBitsOfFraction) {
    for (const auto& [format, kept] :
         {std::pair(Format::R16f, "2048.0"), {Format::R32f, "2048.5"}}) {
        const auto target = targetOf(format);
        expectRead("sampler2D", {target}, fmt::format("texelFetch(map, at, 0).r == {}", kept),
                   {{.draws = {fillWith({2048.5, 0, 0, 1})}, .colors = {cleared(target)}}});
    }
}

TEST_F(Targets, IntegersKeepAllTheirBits) {
    const auto signedOnes = targetOf(Format::Rg32i), unsignedOnes = targetOf(Format::R32ui);
    expectRead("isampler2D", {signedOnes},
               "texelFetch(map, at, 0) == ivec4(-2147483647, 16777217, 0, 1)",
               {{.draws = {writing("ivec4", "-2147483647, 16777217, 5, 5")},
                 .colors = {cleared(signedOnes)}}});
    expectRead("usampler2D", {unsignedOnes}, "texelFetch(map, at, 0).r == 4294967295u",
               {{.draws = {writing("uvec4", "4294967295u")}, .colors = {cleared(unsignedOnes)}}});
}

TEST_F(Targets, BlendingInFloatsIsNotClamped) {
    const auto target = targetOf(Format::Rgba16f);
    DrawCall adding = fillWith({3, -1, 0, 1});
    adding.blend = Blend::Add;
    adding.depth.test = Compare::Always;
    expectRead("sampler2D", {target}, "texelFetch(map, at, 0).rg == vec2(8, 0)",
               {{.draws = {adding, adding}, .colors = {cleared(target, 2)}}});
}

TEST_F(Targets, EightOfThemEachTakeTheirOwnOutput) {
    Pass pass{.draws = {covering("out vec4 colors[8];\n"
                                 "void main() { for (int i = 0; i < 8; ++i) colors[i] = vec4(i); }",
                                 8)}};
    for (int i = 0; i < maxColorTargets; ++i) {
        pass.colors.push_back(cleared(targetOf(i % 2 == 0 ? Format::R16f : Format::Rgba32f)));
    }
    for (const int i : {1, 6, 7}) {
        expectRead("sampler2D", {pass.colors[i].texture},
                   fmt::format("texelFetch(map, at, 0).r == {}.0", i), {pass});
    }
    pass.colors.push_back(cleared(targetOf(Format::R8)));
    EXPECT_TRUE(failsWith([&] { Frame{.passes = {pass}}.validate(); },
                          {"9 colour attachments", "the most is 8"}));
}

TEST_F(Targets, ADepthBufferOf16BitsCannotTellCloseDepthsApart) {
    for (const auto& [format, winner] : {std::pair(Format::Depth16, "vec4(1, 0, 0, 1)"),
                                         {Format::Depth24, "vec4(0, 1, 0, 1)"},
                                         {Format::Depth, "vec4(0, 1, 0, 1)"}}) {
        const auto colors = targetOf(Format::Rgba8);
        expectRead("sampler2D", {colors}, fmt::format("texelFetch(map, at, 0) == {}", winner),
                   {{.draws = {fillWith(inRed, -0.2f), fillWith(inGreen, -0.200002f)},
                     .colors = {cleared(colors)},
                     .depth = cleared(targetOf(format), 1)}});
    }
}

TEST_F(Targets, APassDrawsIntoOneMipLevelLayerOrFace) {
    const auto passInto = [](const std::shared_ptr<const Texture>& target, int level, int layer) {
        return Pass{.draws = {fillWith(inRed)},
                    .colors = {{target, glm::dvec4(0), {}, level, layer}}};
    };
    const auto array = targetOf(Format::Rgba8, TextureKind::Array2D, 3, 2);
    expectRead(
        "sampler2DArray", {array},
        "texelFetch(map, ivec3(at / 2, 2), 1).r == 1.0 && texelFetch(map, ivec3(at, 2), 0).r "
        "== 0.0 && texelFetch(map, ivec3(at / 2, 1), 1).r == 0.0",
        {passInto(array, 1, 2)});
    const auto cube = targetOf(Format::Rgba16f, TextureKind::Cube, 6);
    expectRead("samplerCube", {cube},
               "texture(map, vec3(0, -1, 0)).r == 1.0 && texture(map, vec3(0, 1, 0)).r == 0.0",
               {passInto(cube, 0, 3)});
    EXPECT_TRUE(failsWith([&] { Frame{.passes = {passInto(array, 2, 0)}}.validate(); },
                          {"level 2", "lacks"}));
}

TEST_F(Targets, APassWithoutAClearKeepsWhatEarlierOnesLeft) {
    const auto colors = targetOf(Format::Rgba8), depths = targetOf(Format::Depth24);
    DrawCall left = fillWith(inRed, -0.5);
    left.scissor = {0, 0, 4, 8};
    expectRead("sampler2D", {colors},
               "texelFetch(map, at, 0) == (at.x < 4 ? vec4(1, 0, 0, 1) : vec4(0, 1, 0, 1))",
               {{.draws = {left}, .colors = {cleared(colors)}, .depth = cleared(depths, 1)},
                {.draws = {fillWith(inGreen)}, .colors = {{colors}}, .depth = {depths}}});
}

TEST_F(Targets, AClearInMidFrameWritesOnlyWhatItNames) {
    DrawCall clear = clearDraw({.depth = 1});
    clear.scissor = {0, 0, 8, 3};
    const Image image =
        drawEverywhere(frameOfDraws({fillWith(inRed, -0.5), clear, fillWith(inGreen)}));
    EXPECT_EQ(countOf(image, green), 24);
    EXPECT_EQ(countOf(image, red), 40);
}

TEST_F(Targets, ABlitScalesAndMirrors) {
    const auto from = targetOf(Format::Rgba32f), to = targetOf(Format::Rgba16f);
    expectRead("sampler2D", {to}, "texelFetch(map, at, 0).xy == vec2(at.x / 2, 3 - at.y / 2)",
               {{.draws = {writing("vec4", coordinates)}, .colors = {cleared(from)}},
                blitPass({{from}, {to}, PixelRect{0, 4, 4, -4}})});
    EXPECT_TRUE(failsWith([&] { blitPass({{from}, {targetOf(Format::R8i)}}); },
                          {"cannot copy rgba32f to r8i"}));
}

TEST_F(Targets, AResolveAveragesTheSamplesThatAShaderCanAlsoReadOneByOne) {
    const auto samples = targetOf(Format::Rgba16f, TextureKind::Multisample),
               resolved = targetOf(Format::Rgba16f);
    DrawCall third = fillWith({8, 0, 0, 1});
    third.sampleMask = 0b0100;
    const Pass pass{.draws = {third}, .colors = {cleared(samples)}};
    expectRead("sampler2DMS", {samples},
               "texelFetch(map, at, 2).r == 8.0 && texelFetch(map, at, 1).r == 0.0", {pass});
    expectRead("sampler2D", {resolved}, "texelFetch(map, at, 0).r == 2.0",
               {pass, blitPass({{samples}, {resolved}})});
}

TEST_F(Targets, EachMipLevelIsTheMeanOfTheOneBefore) {
    const auto target = targetOf(Format::Rgba32f, TextureKind::Texture2D, 1, 0);
    std::vector<Pass> passes = mipmapPasses(target);
    passes.insert(passes.begin(),
                  {.draws = {writing("vec4", coordinates)}, .colors = {cleared(target)}});
    expectRead("sampler2D", {target},
               "near(texelFetch(map, at / 2, 1).xy, vec2(at / 2 * 2) + 0.5) && "
               "near(texelFetch(map, ivec2(0), 3).xy, vec2(3.5))",
               passes);
}

TEST_F(Targets, WhatOpenGlLeavesUndefinedOrForbidsIsRefused) {
    const auto target = targetOf(Format::Rgba8);
    const auto refuses = [](const std::vector<Pass>& passes, const Strings& phrases) {
        return failsWith([&] { Frame{.passes = passes}.validate(); }, phrases);
    };
    GlslShader reader = shaderOf(
        "uniform sampler2D map; out vec4 color; void main() { color = texture(map, vec2(0)); }");
    reader.set("map", Sampler{target});
    const Pass first{.colors = {cleared(target)}};
    EXPECT_TRUE(
        refuses({first, {.draws = {{coveringTriangle(), reader.shader()}}, .colors = {{target}}}},
                {"draw 0 of pass 1", "reads the texture that it draws into"}));
    EXPECT_TRUE(refuses({{.draws = {fillWith(inRed)}, .colors = {cleared(targetOf(Format::R8ui))}}},
                        {"test.frag", "r8ui", "uvec4"}));
    EXPECT_TRUE(refuses({{.colors = {cleared(target), cleared(Texture::ofPass({4, 4}))}}},
                        {"attachments of one size"}));
    EXPECT_TRUE(refuses(std::vector(maxPasses + 1, first), {"1025 passes", "the most is 1024"}));
}

}  // namespace
}  // namespace raster::test
