// Short ways to write draws and passes by hand, and to check what they have left in a texture.
#pragma once

#include <fmt/format.h>

#include "raster/shaders/copy_passes.h"
#include "tests/support/glsl.h"

namespace raster::test {

inline const std::string version330 = "#version 330 core\n";

// It passes each position on as it is, so positions are normalized device coordinates.
inline const std::string plainVertexShader =
    version330 + "in vec3 position; void main() { gl_Position = vec4(position, 1); }";

inline GlslShader shaderOf(const std::string& fragment, int colorTargets = 1) {
    return GlslShader({.vertex = {{"test.vert", plainVertexShader}},
                       .fragment = {"test.frag", version330 + fragment},
                       .colorTargets = colorTargets});
}

// Returns a draw of the fragment shader over the whole viewport.
inline DrawCall covering(const std::string& fragment, int colorTargets = 1) {
    return {coveringTriangle(), shaderOf(fragment, colorTargets).shader()};
}

// Returns a draw of one colour over the whole viewport. Its depth is (z + 1) / 2.
inline DrawCall fillWith(glm::vec4 color, float z = 0) {
    static const GlslShader plain = shaderPair(
        version330 +
            "in vec3 position; uniform float z;\n"
            "void main() { gl_Position = vec4(position.xy, z, 1); }",
        version330 + "uniform vec4 paint; out vec4 color; void main() { color = paint; }");
    GlslShader shader = plain;
    shader.set("paint", color);
    shader.set("z", z);
    return {coveringTriangle(), shader.shader()};
}

inline constexpr glm::vec4 inRed{1, 0, 0, 1}, inGreen{0, 1, 0, 1}, inBlue{0, 0, 1, 1};
inline constexpr Size eightByEight{8, 8};

inline Frame frameOfDraws(std::vector<DrawCall> draws) {
    return {eightByEight, inBlue, std::move(draws)};
}

inline std::shared_ptr<const Texture> targetOf(TexelFormat format,
                                               TextureKind kind = TextureKind::Texture2D,
                                               int layers = 1, int levels = 1) {
    return Texture::ofTarget({eightByEight, format, kind, layers, levels});
}

inline Attachment cleared(std::shared_ptr<const Texture> texture, double value = 0) {
    return {std::move(texture), glm::dvec4(value), 0};
}

class PipelineTest : public GlslTest {
protected:
    // Draws the passes, and then checks a condition in GLSL at each of 8×8 pixels on every
    // renderer. The condition has the sampler `map` of the given type, the pixel `at`, and
    // near(a, b), which allows 0.005.
    void expectRead(const std::string& type, const Sampler& sampler, const std::string& condition,
                    std::vector<Pass> passes = {}) {
        SCOPED_TRACE(condition);
        GlslShader shader =
            shaderOf(fmt::format("uniform {} map; out vec4 color;\n"
                                 "#define near(a, b) (distance(a, b) < 0.005)\n"
                                 "void main() {{ ivec2 at = ivec2(gl_FragCoord.xy);\n"
                                 "color = {} ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1); }}",
                                 type, condition));
        shader.set("map", sampler);
        Frame frame = frameOfDraws({{coveringTriangle(), shader.shader()}});
        frame.passes = std::move(passes);
        EXPECT_EQ(countOf(drawEverywhere(frame), green), 64);
    }
};

}  // namespace raster::test
