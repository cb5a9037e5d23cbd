// The interpreter against the JIT, and both against the driver, on shaders that nobody thought of.
// LITNESS_SHADER_SEEDS=N tries N of each kind in each part.
#include <cstdlib>

#include "tests/support/glsl.h"
#include "tests/support/random.h"
#include "tests/support/random_glsl.h"

namespace raster::test {
namespace {

class RandomShaders : public GlslTest, public testing::WithParamInterface<unsigned> {
protected:
    template <class Check>
    void forEachShader(Numbers numbers, Check check) {
        const char* asked = std::getenv("LITNESS_SHADER_SEEDS");
        const unsigned count = asked != nullptr ? std::stoi(asked) : 25;
        for (unsigned seed = GetParam() * count; seed < (GetParam() + 1) * count && !HasFailure();
             ++seed) {
            const std::string text = randomShader(seed, numbers);
            SCOPED_TRACE("seed " + std::to_string(seed) + '\n' + text);
            check(fullScreen(text), seed);
        }
    }
};

TEST_P(RandomShaders, OfIntegersGiveOpenGlsBytes) {
    forEachShader(Numbers::Exact, [&](const GlslShader& shader, unsigned /*seed*/) {
        drawEverywhere(frameWith(shader, {19, 10}));
    });
}

TEST_P(RandomShaders, OfAnythingGiveTheSameBytesInterpretedAndCompiled) {
    forEachShader(Numbers::Wild, [&](GlslShader shader, unsigned seed) {
        Random random(seed);
        Image image;
        image.resize({1 + random.below(20), 1 + random.below(20)});
        for (Rgba8& pixel : image.pixels) {
            pixel = std::bit_cast<Rgba8>(random.below(1 << 30) * 4U);
        }
        const auto wrap = [&] { return static_cast<Wrap>(random.below(4)); };
        shader.set(
            "image",
            Sampler{.texture = Texture::of(
                        image, random.oneOf({Encoding::Linear, Encoding::Linear, Encoding::Srgb})),
                    .mip = static_cast<MipFilter>(random.below(3)),
                    .wrapU = wrap(),
                    .wrapV = wrap()});
        drawOnCpu(frameWith(shader, {19, 10}));
    });
}

INSTANTIATE_TEST_SUITE_P(Part, RandomShaders, testing::Range(0U, 2U));

}  // namespace
}  // namespace raster::test
