// The built-in functions against the C library's, in doubles.
#include <bit>
#include <cmath>

#include "tests/support/glsl.h"

namespace raster::test {
namespace {

class BuiltIns : public GlslTest {
protected:
    // The greatest error of an expression in `x`, as a share of the result or of `floor` if that is
    // more. Each pixel takes one x, and holds the result's four bytes.
    double errorOf(const std::string& expression, double (*exact)(double), float from, float to,
                   double floor) {
        constexpr int count = 2048;
        GlslShader shader = fullScreen(R"(uniform float from, step; out vec4 color;
            void main() { float x = from + floor(gl_FragCoord.x) * step; uint bits = floatBitsToUint()" +
                                       expression + R"();
                color = vec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u) / 255.0; })");
        const float step = (to - from) / (count - 1);
        shader.set("from", from);
        shader.set("step", step);
        const Image image = drawOnCpu(frameWith(shader, {count, 1}));
        double worst = 0;
        for (int i = 0; i < count; ++i) {
            const double expected = exact(from + static_cast<float>(i) * step);
            const double error = std::abs(std::bit_cast<float>(image.at(i, 0)) - expected) /
                                 std::max(std::abs(expected), floor);
            worst = error <= worst ? worst : error;
            if (std::isnan(worst)) {
                break;
            }
        }
        return worst;
    }

