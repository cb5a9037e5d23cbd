// Each message gives the user's own file and line, shows that line, and names the cause.
#include <fmt/core.h>

#include "tests/support/glsl.h"

namespace raster::test {
namespace {

const std::string fineVertexShader =
    "in vec3 position;\nout vec3 normal, idle;\nuniform float k;\nvoid main() { normal = position "
    "* k; gl_Position = vec4(position, 1); }";

testing::AssertionResult isRefusedWith(const std::string& fragment, const Strings& phrases) {
    return failsWith([&] { shaderPair(fineVertexShader, fragment); }, phrases);
}

TEST(GlslMistakes, CompileErrorShowsTheLineInEveryDialect) {
    for (const char* firstLine : {"", "#version 100", "#version 300 es", "#version 330 core",
                                  "#version 460", "#line 500"}) {
        EXPECT_TRUE(isRefusedWith(
            firstLine + std::string("\nvoid main() {\n  gl_FragColor = vec4(brightnes);\n}"),
            {"test.frag:3: 'brightnes' : undeclared identifier",
             "3 | gl_FragColor = vec4(brightnes);"}));
    }
    EXPECT_TRUE(isRefusedWith("\nvoid mainImage(out vec4 c, vec2 p) {\n c = iTime.xy; }",
                              {"test.frag:3:"}));
    EXPECT_TRUE(isRefusedWith("void main() {\n", {"test.frag:1:", "closing brace"}));
    EXPECT_TRUE(isRefusedWith("void mainImage(out vec4 c, vec2 p) {\nc = p.xyxy;",
                              {"test.frag:2:", "closing brace"}));
    EXPECT_TRUE(isRefusedWith("void mainImage(out vec3 c, vec2 p) {}", {"out vec4 fragColor"}));
    EXPECT_TRUE(failsWith([] { shaderPair("\nvoid main() { gl_Vertex = 1; }", "void main() {}"); },
                          {"test.vert:2:", "\"gl_Vertex\""}));
}

TEST(GlslMistakes, TextThatIsNotGlsl) {
    EXPECT_TRUE(isRefusedWith(" // nothing\n", {"test.frag:1:", "empty"}));
    EXPECT_TRUE(isRefusedWith("\n/* open\nvoid main() {}", {"test.frag:2:", "never ends"}));
    EXPECT_TRUE(isRefusedWith("\nfloat x = \xe2\x88\x92 1.0;", {"test.frag:2:", "ASCII"}));
    EXPECT_TRUE(isRefusedWith(std::string("\n\0", 2), {"test.frag:2:", "invisible"}));
    EXPECT_TRUE(isRefusedWith("\n#include \"noise.glsl\"\nvoid main() {}",
                              {"test.frag:2:", "cannot find this file"}));
    EXPECT_TRUE(isRefusedWith(std::string("\xff\xfev\0o\0", 6), {"UTF-16"}));
    EXPECT_TRUE(isRefusedWith("#version 333\nvoid main() {}", {"test.frag:1:", "no such version"}));
    for (const char* text : {"in", "layout(", "out ;", "] in [", "out float", "#", "precision"}) {
        EXPECT_TRUE(isRefusedWith(text, {"test.frag:1:"})) << text;
    }
}

TEST(GlslMistakes, LinkErrors) {
    const std::string use = "\nout vec4 c; void main() { c = vec4(1); }";
    EXPECT_TRUE(
        isRefusedWith("\nin vec2 uv;\nout vec4 c; void main() { c = uv.xyxy; }",
                      {"test.frag:2: input \"uv\" is never written", "out vec2 uv", "test.vert"}));
    EXPECT_TRUE(isRefusedWith("\n\nin vec4 normal;" + use,
                              {"test.frag:3:", "vec4 here and vec3 in test.vert"}));
    EXPECT_TRUE(
        isRefusedWith("\nuniform int k;" + use, {"test.frag:2:", "\"k\" has another type"}));
    EXPECT_TRUE(isRefusedWith("float f() { return 1.0; }", {"test.frag:1:", "no main()"}));
    EXPECT_TRUE(
        isRefusedWith("\nvoid absent();\nvoid main() { absent(); }", {"test.frag:2:", "absent"}));
    EXPECT_TRUE(isRefusedWith("\nvoid again() { again(); }\nvoid main() { again(); }",
                              {"test.frag:2:", "Recursion"}));
    EXPECT_TRUE(failsWith(
        [] { fullScreen("\nin float shine; out vec4 c; void main() { c = vec4(shine); }"); },
        {"test.frag:2: input \"shine\"", "object.bind.shine"}));
}

TEST(GlslMistakes, WhatIsNeverWrittenIsNamedInAWarning) {
    std::string warnings;
    shaderPair("in float weight;\nout vec3 idle; out float w;\nvoid main() { w = weight; }",
               "in vec3 idle; in float w;\nvoid main() { vec3 unused = idle * w; }",
               [&](const std::string& message) { warnings += message; });
    EXPECT_TRUE(mentions(
        warnings, {"test.frag:1: input \"idle\" is never written", "test.vert:1: input \"weight\"",
                   "gl_Position is never written", "no colour"}));
}

TEST(GlslMistakes, OtherStagesAreNamed) {
    EXPECT_TRUE(isRefusedWith("void main() { vec3 at = gl_TessCoord; }", {"tessellation"}));
    EXPECT_TRUE(
        isRefusedWith("layout(xfb_buffer = 0) out vec4 c; void main() {}", {"transform feedback"}));
    EXPECT_TRUE(isRefusedWith("layout(local_size_x = 8) in; void main() {}", {"compute shader"}));
    EXPECT_TRUE(isRefusedWith("void main() { EmitVertex(); }", {"geometry shader"}));
    EXPECT_TRUE(
        isRefusedWith("void main() { gl_Position = vec4(1); }", {"this is a vertex shader"}));
}

TEST(GlslMistakes, ShadersPastALimitAreRefused) {
    std::string doubling = "out vec4 c; void f0() { c = sin(c + gl_FragCoord); }";
    for (int i = 1; i < 40; ++i) {
        const std::string call = "f" + std::to_string(i - 1) + "();";
        doubling.append("void f" + std::to_string(i) + "() {")
            .append(call)
            .append(call)
            .append("}");
    }
    EXPECT_TRUE(isRefusedWith(doubling + "void main() { f39(); }", {"too large"}));
    EXPECT_TRUE(
        isRefusedWith("float big[2000000000]; void main() { big[1] = 1.0; }", {"too large"}));
    EXPECT_TRUE(isRefusedWith("void main() { " + std::string(5000, '(') + "1", {"nest 200"}));
    EXPECT_TRUE(isRefusedWith(std::string(2'000'000, ' '), {"bytes"}));
}

// `pattern` with {0} counting from 1, and {1} one behind it.
std::string repeated(int times, std::string_view pattern) {
    std::string text;
    for (int i = 1; i <= times; ++i) {
        text += fmt::format(fmt::runtime(pattern), i, i - 1);
    }
    return text;
}

TEST(GlslMistakes, WhatWouldOverwhelmGlslangNeverReachesIt) {
    const auto colored = [](const std::string& value) {
        return "out vec4 c; void main() { vec4 v = gl_FragCoord; c = " + value + "; }\n";
    };
    for (const char* link : {" + v", ".xyzw", ", v"}) {
        EXPECT_TRUE(isRefusedWith(colored("(v" + repeated(49'000, link) + ")"), {"chain 2000"}));
    }
    EXPECT_TRUE(isRefusedWith("#if" + repeated(90'000, " -") + "1\n#endif\n" + colored("v"),
                              {"chain 2000"}));
    const std::string doubling = "#define A0 v +\n" + repeated(40, "#define A{0} A{1} A{1}\n");
    EXPECT_TRUE(isRefusedWith(doubling + colored("A15 v"), {"chain 2000"}));
    EXPECT_TRUE(isRefusedWith(doubling + colored("A40 v"), {":42:", "macros may"}));
    EXPECT_TRUE(
        isRefusedWith("#define F(x) x x\n" + colored(repeated(40, "F(") + "v" + repeated(40, ")")),
                      {"macros may"}));
    EXPECT_TRUE(isRefusedWith(
        "struct S0 { int a; };" + repeated(40, "struct S{0} {{ S{1} a, b; }};") + colored("v"),
        {"4096 members"}));
    EXPECT_TRUE(isRefusedWith(
        "void f0() {}" + repeated(20'000, "void f{0}() {{ f{1}(); }}\n") + colored("v"),
        {"1000 functions"}));

    // Just within the limits.
    EXPECT_NO_THROW(fullScreen(colored("v" + repeated(1990, " + v"))));
    EXPECT_NO_THROW(fullScreen("vec4 f0(vec4 v) { return v; }" +
                               repeated(998, "vec4 f{0}(vec4 v) {{ return f{1}(v); }}") +
                               colored("f998(v)")));
    EXPECT_NO_THROW(fullScreen("const float t[] = float[](0.5" + repeated(5000, ", -{0}.5") + ");" +
                               colored("v * t[int(v.x)]")));
}

TEST(GlslMistakes, AValueThatDoesNotFitChangesNothing) {
    GlslShader shader = fullScreen(
        "uniform ivec2 pairs[2]; uniform samplerCube sky; out vec4 c; void main() { c = "
        "vec4(pairs[0], 0, 1); }");
    EXPECT_TRUE(failsWith([&] { shader.set("pair", 1); }, {"no uniform \"pair\""}));
    EXPECT_TRUE(failsWith([&] { shader.set("pairs[2]", {1, 1}); }, {"no uniform \"pairs[2]\""}));
    EXPECT_TRUE(failsWith([&] { shader.set("pairs", {1, 1, 1}); }, {"ivec2[2]", "not 3"}));
    EXPECT_TRUE(failsWith([&] { shader.set("pairs", {1, 0.5}); }, {"0.5"}));
    EXPECT_TRUE(failsWith([&] { shader.set("sky", 1); }, {"an image"}));
    EXPECT_TRUE(failsWith([&] { shader.set("sky", Sampler{Texture::of({{1, 1}, {red}})}); },
                          {"six images"}));
    EXPECT_EQ(centreOf(FastRenderer().render(frameWith(shader))), black);
}

}  // namespace
}  // namespace raster::test
