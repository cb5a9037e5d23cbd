#include "tests/support/glsl.h"

#include "glcheck/diff/diff.h"
#include "glcheck/gl/renderer.h"
#include "raster/reference/renderer.h"
#include "raster/scene/shapes.h"

namespace raster::test {

GlslShader fullScreen(const std::string& fragment) {
    return GlslShader({.fragment = {"test.frag", fragment}, .mayFillScreen = true});
}

GlslShader shaderPair(const std::string& vertex, const std::string& fragment, const Warn& warn) {
    return GlslShader({.vertex = {{"test.vert", vertex}}, .fragment = {"test.frag", fragment}},
                      warn);
}

Frame frameWith(const GlslShader& shader, Size size) {
    return {size, {0, 0, 1, 1}, {{std::make_shared<const Mesh>(planeMesh()), shader.shader()}}};
}

Rgba8 fragmentOf(const Image& image, int x, int y) {
    return image.at(x, image.size.height - 1 - y);
}

Image GlslTest::drawOnCpu(const Frame& frame) {
    EXPECT_TRUE(fast_.matchTheReference(frame));
    return ReferenceRenderer().render(frame);
}

Image GlslTest::drawEverywhere(const Frame& frame, int levels) {
    try {
        gl_ = gl_ ? std::move(gl_) : std::make_unique<glcheck::GlRenderer>();
        ReferenceRenderer reference;
        const glcheck::Diff diff = glcheck::compare(frame, reference, *gl_);
        EXPECT_LE(diff.maxDifference, levels)
            << "OpenGL differs; " << saveForInspection(diff.second, diff.first);
    } catch (const glcheck::Unavailable& error) {
        RecordProperty("OpenGL", error.what());
    }
    return drawOnCpu(frame);
}

void GlslTest::expectOk(const std::string& body, const std::string& declarations) {
    SCOPED_TRACE(body);
    const GlslShader shader = fullScreen(
        "#version 330 core\nout vec4 color;\n" + declarations +
        "\nvoid main() { int x = int(gl_FragCoord.x), y = int(gl_FragCoord.y); bool ok = false;\n" +
        body + "\ncolor = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1); }");
    EXPECT_EQ(countOf(drawEverywhere(frameWith(shader)), green), 64);
}

}  // namespace raster::test
