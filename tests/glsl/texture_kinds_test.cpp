// The kinds of texture other than a plain image, and the rarer settings of a sampler.
#include <numeric>

#include "tests/support/pipeline.h"

namespace raster::test {
namespace {

using TextureKinds = PipelineTest;

// Returns a texture whose texels hold 0, 1, 2 and so on, in glTexImage's order.
Sampler counting(Size size, TextureKind kind, int layers = 1) {
    std::vector<float> values(size.pixelCount() * layers);
    std::iota(values.begin(), values.end(), 0.0f);
    return {Texture::ofFloats({size, TexelFormat::R32f, kind, layers}, values)};
}

// Each texel of mip level n holds n.
Sampler levelNumbers() {
    std::vector<float> values;
    for (int level = 0; level < 4; ++level) {
        values.insert(values.end(), 64 >> 2 * level, static_cast<float>(level));
    }
    return {Texture::ofFloats({.size = eightByEight, .format = TexelFormat::R32f, .levels = 4},
                              values)};
}

TEST_F(TextureKinds, EachIsAddressedAndFilteredInItsOwnWay) {
    using enum TextureKind;
    expectRead("sampler1D", counting({4, 1}, Texture1D),
               "near(texture(map, 0.5).r, 1.5) && textureSize(map, 0) == 4");
    expectRead("sampler3D", counting({2, 2}, Texture3D, 2),
               "near(texture(map, vec3(0.25, 0.75, 0.5)).r, 4.0)");
    expectRead("sampler2DArray", counting({2, 2}, Array2D, 3),
               "near(texture(map, vec3(0.25, 0.75, 1.4)).r, 6.0) && "
               "near(texture(map, vec3(0.25, 0.25, 9)).r, 8.0) && textureSize(map, 0).z == 3");
    expectRead("sampler1DArray", counting({2, 1}, Array1D, 3),
               "near(texture(map, vec2(0.5, 0.6)).r, 2.5)");
    expectRead("sampler2DRect", counting({4, 2}, Rectangle),
               "near(texture(map, vec2(2, 1.5)).r, 5.5)");
    expectRead(
        "samplerBuffer", counting({70, 1}, Buffer),
        "texelFetch(map, 8 * at.y + at.x).r == float(8 * at.y + at.x) && textureSize(map) == 70");
}

TEST_F(TextureKinds, IntegersAreNeverFiltered) {
    const std::vector<std::int64_t> values{-30000, 30000};
    expectRead("isampler2D", {Texture::ofIntegers({{2, 1}, TexelFormat::R16i}, values)},
               "texture(map, vec2(0.49, 0.5)) == ivec4(-30000, 0, 0, 1)");
}

TEST_F(TextureKinds, ASwizzleReordersChannels) {
    Sampler sampler = counting({4, 1}, TextureKind::Texture2D);
    sampler.swizzle = {Swizzle::One, Swizzle::Zero, Swizzle::Red, Swizzle::Red};
    expectRead("sampler2D", sampler, "texelFetch(map, ivec2(3, 0), 0) == vec4(1, 0, 3, 3)");
}

TEST_F(TextureKinds, TheLevelOfDetailIsBiasedAndThenClamped) {
    Sampler sampler = levelNumbers();
    sampler.lodBias = 1.5;
    const std::string read = "texture(map, gl_FragCoord.xy / 8.0).r";
    expectRead("sampler2D", sampler, "near(" + read + ", 1.5)");
    sampler.maxLod = 0.5;
    expectRead("sampler2D", sampler, "near(" + read + ", 0.5)");
    sampler = levelNumbers();
    sampler.baseLevel = 1;
    sampler.maxLevel = 2;
    expectRead(
        "sampler2D", sampler,
        "textureLod(map, vec2(0.5), 0.0).r == 1.0 && textureLod(map, vec2(0.5), 3.0).r == 2.0");
}

TEST_F(TextureKinds, OnlyASeamlessCubeMapIsFilteredAcrossAnEdge) {
    std::vector<float> values(24, 0);
    std::fill_n(values.begin(), 4, 1.0f);  // the face toward +x
    Sampler sampler{Texture::ofFloats({{2, 2}, TexelFormat::R32f, TextureKind::Cube, 6}, values)};
    expectRead("samplerCube", sampler, "near(texture(map, vec3(1, 0, 0.999)).r, 1.0)");
    sampler.isSeamless = true;
    expectRead("samplerCube", sampler, "near(texture(map, vec3(1, 0, 0.999)).r, 0.5)");
}

// The texture unit chooses its path by what all the lanes read. These coordinates cross the
// texture's edges, and in the top rows they lie on the texels' centres.
TEST_F(TextureKinds, NoLanesResultDependsOnWhatItsNeighboursRead) {
    std::vector<float> values(std::size_t{4} * 16 * 16);
    std::ranges::generate(values,
                          [n = 0]() mutable { return static_cast<float>(++n * 37 % 101) / 100; });
    GlslShader shader = shaderOf(R"(
        uniform sampler2D map; out vec4 color;
        void main() {
            vec2 at = gl_FragCoord.xy - 5.0, uv = (at.y > 24.0 ? at - vec2(0, 30) : at * at.x / 17.0) / 16.0;
            color = int(at.x) % 4 == 0 ? textureOffset(map, uv, ivec2(-3, 2)) : texture(map, uv);
        })");
    for (const auto format : {TexelFormat::Rgba8, TexelFormat::Srgb8, TexelFormat::Rgba32f}) {
        const auto texture =
            Texture::ofFloats({.size = {16, 16}, .format = format, .levels = 0}, values);
        for (const Wrap wrap : {Wrap::Repeat, Wrap::Mirror, Wrap::Clamp, Wrap::Border}) {
            for (const MipFilter mip : {MipFilter::None, MipFilter::Linear}) {
                SCOPED_TRACE(
                    fmt::format("{} {}", infoOf(format).name, wrapNames[static_cast<int>(wrap)]));
                shader.set("map", Sampler{.texture = texture,
                                          .mip = mip,
                                          .wrapU = wrap,
                                          .wrapV = wrap,
                                          .border = {200, 30, 90, 255}});
                drawEverywhere({{32, 48}, inBlue, {{coveringTriangle(), shader.shader()}}}, 3);
            }
        }
    }
}

TEST_F(TextureKinds, WithoutMipmapsTheLevelOfDetailStillChoosesTheFilter) {
    Sampler sampler = counting({2, 1}, TextureKind::Texture2D);
    sampler.magnify = Filter::Nearest;
    // Each pixel spans four texels in the first read, and none in the second.
    expectRead("sampler2D", sampler,
               "near(texture(map, vec2(0.4 + 2.0 * float(at.x), 0.5)).r, 0.3) && "
               "texture(map, vec2(0.4, 0.5)).r == 0.0");
}

// The texture unit filters the middle of a face in one way, and its edges in another.
TEST_F(TextureKinds, ASeamlessCubeMapOfBytesIsFilteredAcrossItsEdges) {
    std::vector<float> values(std::size_t{4} * 6 * 4 * 4, 0);
    std::fill_n(values.begin(), 4 * 4 * 4, 1.0f);  // the face toward +x
    const Sampler sampler{
        .texture = Texture::ofFloats({{4, 4}, TexelFormat::Rgba8, TextureKind::Cube, 6}, values),
        .isSeamless = true};
    expectRead(
        "samplerCube", sampler,
        "near(texture(map, vec3(1, 0, at.x % 2 == 0 ? 0.999 : 0.5)).r, at.x % 2 == 0 ? 0.5 : 1.0)");
}

// The footprint is eight texels wide and one high. OpenGL does not say how to filter it.
TEST_F(TextureKinds, AnisotropicFilteringTakesItsMipLevelFromTheShorterSide) {
    GlslShader shader = shaderOf(
        "uniform sampler2D map; out vec4 color;\n"
        "void main() { color = vec4(texture(map, gl_FragCoord.xy / vec2(1, 8)).r / 3.0, 0, 0, 1); "
        "}");
    Sampler sampler = levelNumbers();
    for (const auto& [anisotropy, expected] : {std::pair(1, 255), {2, 170}, {16, 0}}) {
        sampler.maxAnisotropy = anisotropy;
        shader.set("map", sampler);
        EXPECT_EQ(centreOf(drawOnCpu(frameOfDraws({{coveringTriangle(), shader.shader()}}))).r,
                  expected);
    }
}

TEST_F(TextureKinds, AReferenceAboveOneIsClampedOnlyAgainstFixedPointDepths) {
    for (const auto& [format, passes] :
         {std::pair(TexelFormat::Depth, "0.0"), {TexelFormat::Depth24, "1.0"}}) {
        const auto depths = targetOf(format);
        expectRead("sampler2DShadow", {depths},
                   fmt::format("texture(map, vec3(0.5, 0.5, 1.5)) == {}", passes),
                   {{.depth = cleared(depths, 1)}});
    }
}

TEST_F(TextureKinds, ASamplerRefusesATextureOfAnotherKind) {
    GlslShader shader = shaderOf(
        "uniform sampler3D map; out vec4 color; void main() { color = texture(map, vec3(0)); }");
    EXPECT_TRUE(failsWith([&] { shader.set("map", counting({2, 2}, TextureKind::Texture2D)); },
                          {"map", "sampler3D"}));
}

}  // namespace
}  // namespace raster::test
