// The formula for each of GLSL's built-in functions.

#include "raster/glsl/lower/builtins.h"

#include <numbers>

#include "raster/glsl/ir/operators.h"
#include "raster/glsl/lower/expressions.h"
#include "raster/glsl/lower/matrices.h"
#include "raster/glsl/lower/packing.h"
#include "raster/glsl/lower/transcendental.h"

namespace raster::glsl {
namespace {

Value exp(Value x) {
    return exp2(x * std::numbers::log2e);
}
Value log(Value x) {
    return log2(x) * std::numbers::ln2;
}
Value ceil(Value x) {
    return -floor(-x);
}
Value withSignOf(Value sign, Value magnitude) {
    return select(sign < 0, -magnitude, magnitude);
}

// sinh(x) = (eˣ - e⁻ˣ) / 2. Near zero the two exponentials cancel and lose precision, so the Taylor
// series x + x³/6 + x⁵/120 is used there.
Value sinh(Value x) {
    return select(abs(x) < 0.125, fma(x * x * x, fma(x * x, 1.0 / 120, 1.0 / 6), x),
                  (exp(x) - exp(-x)) * 0.5);
}

Value cosh(Value x) {
    return (exp(x) + exp(-x)) * 0.5;
}

// tanh(x) = sinh(x) / cosh(x). Beyond ±10 that rounds to ±1, so x is clamped to keep the
// exponentials from overflowing.
Value tanh(Value x) {
    const Value tame = max(-10, min(10, x));
    return sinh(tame) / cosh(tame);
}

// GLSL's min() and max(). If an argument is NaN, the specification's formulas give the first
// argument, while GPUs give the one that is not NaN. These give the second if it is a constant, as
// in max(cosine, 0.0), and otherwise the first.
Value lesser(Value a, Value b) {
    return b.constantBits() ? min(a, b) : min(b, a);
}
Value greater(Value a, Value b) {
    return b.constantBits() ? max(a, b) : max(b, a);
}
Value unsignedMin(Value a, Value b) {
    return select(unsignedLess(a, b), a, b);
}
Value unsignedMax(Value a, Value b) {
    return select(unsignedLess(a, b), b, a);
}

Value sign(Value x) {
    return select(x > 0, Operand(1).like(x), select(x < 0, Operand(-1).like(x), 0));
}

// smoothstep = t² × (3 - 2t), where t = clamp((x - from) / (to - from), 0, 1)
Value smoothstep(Value from, Value to, Value x) {
    const Value t = min(max((x - from) / (to - from), 0), 1);
    return t * t * fma(t, -2, 3);
}

std::optional<Value> scalarFunction(GLSLstd450 function, Value a, Value b, Value c) {
    switch (function) {
            // clang-format off
        case GLSLstd450Radians:     return a * (std::numbers::pi / 180);
        case GLSLstd450Degrees:     return a * (180 / std::numbers::pi);
        case GLSLstd450Sin:         return sin(a);
        case GLSLstd450Cos:         return cos(a);
        case GLSLstd450Tan:         return tan(a);
        case GLSLstd450Asin:        return asin(a);
        case GLSLstd450Acos:        return acos(a);
        case GLSLstd450Atan:        return atan(a, a.builder->number(1));
        case GLSLstd450Atan2:       return atan(a, b);
        case GLSLstd450Sinh:        return sinh(a);
        case GLSLstd450Cosh:        return cosh(a);
        case GLSLstd450Tanh:        return tanh(a);
        case GLSLstd450Asinh:       return withSignOf(a, log(abs(a) + sqrt(fma(a, a, 1))));
        case GLSLstd450Acosh:       return log(a + sqrt(fma(a, a, -1)));
        case GLSLstd450Atanh:       return log((1 + a) / (1 - a)) * 0.5;

        case GLSLstd450Pow:         return pow(a, b);
        case GLSLstd450Exp:         return exp(a);
        case GLSLstd450Log:         return log(a);
        case GLSLstd450Exp2:        return exp2(a);
        case GLSLstd450Log2:        return log2(a);
        case GLSLstd450Sqrt:        return sqrt(a);
        case GLSLstd450InverseSqrt: return 1 / sqrt(a);

        case GLSLstd450FAbs:   case GLSLstd450SAbs:      return abs(a);
        case GLSLstd450FSign:  case GLSLstd450SSign:     return sign(a);
        case GLSLstd450Round:  case GLSLstd450RoundEven: return roundToEven(a);
        case GLSLstd450FMin:   case GLSLstd450SMin:      return lesser(a, b);
        case GLSLstd450FMax:   case GLSLstd450SMax:      return greater(a, b);
        case GLSLstd450FClamp: case GLSLstd450SClamp:    return min(max(a, b), c);
        case GLSLstd450UMin:        return unsignedMin(a, b);
        case GLSLstd450UMax:        return unsignedMax(a, b);
        case GLSLstd450UClamp:      return unsignedMin(unsignedMax(a, b), c);
        case GLSLstd450Floor:       return floor(a);
        case GLSLstd450Ceil:        return ceil(a);
        case GLSLstd450Trunc:       return select(a < 0, ceil(a), floor(a));
        case GLSLstd450Fract:       return a - floor(a);
        case GLSLstd450FMix:        return fma(b, c, a * (1 - c));
        case GLSLstd450Step:        return select(b < a, 0, 1);
        case GLSLstd450SmoothStep:  return smoothstep(a, b, c);
        default:                    return std::nullopt;
            // clang-format on
    }
}

Value length(const Values& vector) {
    return vector.size() == 1 ? abs(vector[0]) : sqrt(dot(vector, vector));
}

// a + factor × b
Values plusScaled(Values a, Value factor, const Values& b) {
    for (std::size_t i = 0; i < a.size(); ++i) {
        a[i] = fma(b[i], factor, a[i]);
    }
    return a;
}

// Snell's law. The result is zero for total internal reflection, which is when k < 0:
//
//   k = 1 - ratio² × (1 - cosine²)
//   result = ratio × incident - (ratio × cosine + sqrt(k)) × normal
Values refract(const Values& incident, const Values& normal, Value ratio) {
    const Value cosine = dot(normal, incident);
    const Value k = 1 - ratio * ratio * (1 - cosine * cosine);
    Values bent = plusScaled(scaled(incident, ratio), -fma(ratio, cosine, sqrt(k)), normal);
    for (Value& component : bent) {
        component = select(k < 0, 0, component);
    }
    return bent;
}

}  // namespace

std::optional<Values> builtIn(GLSLstd450 function, const std::vector<Values>& arguments) {
    const Values& a = arguments[0];
    const Values& b = arguments[arguments.size() > 1 ? 1 : 0];
    switch (function) {
        case GLSLstd450Length:
            return Values{length(a)};
        case GLSLstd450Distance:
            return Values{length(plusScaled(a, a[0].builder->number(-1), b))};
        case GLSLstd450Normalize:
            return scaled(a, 1 / length(a));
        case GLSLstd450Cross:
            return Values{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                          a[0] * b[1] - a[1] * b[0]};
        case GLSLstd450FaceForward:
            return scaled(a, select(dot(arguments[2], b) < 0, 1, -1));
        case GLSLstd450Reflect:
            return plusScaled(a, dot(b, a) * -2, b);
        case GLSLstd450Refract:
            return refract(a, b, arguments[2][0]);
        case GLSLstd450Determinant:
            return Values{determinant(a)};
        case GLSLstd450MatrixInverse:
            return inverse(a);
        case GLSLstd450PackSnorm2x16:
        case GLSLstd450PackUnorm2x16:
        case GLSLstd450PackHalf2x16:
            return Values{packed(function, a[0]) | packed(function, a[1]) << 16};
        case GLSLstd450UnpackSnorm2x16:
        case GLSLstd450UnpackUnorm2x16:
        case GLSLstd450UnpackHalf2x16:
            return Values{unpacked(function, a[0] & 0xffff),
                          unpacked(function, unsignedShiftRight(a[0], 16))};
        default:
            return componentwise(arguments, [&](Value x, Value y, Value z) {
                return scalarFunction(function, x, y, z);
            });
    }
}

}  // namespace raster::glsl
