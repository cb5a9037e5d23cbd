#include "tests/support/random_glsl.h"

#include <utility>

#include "tests/support/random.h"

namespace raster::test {
namespace {

// In a pattern, I stands for an int, F for a float, B for a bool, L for what an int is stored in,
// and N for a small number. The last of each list holds none of those.
using Patterns = std::vector<std::string>;

const Patterns exactInts{"(I + I)",
                         "(I - I)",
                         "(I * I)",
                         "(I ^ I)",
                         "(I & I)",
                         "(I | N)",
                         "(I >> N)",
                         "(I << (I & 7))",
                         "((I & 1023) / (1 + (I & 7)))",
                         "((I & 1023) % (1 + N))",
                         "int(uint(I) / uint(1 + (I & 255)))",
                         "min(I, I)",
                         "(B ? I : I)",
                         "table[I & 3]",
                         "weights[I & 3]",
                         "L",
                         "L",
                         "L",
                         "N",
                         "y",
                         "x"};
const Patterns wildInts{"(I / I)",
                        "(I % I)",
                        "int(uint(I) % uint(I))",
                        "(I << I)",
                        "(I >> I)",
                        "int(F)",
                        "int(uint(F))",
                        "floatBitsToInt(F)",
                        "floatBitsToInt(F)",
                        "large[I + x]",
                        "small[I + x]",
                        "table[I + y]",
                        "weights[I - x]",
                        "abs(I)",
                        "a"};
const Patterns floats{"(F + F)",
                      "(F - F)",
                      "(F * F)",
                      "(F / F)",
                      "-(F)",
                      "min(F, F)",
                      "max(F, F)",
                      "mix(F, F, F)",
                      "mod(F, F)",
                      "sin(F)",
                      "tan(F)",
                      "asin(F)",
                      "atan(F, F)",
                      "tanh(F)",
                      "exp(F)",
                      "log2(F)",
                      "pow(F, F)",
                      "sqrt(F)",
                      "inversesqrt(F)",
                      "fract(F)",
                      "round(F)",
                      "trunc(F)",
                      "sign(F)",
                      "smoothstep(F, F, F)",
                      "normalize(vec2(F, F)).y",
                      "float(I)",
                      "float(uint(I))",
                      "intBitsToFloat(I)",
                      "inverse(mat2(F, 1, F, 2))[1][0]",
                      "dFdx(F)",
                      "dFdy(F)",
                      "fwidth(F)",
                      "texture(image, vec2(F, F)).g",
                      "textureLodOffset(image, vec2(F, F), F, ivec2(1, -2)).r",
                      "texelFetch(image, ivec2(I, I), I).b",
                      "f",
                      "f",
                      "0.N",
                      "(gl_FragCoord.x * 0.37)"};
const Patterns exactBools{"(I < I)",
                          "((I & 1) == 0)",
                          "((I & 3) != 0)",
                          "(uint(I) >= uint(I))",
                          "(B && B)",
                          "(B || B)",
                          "!B",
                          "any(lessThan(v, ivec4(I)))",
                          "(weights[0] > N)",
                          "(x > y)"};
const Patterns wildBools{"(F < F)", "(F >= F)", "(F != F)", "isnan(F)", "isinf(F)", "(f > 0.5)"};
const Patterns places{"small[I & 3]",
                      "large[I & 63]",
                      "v[I & 3]",
                      "pair.items[I & 1].y",
                      "pair.count",
                      "v.z",
                      "global",
                      "b",
                      "a"};

class ShaderWriter {
public:
    ShaderWriter(unsigned seed, Numbers numbers)
        : random_(seed), isWild_(numbers == Numbers::Wild) {}

    std::string shader() {
        std::string text = R"(#version 330 core
            uniform sampler2D image;
            uniform int weights[4] = int[](3, 9, -4, 1);
            const int table[4] = int[](7, -2, 40, 5);
            struct Pair { int count; ivec2 items[2]; };
            int x, y, global, large[64];
            out vec4 color;
        )";
        for (; functions_ < 3; ++functions_) {
            text +=
                "int call" + std::to_string(functions_) + R"((inout int a, int b) {
                ivec4 v = ivec4(a, b, x, y);
                int small[4] = int[](b, 1, a, y);
                Pair pair = Pair(b, ivec2[](v.xy, v.zw));
                float f = float(a & 15) * 0.3;
            )" + statements(functions_ == 2 ? 3 : 2) +
                "return a + 3 * b + v.x + v.z + small[y & 3] + pair.count + pair.items[x & 1].y" +
                (isWild_ ? " + floatBitsToInt(f); }\n" : "; }\n");
        }
        return text + R"(void main() {
                x = int(gl_FragCoord.x), y = int(gl_FragCoord.y), global = 1;
                for (int i = 0; i < 64; ++i) large[i] = i * x;
                int a = x * 5 + y, result = call2(a, y - x);
                result += a + global + large[x & 63];
                color = vec4(ivec4(result, result >> 8, result >> 16, result >> 24) & 255) / 255.0;
            })";
    }