    Rgba8 colorOf(const std::string& expression) {
        return centreOf(drawOnCpu(
            frameWith(fullScreen("out vec4 color; void main() { int zero = int(gl_FragCoord.x) >> "
                                 "8; float nothing = float(zero); color = " +
                                 expression + " ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1); }"))));
    }
};

// These bounds are those that docs/shaders.md states. A float's own spacing is 1.2e-7.
TEST_F(BuiltIns, TrigonometryIsWithinThreeTenMillionths) {
    EXPECT_LT(errorOf("sin(x)", std::sin, -10, 10, 1), 3e-7);
    EXPECT_LT(errorOf("cos(x)", std::cos, -1e5, 1e5, 1), 3e-7);
    EXPECT_LT(errorOf("tan(x)", std::tan, -1.5, 1.5, 1), 3e-7);
    EXPECT_LT(errorOf("asin(x)", std::asin, -0.9999, 0.9999, 1), 3e-7);
    EXPECT_LT(errorOf("acos(x)", std::acos, -0.9999, 0.9999, 1), 3e-7);
    EXPECT_LT(errorOf("atan(x)", std::atan, -30, 30, 1), 3e-7);
    EXPECT_LT(
        errorOf("atan(x, -0.5)", [](double x) { return std::atan2(x, -0.5); }, -3, 3, 1), 3e-7);
}

TEST_F(BuiltIns, ExponentialsAreWithinAMillionth) {
    EXPECT_LT(errorOf("exp2(x)", std::exp2, -125, 127.9, 0), 1e-6);
    EXPECT_LT(errorOf("exp(x)", std::exp, -8, 8, 0), 1e-6);
    EXPECT_LT(errorOf("log2(x)", std::log2, 0.3, 3, 1e-30), 1e-6);
    EXPECT_LT(errorOf("log(x)", std::log, 1e-30, 1e30, 0), 1e-6);
    EXPECT_LT(errorOf("pow(x, 2.25)", [](double x) { return std::pow(x, 2.25); }, 0, 4, 1), 1e-6);
    EXPECT_LT(errorOf("sinh(x)", std::sinh, -5, 5, 1), 1e-6);
    EXPECT_LT(errorOf("cosh(x)", std::cosh, -5, 5, 1), 1e-6);
    EXPECT_LT(errorOf("tanh(x)", std::tanh, -100, 100, 1), 1e-6);
    EXPECT_LT(errorOf("asinh(x)", std::asinh, -50, 50, 1), 1e-6);
    EXPECT_LT(errorOf("acosh(x)", std::acosh, 1, 50, 1), 1e-6);
    EXPECT_LT(errorOf("atanh(x)", std::atanh, -0.99, 0.99, 1), 1e-6);
}

TEST_F(BuiltIns, AreExactWhereAShaderWouldNotice) {
    for (const char* truth :
         {"sin(nothing) == 0.0 && cos(nothing) == 1.0",
          "sin(nothing + 1.5707964) == 1.0 && cos(nothing + 3.1415927) == -1.0",
          "asin(nothing) == 0.0 && acos(nothing + 1.0) == 0.0 && abs(sin(nothing + 1e30)) <= 1.0",
          "exp(nothing) == 1.0 && exp2(nothing + 5.0) == 32.0",
          "log2(nothing + 8.0) == 3.0 && log(nothing + 1.0) == 0.0",
          "pow(nothing, 0.1) == 0.0 && pow(nothing - 3.0, 2.0) == 9.0",
          "isinf(log(nothing)) && isnan(log(nothing - 1.0)) && isinf(exp(nothing + 100.0))",
          "exp(nothing - 200.0) == 0.0 && atan(nothing, nothing) == 0.0",
          "mix(0.1, 0.7, nothing + 1.0) == 0.7"}) {
        EXPECT_EQ(colorOf(truth), green) << truth;
    }
}

TEST_F(BuiltIns, WhatGlslLeavesUndefinedHasAStatedResult) {
    for (const char* truth :
         {"7 / zero == -1 && 7 % zero == 7", "7u / uint(zero) == 0xffffffffu",
          "(zero - 7) % 3 == -1", "(0x80000000 + zero) / (zero - 1) == 0x80000000",
          "1 << (zero + 33) == 2",
          "int(nothing / nothing) == 0 && int(nothing + 1e20) == 0x7fffffff",
          "uint(nothing - 5.0) == 0u && uint(nothing + 1e20) == 0xffffffffu",
          "max(nothing / nothing, 0.0) == 0.0 && max(0.0, nothing / nothing) == 0.0",
          "int[](4, 5, 6)[zero + 99] == 6 && int[](4, 5, 6)[zero - 99] == 4"}) {
        EXPECT_EQ(colorOf(truth), green) << truth;
    }
}

TEST_F(BuiltIns, AConstantFactorOfZeroRemovesEvenAnInfiniteTerm) {
    expectOk(
        "float huge = 1.0 / float(x % 2); ok = 0.0 * huge == 0.0 && dot(vec2(huge, 3), vec2(0, 1)) "
        "== 3.0;");
}

TEST_F(BuiltIns, GeometryAndMatrices) {
    expectOk(
        "vec3 v = vec3(3, 4, 0) * float(x + 1); ok = length(v) == float(5 * x + 5) && "
        "distance(normalize(v), vec3(0.6, 0.8, 0)) < 1e-6;");
    expectOk(
        "ok = cross(vec3(x, 0, 0), vec3(0, y, 0)) == vec3(0, 0, x * y) && reflect(vec2(x, -1), "
        "vec2(0, 1)) == vec2(x, 1);");
    expectOk(
        "ok = refract(normalize(vec2(x + 9, -1)), vec2(0, 1), 1.5) == vec2(0) && faceforward(1.0, "
        "float(x + 1), 1.0) == -1.0;");
    expectOk(
        "mat4 m = mat4(2, 1, 0, 0, 0, 3, x, 0, 1, 0, 4, y, 0, 0, 0, 5); mat4 one = inverse(m) * m;"
        "ok = distance(one * vec4(1, 2, 3, 4), vec4(1, 2, 3, 4)) < 1e-4 && determinant(m) == "
        "float(5 * (24 + x));");
    expectOk(
        "mat2x3 m = outerProduct(vec3(1, 2, x), vec2(3, y)); ok = transpose(m)[2] == vec2(3 * x, x "
        "* y) && vec3(1, 0, 0) * m == vec2(3, y);");
    expectOk(
        "float whole; ok = modf(-2.25 - float(x), whole) == -0.25 && whole == float(-2 - x) && "
        "roundEven(float(2 * x) + 0.5) == float(2 * x);");
}

TEST_F(BuiltIns, PackingOfGlslEs) {
    expectOk(
        "vec2 v = vec2(x, -y) / 8.0; ok = unpackHalf2x16(packHalf2x16(v)) == v && "
        "packHalf2x16(vec2(1, x - x - 2)) == 0xc0003c00u"
        "&& distance(unpackSnorm2x16(packSnorm2x16(v)), v) < 1e-4 && packUnorm2x16(vec2(x + 1, "
        "-y)) == 0xffffu"
        "&& unpackHalf2x16(uint(x)).x == float(x) / 16777216.0 && "
        "isinf(unpackHalf2x16(packHalf2x16(vec2(x + 70000))).x);");
}

}  // namespace
}  // namespace raster::test
