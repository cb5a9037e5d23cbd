#include "raster/reference/renderer.h"
#include "tests/support/glsl.h"

namespace raster::test {
namespace {

class EndlessLoops : public GlslTest {
protected:
    // The body starts on line 2.
    static DrawCall layer(float z, const std::string& body,
                          const std::string& inVertexShader = "") {
        return frameWith(
                   shaderPair(
                       "in vec3 position; void main() { gl_Position = vec4(position.xy, " +
                           std::to_string(z) + ", 1);\n" + inVertexShader + "}",
                       "out vec4 color; void main() { int n = 0; color = vec4(0, 1, 0, 1);\n" +
                           body + "}"))
            .draws[0];
    }

    // Large, so that a renderer that tried every pixel would never finish.
    static void expectStopped(const std::vector<DrawCall>& draws, const std::string& place) {
        for (const std::string& name : rendererNames()) {
            if (name != "OpenGl") {
                EXPECT_TRUE(failsWith(
                    [&] { rendererNamed(name)->render({.size = {1000, 1000}, .draws = draws}); },
                    {place, "60000 iterations"}))
                    << name;
            }
        }
    }

    void expectAllGreen(const std::vector<DrawCall>& draws, Size size) {
        EXPECT_EQ(countOf(drawOnCpu({.size = size, .draws = draws}), green), size.pixelCount());
    }
};

TEST_F(EndlessLoops, BudgetIsSixtyThousandIterationsOfAllLoopsTogether) {
    const std::string half = "for (int i = 0; i < 30000; ++i) ++n;\n";
    expectAllGreen({layer(0, half + half + "color.g = float(n == 60000);")}, {2, 2});
    expectStopped({layer(0, half + half + "for (int i = 0; i < 1; ++i) ++n;")}, "test.frag:4:");
    expectStopped({layer(0, "for (int i = 0; i < 250; ++i)\n for (int j = 0; j < 250; ++j) ++n;")},
                  "test.frag:2:");
}

// Neighbouring lanes spend their iterations in different loops, so their vector runs 80,000.
TEST_F(EndlessLoops, EachLaneHasABudgetOfItsOwn) {
    expectAllGreen({layer(0,
                          "int odd = int(gl_FragCoord.x) % 2;"
                          "for (int i = 0; i < 40000 * odd; ++i) ++n;"
                          "for (int i = 0; i < 40000 * (1 - odd); ++i) ++n;"
                          "color.g = float(n == 40000);")},
                   {4, 2});
}

TEST_F(EndlessLoops, TheLoopThatSpentTheBudgetIsNamed) {
    expectStopped({layer(0, "while (true) {\n for (int i = 0; i < 9; ++i) ++n; }")},
                  "test.frag:2:");
    expectStopped({layer(0, "for (int i = 0; i < 9; ++i) {\n while (n >= 0) n |= 1; }")},
                  "test.frag:3:");
    expectStopped({layer(0, "for (;;) { if (n == 1) return; }")}, "test.frag:2:");
    expectStopped({layer(0, "", "while (position.x > 0.0) {}")}, "test.vert:2:");
}

TEST_F(EndlessLoops, AreFoundInOnePixelAndInEveryKindOfDraw) {
    const std::string loop = "while (gl_FragCoord.xy == vec2(998.5, 3.5)) ++n;";
    for (const char* kind :
         {"", "color.r = dFdx(gl_FragCoord.x);", "if (n == 0) discard;", "gl_FragDepth = 0.1;"}) {
        SCOPED_TRACE(kind);
        EXPECT_TRUE(failsWith(
            [&] { FastRenderer().render({.size = {1000, 8}, .draws = {layer(0, loop + kind)}}); },
            {"test.frag:2:"}));
        expectStopped({layer(0, std::string("while (n >= 0) n |= 1;") + kind)}, "test.frag:2:");
    }
}

TEST_F(EndlessLoops, AreNoErrorWhereTheyAreHidden) {
    const std::string endless = "while (n >= 0) n |= 1;";
    expectAllGreen({layer(0.5, endless), layer(0, "")}, {300, 300});
    expectAllGreen({layer(0.5, endless + "if (n == 2) discard;"), layer(0, "")}, {100, 100});
    expectAllGreen({layer(0.5, endless), layer(0, "if (gl_FragCoord.x < 0.0) discard;")}, {4, 4});
    expectAllGreen({layer(0, ""), layer(0, endless)}, {300, 300});
}

TEST_F(EndlessLoops, AreNoErrorInAHelperLaneOrBeyondTheImage) {
    expectAllGreen({layer(0, "while (gl_FragCoord.x > 5.0) ++n; color.r = 0.0 * dFdx(float(n));")},
                   {5, 3});
    expectAllGreen({layer(0, "while (gl_FragCoord.x > 5.0) ++n;")}, {5, 3});
}

}  // namespace
}  // namespace raster::test
