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
