// The language, with lanes that take different ways through it.
#include "tests/support/glsl.h"

namespace raster::test {
namespace {

using Language = GlslTest;

TEST_F(Language, LanesLeaveLoopsAtDifferentTimes) {
    expectOk("int sum = 0; for (int i = 0; i < x; ++i) sum += i; ok = sum == x * (x - 1) / 2;");
    expectOk("int i = 0; while (true) { if (i == y) break; ++i; } ok = i == y;");
    expectOk(
        "int odd = 0, i = 0; do { if (i % 2 == 0) continue; ++odd; } while (i++ < x); ok = odd == "
        "(x + 1) / 2;");
    expectOk("ok = firstProductOver(x * y) == (x * y < 7 ? x * y + 1 : -1);",
             "int firstProductOver(int n) { for (int i = 0; i < 2; ++i) for (int j = 0; j < 8; "
             "++j) if (i * j > n) return j; return -1; }");
}

TEST_F(Language, LoopsThatOnlySeemToCountToAConstant) {
    expectOk(
        "int passes = 0; for (int i = 0; i < 8; ++i) { if (i == x) i = 7; ++passes; } ok = passes "
        "== x + 1;");
    expectOk(
        "int passes = 0; for (limit = 0; limit < 8; ++limit) { skip(x); ++passes; } ok = passes == "
        "(x + 8) / (x + 1);",
        "int limit; void skip(int n) { limit += n; }");
    expectOk(
        "int i = 0, sum = 0; float f; for (f = 0.0; i++ < 4; f += 0.5) { if (i == x) continue; sum "
        "+= i; } ok = i == 5 && f == 2.0 && sum == (x <= 4 ? 10 - x : 10);");
    expectOk("int n = x; for (int i = 3; i < 3; ++i) n = 0; ok = n == x;");
}

TEST_F(Language, SwitchFallsThroughInTheOrderOfItsText) {
    expectOk(
        "int n = 0; switch (x) { case 5: n += 1; default: n += 10; case 1: case 2: n += 100; "
        "break; case 0: n = 7; }"
        "ok = n == (x == 5 ? 111 : x == 1 || x == 2 ? 100 : x == 0 ? 7 : 110);");
}

TEST_F(Language, OnlyTheChosenSideOfAConditionHasEffects) {
    expectOk(
        "ok = (x > 3 && counted()) == (x > 3) && calls == int(x > 3); int n = y > 3 ? calls++ : "
        "-1; ok = ok && calls == int(x > 3) + int(y > 3);",
        "int calls = 0; bool counted() { ++calls; return true; }");
}

TEST_F(Language, ParametersAreCopiedInAndOut) {
    expectOk(
        "int a = x, b = 0, c = y; ivec3 v = ivec3(0); change(a, b, c); change(1, v[x % 3], v.y); "
        "ok = a == x && b == x + 1 && c == 2 * y && v[x % 3] <= 2;",
        "void change(in int a, out int b, inout int c) { b = ++a; if (c == 0) return; c *= 2; }");
}

TEST_F(Language, ArraysStructsAndMatricesTakeAnyIndex) {
    expectOk(
        "Item items[3]; for (int i = 0; i < 3; ++i) items[i] = Item(mat2(i), int[](i, -i)); "
        "items[x % 3].m[y % 2][x % 2] = 9.0;"
        "Item copy = items[x % 3]; ok = copy.m[y % 2][x % 2] == 9.0 && copy.n[1] == -(x % 3) && "
        "copy != items[(x + 1) % 3] && items.length() == 3;",
        "struct Item { mat2 m; int n[2]; };");
    expectOk(
        "int squares[100]; for (int i = 0; i < 100; ++i) squares[i] = i * i; if (x > 3) squares[x "
        "* y] = -1; ok = squares[x * y] == (x > 3 ? -1 : x * x * y * y);");
}

TEST_F(Language, UniformsOfEveryKindAreSetByPath) {
    GlslShader shader = fullScreen(R"(#version 330 core
        struct Lamp { vec3 position; bool isOn; float strengths[2]; };
        uniform Lamp lamps[2];
        uniform uint big;
        uniform bvec2 flags;
        uniform mat3x2 wide;
        uniform float kept = 0.25, replaced = 0.5;
        layout(std140) uniform Loose { float padded[3]; layout(row_major) mat2x3 byRows; };
        uniform Named { ivec2 pair; Lamp lamp; } named;
        uniform Several { float value; } several[2];
        out vec4 color;
        void main() {
            int one = int(gl_FragCoord.x > 0.0);
            bool ok = lamps[one].position == vec3(1, 2, 3) && lamps[one].isOn && !lamps[0].isOn && lamps[1].strengths[one] == 7.0 &&
                      big == 4000000001u && flags == bvec2(false, true) && wide[2] == vec2(5, 6) && kept == 0.25 && replaced == 2.0 &&
                      padded[one + 1] == 9.0 && byRows[1] == vec3(4, 5, 6) && named.pair == ivec2(-3, 4) && named.lamp.strengths[0] == 8.0 &&
                      several[0].value == 0.0 && several[1].value == 6.0;
            color = vec4(!ok, ok, 0, 1);
        })");
    const Frame before = frameWith(shader);
    shader.set("lamps[1].position", glm::vec3(1, 2, 3));
    shader.set("lamps[1].isOn", 1);
    shader.set("lamps[1].strengths[1]", 7);
    shader.set("big", 4000000001);
    shader.set("flags", {0, 1});
    shader.set("wide", {1, 2, 3, 4, 5, 6});
    shader.set("replaced", 2);
    shader.set("padded[1]", {8, 9});
    shader.set("byRows", {1, 2, 3, 4, 5, 6});
    shader.set("named.pair", {-3, 4});
    shader.set("Named.lamp.strengths", 8);
    shader.set("several[1].value", 6);
    const Frame after = frameWith(shader);
    EXPECT_EQ(centreOf(drawEverywhere(after)), green);
    EXPECT_EQ(centreOf(drawEverywhere(before)), red);
    // Renderers keep compiled code by this address.
    EXPECT_EQ(before.draws[0].shader.program, after.draws[0].shader.program);
}

TEST_F(Language, ConstantsMayUseAnyBuiltInFunction) {
    expectOk(
        "const float one = cosh(0.0); ok = halved * vec2(x, y) == vec2(x, y) / 2.0 && one == 1.0;",
        "const mat2 halved =\n inverse(mat2(2));");
}

using LoopMemos = GlslTest;

// The JIT remembers what depends only on the counter, for as many iterations as it has room for.
TEST_F(LoopMemos, ChangeNoResultHoweverLongEachLaneStaysInTheLoop) {
    GlslShader shader = fullScreen(R"(#version 330 core
        uniform float start;
        out vec4 color;
        void main() {
            float sum = 0.0, phase = start;
            for (int i = 0; i < int(gl_FragCoord.x) * 3 + int(gl_FragCoord.y); ++i) {
                phase += 0.37;
                for (int j = 0; j < 3; ++j) {
                    sum += cos(float(j) + start) * gl_FragCoord.y;
                }
                sum += sin(phase) * gl_FragCoord.x + (cos(phase) > 0.0 ? 1.0 : gl_FragCoord.y);
            }
            color = fract(sum * vec4(1, 0.1, 0.01, 0.001));
        })");
    shader.set("start", 0.5);
    EXPECT_TRUE(FastRenderers().matchTheReference(frameWith(shader, {70, 20})));
}

TEST_F(Language, ALongChainOfElseIfsTakesTheFirstLinkThatHolds) {
    std::string chain = "int n = 8 * y + x, found = -1;";
    for (int link = 0; link < 60; ++link) {
        chain += "if (n <= " + std::to_string(link) + ") found = " + std::to_string(3 * link) +
                 "; else ";
    }
    expectOk(chain + "found = 7; ok = found == (n < 60 ? 3 * n : 7);");
}

}  // namespace
}  // namespace raster::test
