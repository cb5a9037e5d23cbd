// Shaders as people paste them. Each draws green.
#include "raster/text.h"
#include "tests/support/glsl.h"

namespace raster::test {
namespace {

class Dialects : public GlslTest {
protected:
    void expectGreen(const std::string& vertex, const std::string& fragment) {
        SCOPED_TRACE(fragment);
        GlslShader shader = vertex.empty() ? fullScreen(fragment) : shaderPair(vertex, fragment);
        for (const GlslUniform& uniform : shader.uniforms()) {
            if (uniform.scalar == GlslUniform::Scalar::Texture) {
                shader.set(uniform.name, Sampler{Texture::of({{1, 1}, {green}})});
            } else if (uniform.columns == 4) {
                shader.set(uniform.name, glm::mat4(1));
            }
        }
        EXPECT_EQ(countOf(drawEverywhere(frameWith(shader)), green), 64);
    }
};

TEST_F(Dialects, WebGl1) {
    expectGreen(
        "attribute highp vec3 a_position; attribute vec2 aTexCoord; varying mediump vec2 uv;\n"
        "void main() { uv = aTexCoord; gl_Position = vec4(a_position, 1.0); }",
        R"(
        #extension GL_OES_standard_derivatives : enable
        #ifdef GL_ES
        precision mediump float;
        #else
        #define lowp
        #endif
        uniform lowp sampler2D texture;
        varying vec2 uv;
        mat2 inverse(mat2 m) { return m; }
        float noise2(vec2 p) { return 1.0; }
        void main() { gl_FragColor = texture2D(texture, inverse(mat2(2.0)) * uv) * noise2(uv) + 0.0 * dFdx(uv.x); })");
}

TEST_F(Dialects, Glsl120WithItsBuiltInVariables) {
    expectGreen(
        "#version 120\nvoid main() { gl_Position = ftransform(); gl_FrontColor = gl_Color; "
        "gl_TexCoord[0] = gl_MultiTexCoord0; }",
        "#version 120\nuniform sampler2D map; void main() { float flat = 1.0; gl_FragData[0] = "
        "flat * gl_Color * texture2D(map, gl_TexCoord[0].st); }");
}

TEST_F(Dialects, Es300) {
    expectGreen("",
                "  \n#version 300 es\nprecision highp float; precision lowp "
                "sampler3D;\nlayout(location = 1) out vec4 other;\n"
                "layout(location = 0) out mediump vec4 color; void main() { other = vec4(1); color "
                "= vec4(0, 1, 0, 1); }");
}

TEST_F(Dialects, Glsl450LinksByLocation) {
    expectGreen(
        "#version 450 core\nlayout(location = 0) in vec3 inPosition; layout(location = 3) out int "
        "outOne;\n"
        "out gl_PerVertex { vec4 gl_Position; };\nlayout(std140, binding = 2) uniform Camera { "
        "mat4 view; };\n"
        "void main() { outOne = 1; gl_Position = view * vec4(inPosition, 1); }",
        "#version 460\nlayout(location = 3) flat in int inOne; layout(binding = 5) uniform "
        "sampler2D map;\n"
        "layout(location = 0) out vec4 color; void main() { vec2 at = {0.5, 0.5}; color = "
        "texture(map, at) * inOne; }");
}

TEST_F(Dialects, InterfaceBlocksLinkByTheirNames) {
    expectGreen(
        "in vec3 position; out Data { flat int one; vec2 rest[2]; } sent;\nvoid main() { sent.one "
        "= 1; sent.rest[1] = vec2(0, 1); gl_Position = vec4(position, 1); }",
        "in Data { flat int one; vec2 rest[2]; } got; out vec4 color; void main() { color = "
        "got.rest[got.one].xyxy; }");
}

TEST_F(Dialects, OutputWithNoAlphaIsOpaque) {
    expectGreen("", "layout(location = 0) out vec3 color; void main() { color = vec3(0, 1, 0); }");
}

TEST_F(Dialects, ShadertoyStartsFromZeroAndIsOpaque) {
    expectGreen("",
                "void mainImage(out vec4 o, vec2 at) { o += texture(iChannel2, at / "
                "(iResolution.xy + 1.0)) + iMouse * iTime; o.a = 0.0; }");
}

TEST_F(Dialects, WebGlVariablesStartAtZero) {
    expectGreen(
        "",
        R"(highp float total; struct Pair { float a, b; };; float twice(float x, float shared) { return x + shared; };
        void mainImage(out vec4 o, vec2 at) {
            vec2 start = vec2(at.x, at.y), smooth;
            for (float i, j; i++ < 2.0;) { int fresh; total += float(++fresh) + j; }
            o.g = twice(smooth.x, total == 2.0 ? 1.0 : 0.0);
        };)");
}

TEST_F(Dialects, FilesAsEditorsAndWebPagesSaveThem) {
    const std::string text =
        "#version 330 core\n// caf\xc3\xa9, caf\xe9 \\\n#define GREEN vec4(0, /* \xe2\x80\x94\n */ "
        "1, \\\n 0, 1)\nout vec4 color;\nvoid main() { color = GREEN; } // end";
    for (const std::string& saved :
         {text, "\xef\xbb\xbf" + text, raster::replaced(text, "\n", "\r\n"),
          raster::replaced(text, "\n", "\r"), raster::replaced(text, " ", "\xc2\xa0")}) {
        expectGreen("", saved);
        EXPECT_TRUE(failsWith([&] { fullScreen(raster::replaced(saved, "GREEN;", "GREY;")); },
                              {"test.frag:7:", "GREY"}));
    }
}

}  // namespace
}  // namespace raster::test
