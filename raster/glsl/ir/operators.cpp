// Chooses the instruction for each operator by its operands' type, and guards the cases that would
// be undefined.

#include "raster/glsl/ir/operators.h"

#include <bit>
#include <cmath>
#include <limits>

namespace raster::glsl {
namespace {

constexpr float twoToThe31 = 0x1p31f;

Value unary(Op op, Value a, Type type) {
    return a.builder->emit(op, type, {a});
}

Value binary(Op forFloats, Op forInts, Operand left, Operand right, bool compares = false) {
    const auto [a, b] = Operand::pairOf(left, right);
    return a.builder->emit(a.type() == Type::Float ? forFloats : forInts,
                           compares ? Type::Bool : a.type(), {a, b});
}

Value binary(Op op, Operand a, Operand b) {
    return binary(op, op, a, b);
}

// Returns whether `a` is the float constant 0 and `b` is no constant. Like drivers, we then take
// a × b to be 0 and a + b to be b, which GLSL allows even though b may be infinite, NaN or -0. So a
// term that a shader turns off with a factor of 0 is never computed. The Builder cannot do this,
// because the JIT's optimizations find more constants, and they must not change a result.
bool isZeroWithVariable(Value a, Value b) {
    return a.type() == Type::Float && (a.constantBits().value_or(1) << 1) == 0 && !b.constantBits();
}

Value shift(Op op, Value a, Operand count) {
    return binary(op, a, count.like(a) & 31);
}

}  // namespace

Value Operand::like(Value other) const {
    if (value_.builder != nullptr) {
        return value_;
    }
    return other.type() == Type::Float
               ? other.builder->number(static_cast<float>(number_))
               : other.builder->constant(other.type(), static_cast<std::int64_t>(number_));
}

std::pair<Value, Value> Operand::pairOf(Operand a, Operand b) {
    const Value model = a.value_.builder != nullptr ? a.value_ : b.value_;
    return {a.like(model), b.like(model)};
}

Value operator+(Operand a, Operand b) {
    const auto [x, y] = Operand::pairOf(a, b);
    return isZeroWithVariable(x, y)   ? y
           : isZeroWithVariable(y, x) ? x
                                      : binary(Op::Add, Op::IntAdd, x, y);
}
Value operator-(Operand a, Operand b) {
    return binary(Op::Subtract, Op::IntSubtract, a, b);
}
Value operator*(Operand a, Operand b) {
    const auto [x, y] = Operand::pairOf(a, b);
    return isZeroWithVariable(x, y)   ? x
           : isZeroWithVariable(y, x) ? y
                                      : binary(Op::Multiply, Op::IntMultiply, x, y);
}

Value operator/(Operand a, Operand b) {
    // For a power of two, multiplying by the reciprocal gives the same bits and is much faster.
    const std::optional<std::uint32_t> bits = Operand::pairOf(a, b).second.constantBits();
    const auto divisor = std::bit_cast<float>(bits.value_or(0));
    int exponent = 0;
    if (std::abs(std::frexp(divisor, &exponent)) == 0.5f && std::abs(exponent) < 100) {
        return binary(Op::Multiply, Operand::pairOf(a, b).first, 1 / divisor);
    }
    return binary(Op::Divide, a, b);
}

Value operator-(Value a) {
    return a.type() == Type::Float ? unary(Op::Negate, a, Type::Float) : 0 - a;
}

Value operator<(Operand a, Operand b) {
    return binary(Op::Less, Op::SignedLess, a, b, true);
}

Value operator<=(Operand a, Operand b) {
    const bool areFloats = Operand::pairOf(a, b).first.type() == Type::Float;
    return areFloats ? binary(Op::LessOrEqual, Op::LessOrEqual, a, b, true) : ~(b < a);
}

Value operator>(Operand a, Operand b) {
    return b < a;
}
Value operator>=(Operand a, Operand b) {
    return b <= a;
}

Value equal(Operand a, Operand b) {
    const bool areBools = Operand::pairOf(a, b).first.type() == Type::Bool;
    return areBools ? ~(a ^ b) : binary(Op::Equal, Op::IntEqual, a, b, true);
}

Value operator&(Operand a, Operand b) {
    return binary(Op::And, a, b);
}
Value operator|(Operand a, Operand b) {
    return binary(Op::Or, a, b);
}
Value operator^(Operand a, Operand b) {
    return binary(Op::Xor, a, b);
}
Value operator~(Value a) {
    return a ^ -1;
}
Value operator<<(Value a, Operand count) {
    return shift(Op::ShiftLeft, a, count);
}
Value operator>>(Value a, Operand count) {
    return shift(Op::SignedShiftRight, a, count);
}
Value unsignedShiftRight(Value a, Operand count) {
    return shift(Op::UnsignedShiftRight, a, count);
}
Value unsignedLess(Operand a, Operand b) {
    return binary(Op::UnsignedLess, Op::UnsignedLess, a, b, true);
}

Value signedQuotient(Value a, Value b) {
    const Value overflows = equal(a, std::numeric_limits<int>::min()) & equal(b, -1);
    return select(equal(b, 0), -1,
                  binary(Op::SignedDivide, a, select(equal(b, 0) | overflows, 1, b)));
}

Value unsignedQuotient(Value a, Value b) {
    return select(equal(b, 0), -1, binary(Op::UnsignedDivide, a, select(equal(b, 0), 1, b)));
}

Value select(Value condition, Operand ifTrue, Operand ifFalse) {
    const Value model = ifTrue.like(ifFalse.like(condition.builder->number(0)));
    return condition.builder->emit(Op::Select, model.type(),
                                   {condition, model, ifFalse.like(model)});
}

Value min(Operand a, Operand b) {
    return Operand::pairOf(a, b).first.type() == Type::Float ? binary(Op::Min, a, b)
                                                             : select(a < b, a, b);
}

Value max(Operand a, Operand b) {
    return Operand::pairOf(a, b).first.type() == Type::Float ? binary(Op::Max, a, b)
                                                             : select(a > b, a, b);
}

Value fma(Value a, Operand b, Operand c) {
    const Value factor = b.like(a), term = c.like(a);
    if (isZeroWithVariable(a, factor) || isZeroWithVariable(factor, a)) {
        return term;
    }
    return isZeroWithVariable(term, a) ? a * factor
                                       : a.builder->emit(Op::Fma, Type::Float, {a, factor, term});
}

Value abs(Value a) {
    return a.type() == Type::Float ? unary(Op::Abs, a, Type::Float) : max(a, -a);
}
Value sqrt(Value a) {
    return unary(Op::Sqrt, a, Type::Float);
}
Value floor(Value a) {
    return unary(Op::Floor, a, Type::Float);
}
Value roundToEven(Value a) {
    return unary(Op::Round, a, Type::Float);
}
Value isNan(Value a) {
    return ~equal(a, a);
}

Value toSigned(Value a) {
    const Value fitted = select(abs(a) < twoToThe31, a, select(a < 0, -twoToThe31, 0));
    return select(a >= twoToThe31, std::numeric_limits<int>::max(),
                  unary(Op::Truncate, fitted, Type::Int));
}

Value toUnsigned(Value a) {
    return select(a >= twoToThe31, toSigned(a - twoToThe31) + twoToThe31, toSigned(max(a, 0)));
}

Value signedToFloat(Value a) {
    return unary(Op::SignedToFloat, a, Type::Float);
}
Value unsignedToFloat(Value a) {
    return unary(Op::UnsignedToFloat, a, Type::Float);
}

Value reinterpret(Value a, Type type) {
    if (a.type() == type) {
        return a;
    }
    if (a.type() == Type::Bool) {
        return reinterpret(select(a, a.builder->integer(1), 0), type);
    }
    return type == Type::Bool ? ~equal(reinterpret(a, Type::Int), 0)
                              : unary(Op::Reinterpret, a, type);
}

}  // namespace raster::glsl
