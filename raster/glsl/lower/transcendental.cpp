// Each function reduces its argument to a short range, in which a polynomial fits it to about the
// precision of a float. The polynomials are near-minimax fits.
#include "raster/glsl/lower/transcendental.h"

#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

#include "raster/glsl/ir/operators.h"

namespace raster::glsl {
namespace {

constexpr double halfPi = std::numbers::pi / 2;
constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float leastNormal = std::numeric_limits<float>::min();

// Adding this to a float rounds it to a whole number, and leaves that number in the low bits of the
// sum.
constexpr float rounder = 0x1.8p23f;

// Evaluates c0 + c1 × x + c2 × x² + … by Horner's rule. The constant term comes first in the list.
Value polynomial(Value x, std::initializer_list<double> coefficients) {
    Value sum = Operand(*std::rbegin(coefficients)).like(x);
    for (auto next = std::rbegin(coefficients) + 1; next != std::rend(coefficients); ++next) {
        sum = fma(sum, x, *next);
    }
    return sum;
}

// Unlike GLSL's clamp, this lets NaN through.
Value within(Value x, double least, double greatest) {
    return max(least, min(greatest, x));
}

// This is the sine of an angle from -π/2 to π/2. The coefficients' last bits are chosen so that it
// reaches 1 at the end of that range, and never exceeds it.
Value sineOfSmall(Value x) {
    const Value square = x * x;
    return fma(x * square,
               polynomial(square, {-0.166666538, 0.00833300222, -0.000198061578, 2.59827084e-06}),
               x);
}

// An angle is split into x + n × π, with |x| ≤ π/2. Its sine and its cosine are then those of x,
// but negated if n is odd. A shader that takes both shares this work between them.
struct ReducedAngle {
    Value x, signBit;

    explicit ReducedAngle(Value radians) {
        const Value rounded = fma(radians, 1 / std::numbers::pi, rounder);
        const Value halfTurns = rounded - rounder;
        // π is subtracted in two parts (Cody-Waite reduction), because a single float is too
        // imprecise for large multiples of it. Even so, a huge angle can leave a large remainder.
        constexpr auto coarse = std::numbers::pi_v<float>;
        x = within(fma(halfTurns, coarse - std::numbers::pi, fma(halfTurns, -coarse, radians)), -2,
                   2);
        signBit = reinterpret(rounded, Type::Int) << 31;
    }

    Value withSign(Value value) const {
        return reinterpret(reinterpret(value, Type::Int) ^ signBit, Type::Float);
    }
};

// A float is 2ᵉ × m, so log2(x) = e + log2(m). Here e is chosen so that m lies between √½ and √2.
Value log2OfNormal(Value x) {
    const Value bits = reinterpret(x, Type::Int);
    const Value exponent = (bits - std::bit_cast<int>(std::numbers::sqrt2_v<float> / 2)) >> 23;
    const Value t = reinterpret(bits - (exponent << 23), Type::Float) - 1;
    return fma(t,
               polynomial(t, {std::numbers::log2e, -0.721347468, 0.480910753, -0.360693268,
                              0.287903261, -0.239169881, 0.216078226, -0.20586188, 0.123109685}),
               signedToFloat(exponent));
}

// Near 1 the arc cosine is shaped like sqrt(1 - x), and a polynomial fits what is left.
Value acosOfPositive(Value x) {
    return sqrt(1 - x) *
           polynomial(x, {halfPi, -0.214600477, 0.0890066932, -0.0503532102, 0.0314463404,
                          -0.0179696869, 0.00736287304, -0.00147552227});
}

Value wholePower(Value base, int exponent) {
    if (exponent == 1) {
        return base;
    }
    const Value root = wholePower(base, exponent / 2);
    return exponent % 2 == 0 ? root * root : root * root * base;
}

}  // namespace

Value sin(Value radians) {
    const ReducedAngle angle(radians);
    return angle.withSign(sineOfSmall(angle.x));
}

Value cos(Value radians) {
    const ReducedAngle angle(radians);
    return angle.withSign(polynomial(
        angle.x * angle.x, {1, -0.499999291, 0.0416638952, -0.00138551621, 2.31760294e-5}));
}

// A tangent divides by a small cosine, whose relative error must be small too. So the cosine is
// found as the sine of π/2 - |x|.
Value tan(Value radians) {
    const Value x = ReducedAngle(radians).x;
    constexpr auto coarse = static_cast<float>(halfPi);
    return sineOfSmall(x) / sineOfSmall(coarse - abs(x) + (halfPi - coarse));
}

Value acos(Value x) {
    const Value angle = acosOfPositive(abs(x));
    return select(x < 0, std::numbers::pi - angle, angle);
}

Value asin(Value x) {
    const Value angle = halfPi - acosOfPositive(abs(x));
    return select(x < 0, -angle, angle);
}

// The angle is found in the first octant, from 0 to π/4, and then mirrored into the right one.
Value atan(Value y, Value x) {
    const Value isSteep = abs(y) > abs(x);
    const Value longer = select(isSteep, abs(y), abs(x));
    const Value slope = select(isSteep, abs(x), abs(y)) / select(equal(longer, 0), 1, longer);
    const Value inEighth =
        slope *
        polynomial(slope * slope, {0.999999982, -0.333330367, 0.19991872, -0.141977978, 0.106183706,
                                   -0.0745685483, 0.0421376236, -0.0157312491, 0.0027662835});
    const Value inQuarter = select(isSteep, halfPi - inEighth, inEighth);
    const Value inHalf = select(x < 0, std::numbers::pi - inQuarter, inQuarter);
    return select(y < 0, -inHalf, inHalf);
}

// 2ˣ = 2ⁿ × 2ᶠ, where n = round(x) and f = x - n. A polynomial gives 2ᶠ, and n is written straight
// into a float's exponent field. The code writes n - 1 and doubles the polynomial, so that both
// ends come out right: 0 for x ≤ -126, and infinity for x ≥ 128.
Value exp2(Value x) {
    const Value clamped = within(x, -126, 128);
    const Value rounded = clamped + (rounder + 126);
    const Value fraction = clamped - (rounded - (rounder + 126));
    return polynomial(fraction,
                      {2, 1.38629396, 0.48044484, 0.111014675, 0.019343036, 0.00265294845}) *
           reinterpret(reinterpret(rounded, Type::Int) << 23, Type::Float);
}

Value log2(Value x) {
    const Value ofPositive =
        select(x < leastNormal, -infinity, select(x < infinity, log2OfNormal(x), x));
    return select(x >= 0, ofPositive, std::nan(""));
}

// pow(base, exponent) = exp2(exponent × log2(base)). A small whole constant exponent uses repeated
// squaring instead.
Value pow(Value base, Value exponent) {
    const auto known = std::bit_cast<float>(exponent.constantBits().value_or(0));
    if (known >= 1 && known <= 256 && known == std::floor(known)) {
        return wholePower(base, static_cast<int>(known));
    }
    // The usual base is max(cosine, 0.0), which is neither negative nor NaN, and needs no test for
    // that.
    const bool isClamped = base.instruction().op == Op::Max && base.operand(1).constantBits() == 0U;
    return select(base >= leastNormal, exp2(exponent * log2OfNormal(base)),
                  isClamped ? base.builder->number(0) : select(base >= 0, 0, std::nan("")));
}

}  // namespace raster::glsl
