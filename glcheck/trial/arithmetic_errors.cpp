#include "glcheck/trial/arithmetic_errors.h"

#include <algorithm>
#include <limits>
#include <numbers>

#include "raster/glsl/ir/operators.h"
#include "raster/glsl/lower/transcendental.h"

namespace glcheck {
namespace {

using namespace raster::glsl;

constexpr double floatUlp = 0x1p-23;  // the largest that one ULP can be, relative to the value
constexpr double largestFloat = std::numeric_limits<float>::max();

// Estimates |log2(value)|. A float's bits, read as an integer, give its logarithm to within 0.09.
Value sizeOfLog2(Value value) {
    const OutsideSource outside(value);
    return abs(signedToFloat(reinterpret(abs(value), Type::Int) - 0x3f800000)) * 0x1p-23;
}

Value finiteSizeOf(Value value) {
    return min(abs(value), largestFloat);
}

// A driver's real errors may lie far within their limits, so a gentle trial scales them by 1/4,
// 1/16, 1/64 or 1/256.
Value gentleShareOf(Noise& noise) {
    const Value halvings =
        select(noise.has(Trial::Gentle), noise.nextChoice(Trial::Gentle) * 2 + 2, 0);
    return reinterpret((127 - halvings) << 23, Type::Float);
}

bool areAllConstants(const std::vector<Values>& operands) {
    return std::ranges::all_of(operands, [](const Values& operand) {
        return std::ranges::all_of(operand,
                                   [](Value each) { return each.constantBits().has_value(); });
    });
}

}  // namespace

ArithmeticErrors::ArithmeticErrors(Noise& noise, const Profile::Arithmetic& limits)
    : noise_(noise),
      limits_(limits),
      rounding_(noise.amplitude(Trial::Arithmetic, 2 * floatUlp)),
      dividing_(noise.amplitude(Trial::Arithmetic, 4 * floatUlp)),
      strength_(noise.amplitude(Trial::Arithmetic, 1) * gentleShareOf(noise)),
      isUniform_(noise.has(Trial::Uniform)) {
    const auto wave = [&](double limit) -> Wave {
        const Value root = noise.nextNumber();
        return {root * root * 2, noise.nextNumber(), strength_ * limit};
    };
    sine_ = wave(limits.sinError);
    cosine_ = wave(limits.sinError);
    angle_ = wave(limits.atanError);
    mixesByDifference_ = noise.nextChoice(Trial::Arithmetic) > 1;
    roundsHalvesAway_ = noise.nextChoice(Trial::Arithmetic) > 1;
    // The fraction of a tiny negative number rounds to 1, which some drivers prevent.
    greatestFraction_ = select(noise.nextChoice(Trial::Arithmetic) > 1, 1 - 0x1p-24, 1);
}

// The wave is a triangle wave with flat tops, so that trials often reach the limit.
Value ArithmeticErrors::Wave::at(Value argument) const {
    const OutsideSource outside(argument);
    const Value turns = fma(argument, frequency, phase);
    return max(min(fma(abs(turns - roundToEven(turns)), 5, -1.25), 1), -1) * amplitude;
}

Values ArithmeticErrors::compute(const Computation& computation) const {
    Values result = computation.lower(computation.operands);
    const bool isFunction = computation.op == spv::OpExtInst;
    // Constants stay constants, so that the shader's loops can still be counted.
    if (result[0].type() != Type::Float || (!isFunction && areAllConstants(computation.operands))) {
        return result;
    }
    switch (computation.op) {
        case spv::OpDot:
        case spv::OpMatrixTimesVector:
        case spv::OpVectorTimesMatrix:
        case spv::OpMatrixTimesMatrix:
            return ofSumsOfProducts(computation, std::move(result));
        default:
            break;
    }
    switch (computation.function) {
        case GLSLstd450Length:
        case GLSLstd450Distance:
        case GLSLstd450Normalize:
            for (Value& each : result) {
                each = withRelativeError(each, dividing_);
            }
            return result;
        case GLSLstd450Cross:
        case GLSLstd450Reflect:
        case GLSLstd450Refract:
        case GLSLstd450Determinant:
        case GLSLstd450MatrixInverse:
            return ofVectorFunction(std::move(result));
        default:
            break;
    }
    for (std::size_t i = 0; i < result.size(); ++i) {
        const auto operand = [&](std::size_t n) {
            const Values& whole =
                computation.operands[std::min(n, computation.operands.size() - 1)];
            return whole[i % whole.size()];
        };
        result[i] = isFunction ? ofFunction(computation.function, operand(0), operand(1),
                                            operand(2), result[i])
                               : ofOperator(computation.op, operand(0), operand(1), result[i]);
    }
    return result;
}

Value ArithmeticErrors::ofOperator(spv::Op op, Value a, Value b, Value result) const {
    switch (op) {
        case spv::OpFAdd:
        case spv::OpFSub:
            return sum(a, b, result);
        case spv::OpFMul:
        case spv::OpVectorTimesScalar:
        case spv::OpMatrixTimesScalar:
            return product(a, b, result);
        case spv::OpFDiv:
            return quotient(b, result);
        case spv::OpFMod: {
            const Value times = floor(quotient(b, a / b));
            const Value multiple = product(b, times, b * times);
            return sum(a, multiple, a - multiple);
        }
        default:
            return result;
    }
}

Value ArithmeticErrors::ofFunction(GLSLstd450 function, Value a, Value b, Value c,
                                   Value result) const {
    const auto ofExp2 = [&] {
        return fma(sizeOfLog2(result), 2 * floatUlp, limits_.exp2Ulps * floatUlp);
    };
    switch (function) {
        case GLSLstd450Sin:
            return result + sineErrorAt(sine_, a);
        case GLSLstd450Cos:
            return result + sineErrorAt(cosine_, a);
        case GLSLstd450Tan:
            return (sin(a) + sineErrorAt(sine_, a)) / (cos(a) + sineErrorAt(cosine_, a));
        case GLSLstd450Asin:
        case GLSLstd450Acos:
        case GLSLstd450Atan:
        case GLSLstd450Atan2: {
            // Each function has a polynomial of its own, so it takes another part of the wave.
            const int offset = function == GLSLstd450Asin   ? 10
                               : function == GLSLstd450Acos ? 20
                                                            : 0;
            return withRelativeError(result, dividing_) + angle_.at(result + offset);
        }
        case GLSLstd450Exp:
        case GLSLstd450Exp2:
            return result * Noise::factorOf(functionErrorAt(result, ofExp2()));
        case GLSLstd450Log:
        case GLSLstd450Log2:
            return result +
                   functionErrorAt(a, fma(finiteSizeOf(result), 3 * floatUlp, limits_.log2Error));
        case GLSLstd450Pow: {
            // The error of log2(x) is multiplied by y, and exp2() makes it a relative error.
            const Value ofLog2 =
                fma(finiteSizeOf(b), limits_.log2Error, sizeOfLog2(result) * (3 * floatUlp));
            return result * Noise::factorOf(functionErrorAt(
                                result, min(fma(ofLog2, std::numbers::ln2, ofExp2()), 0.5)));
        }
        // Drivers make these from exponentials and logarithms, whose errors do not shrink near 0.
        case GLSLstd450Sinh:
        case GLSLstd450Cosh:
        case GLSLstd450Tanh:
        case GLSLstd450Asinh:
        case GLSLstd450Acosh:
        case GLSLstd450Atanh:
            return result + functionErrorAt(a, (finiteSizeOf(result) * 0.5 + 0.5) *
                                                   fma(ofExp2(), 2, limits_.log2Error));
        case GLSLstd450Sqrt:
        case GLSLstd450InverseSqrt:
            return withRelativeError(result, dividing_);
        case GLSLstd450FMix:
            return sum(c, c, select(mixesByDifference_, fma(b - a, c, a), result));
        case GLSLstd450Round:
            return select(roundsHalvesAway_, select(a < 0, -floor(0.5 - a), floor(a + 0.5)),
                          result);
        case GLSLstd450Fract:
            return min(greatestFraction_, result);
        case GLSLstd450SmoothStep:
        case GLSLstd450Radians:
        case GLSLstd450Degrees:
            return sum(result, result, result);
        default:
            return result;
    }
}

// Terms can cancel, so the error follows the size of the terms and not that of the result.
Values ArithmeticErrors::ofSumsOfProducts(const Computation& computation, Values result) const {
    Values sizes;
    Value amplitude;
    {
        const OutsideSource outside(result[0]);
        std::vector<Values> operands = computation.operands;
        for (Values& operand : operands) {
            std::ranges::transform(operand, operand.begin(), [](Value each) { return abs(each); });
        }
        sizes = computation.lower(operands);
        // Where no operand has any of its last 12 bits set, as in small whole numbers, products are
        // exact.
        Value bits = result[0].builder->integer(0);
        for (const Values& operand : computation.operands) {
            for (const Value each : operand) {
                bits = bits | reinterpret(each, Type::Int);
            }
        }
        amplitude = select(equal(bits & 0xfff, 0), 0, rounding_);
        std::ranges::transform(sizes, sizes.begin(),
                               [](Value each) { return min(each, largestFloat); });
    }
    for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] = fma(sizes[i], noise_.of(sizes[i], amplitude), result[i]);
    }
    return result;
}