private:
    std::string pick(const Patterns& patterns, int depth) {
        const std::string& pattern =
            depth <= 0 ? patterns.back()
                       : patterns[random_.below(static_cast<int>(patterns.size()))];
        return expanded(pattern, depth - 1);
    }

    std::string expanded(const std::string& pattern, int depth) {
        std::string text;
        for (std::size_t i = 0; i < pattern.size(); ++i) {
            const auto isLetter = [&](std::size_t at) {
                return at < pattern.size() && std::isalpha(pattern[at]) != 0;
            };
            text += isLetter(i - 1) || isLetter(i + 1) ? pattern.substr(i, 1)
                                                       : expanded(pattern[i], depth);
        }
        return text;
    }

    std::string expanded(char mark, int depth) {
        const bool goesWild = isWild_ && random_.below(3) == 0;
        switch (mark) {
            case 'I':
                return pick(goesWild ? wildInts : exactInts, depth);
            case 'B':
                return pick(goesWild ? wildBools : exactBools, depth);
            case 'F':
                return pick(floats, depth);
            case 'L':
                return pick(places, std::max(depth, 1));
            case 'N':
                return std::to_string(random_.below(8));
            default:
                return {mark};
        }
    }

    std::string statements(int nesting) {
        std::string text;
        for (int count = 1 + random_.below(3); count > 0; --count) {
            text += statement(nesting) + '\n';
        }
        return text;
    }

    std::string loopBody(int nesting) {
        const bool outside = std::exchange(mayContinue_, true);
        const std::string body = statements(nesting - 1);
        mayContinue_ = outside;
        return body;
    }

    // The parts are made one by one, since C++ leaves the order of a sum's operands open.
    std::string statement(int nesting) {
        const std::string counter = "i" + std::to_string(nesting), limit = expanded("(I & 3)", 2);
        const std::string condition = expanded("B", 2);
        const auto inner = [&] { return statements(nesting - 1); };
        std::string text;
        switch (random_.below(nesting > 0 ? 13 : 6)) {
            case 0:
                return expanded(isWild_ ? "f = F;" : "a = I;", 3);
            case 1:
                text = mayContinue_ ? random_.oneOf({"break;", "continue;"}) : "++global;";
                return "if (" + condition + ") " + text;
            case 2:
                text = expanded(random_.below(8) == 0 ? "if (x == N && y > N) discard;"
                                                      : "if (y == N) return I;",
                                2);
                return "if (" + condition + ") { " + text + " }";
            case 3:
                text = std::to_string(random_.below(std::max(functions_, 1)));
                text = expanded("int t = I; if (B && call", 2) + text;
                return functions_ == 0 ? "b++;" : "{ " + text + "(a, t) > t) b += t; }";
            case 6:
            case 7:
                text = "if (" + condition + ") {\n" + inner();
                return text + "} else {\n" + (random_.below(2) == 0 ? inner() : "") + "}";
            case 8:
                text = random_.below(2) == 0 ? limit : "1";
                return "for (int " + counter + " = " + text + "; " + counter + " < 4; ++" +
                       counter + ") { a += " + counter + ";\n" + loopBody(nesting) + "}";
            case 9:
                return "{ int " + counter + " = 0; do {\n" + loopBody(nesting) + "} while (++" +
                       counter + " < 3 && " + condition + "); }";
            case 10:
                return "for (int " + counter + " = 0; ; ) { if (" + counter + "++ > " + limit +
                       ") break; b ^= weights[" + counter + " & 3];\n" + loopBody(nesting) + "}";
            case 11:
                text = "switch (" + limit + ") {\n";
                for (const char* label : {"case 2:", "default:", "case 0:"}) {
                    // Mesa miscompiles a `continue` within a switch.
                    const bool outside = std::exchange(mayContinue_, mayContinue_ && isWild_);
                    text += label + inner();
                    mayContinue_ = outside;
                    text += random_.oneOf({"break;", ""});
                }
                return text + "}";
            default:
                return expanded(random_.oneOf({"L += I;", "L = I;", "v.yx = v.xz + I;"}), 3);
        }
    }

    Random random_;
    bool isWild_;
    int functions_ = 0;
    bool mayContinue_ = false;
};

}  // namespace

std::string randomShader(unsigned seed, Numbers numbers) {
    return ShaderWriter(seed, numbers).shader();
}

}  // namespace raster::test