// The size of the terms is not known here, so the result's largest component stands in for it.
Values ArithmeticErrors::ofVectorFunction(Values result) const {
    Value size = finiteSizeOf(result[0]);
    for (const Value each : result) {
        size = max(size, finiteSizeOf(each));
    }
    for (Value& each : result) {
        each = fma(size, noise_.of(each, rounding_), each);
    }
    return result;
}

// fma(a, b, -result) gives the product's rounding error. If that is 0 the product was exact, and it
// gets no error.
Value ArithmeticErrors::product(Value a, Value b, Value result) const {
    if (result.isSameAs(a) || result.isSameAs(b)) {
        return result;
    }
    const auto factor = [&] {
        const OutsideSource outside(result);
        return select(equal(fma(a, b, -result), 0), 1,
                      Noise::factorOf(noise_.of(result, rounding_)));
    };
    return result * factor();
}

// A driver may multiply by the reciprocal, which is exact only for a power of two.
Value ArithmeticErrors::quotient(Value divisor, Value result) const {
    const auto amplitude = [&] {
        const OutsideSource outside(result);
        return select(equal(reinterpret(divisor, Type::Int) << 9, 0), 0, dividing_);
    };
    return withRelativeError(result, amplitude());
}

// Numbers whose last six bits are all 0, such as small whole numbers, are taken to be exact.
Value ArithmeticErrors::sum(Value a, Value b, Value result) const {
    const auto factor = [&] {
        const OutsideSource outside(result);
        const Value bits =
            reinterpret(a, Type::Int) | reinterpret(b, Type::Int) | reinterpret(result, Type::Int);
        return select(equal(bits & 63, 0), 1, Noise::factorOf(noise_.of(result, rounding_)));
    };
    return result * factor();
}

Value ArithmeticErrors::rounded(Value value) const {
    return withRelativeError(value, rounding_);
}

Value ArithmeticErrors::withRelativeError(Value result, Value limit) const {
    return result * Noise::factorOf(noise_.of(result, limit));
}

// An approximation may err in the same direction everywhere, which a uniform trial imitates.
Value ArithmeticErrors::functionErrorAt(Value argument, Value limit) const {
    const OutsideSource outside(argument);
    return select(isUniform_, strength_, noise_.of(argument, strength_)) * limit;
}

// Besides the smooth error, rounding adds a noisy one that grows with the size of the angle.
Value ArithmeticErrors::sineErrorAt(const Wave& wave, Value radians) const {
    const OutsideSource outside(radians);
    const Value rough = min(fma(abs(radians), limits_.sinErrorPerRadian, floatUlp), 2);
    return wave.at(radians) + noise_.of(radians, strength_ * rough);
}

}  // namespace glcheck
