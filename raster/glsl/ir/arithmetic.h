// Defines what each arithmetic instruction computes, for one lane. The interpreter and constant
// folding both use this. run/llvm_patterns.h has the same definitions for LLVM.
#pragma once

#include <bit>
#include <cstdint>

#include "raster/glsl/ir/code.h"
#include "raster/math/scalar.h"

namespace raster::glsl {

inline constexpr std::uint32_t trueBits = ~0U;

inline std::uint32_t wordOf(bool value) {
    return value ? trueBits : 0;
}

template <class Number>
std::uint32_t wordOf(Number value) {
    return std::bit_cast<std::uint32_t>(value);
}

// Calls `apply` with a function that maps the bits of three operands to the bits of the result. The
// caller can then loop over the lanes without a switch in the loop.
template <class Apply>
RASTER_INLINE void withMeaningOf(Op op, Apply apply) {
    using Word = std::uint32_t;
    using Signed = std::int32_t;
    const auto over = [&]<class Operand>(Operand /*type*/, auto formula) {
        apply([=](Word a, Word b, Word c) -> Word {
            return wordOf(formula(std::bit_cast<Operand>(a), std::bit_cast<Operand>(b),
                                  std::bit_cast<Operand>(c)));
        });
    };
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RASTER_MEANS(name, Operand, formula)                             \
    case Op::name:                                                       \
        return over(Operand{}, [](Operand a, [[maybe_unused]] Operand b, \
                                  [[maybe_unused]] Operand c) { return formula; })
    // NOLINTEND(bugprone-macro-parentheses)
    switch (op) {
        RASTER_MEANS(Add, float, a + b);
        RASTER_MEANS(Subtract, float, a - b);
        RASTER_MEANS(Multiply, float, (a * b));
        RASTER_MEANS(Divide, float, a / b);
        RASTER_MEANS(Fma, float, math::fma(a, b, c));
        RASTER_MEANS(Negate, float, -a);
        RASTER_MEANS(Abs, float, std::abs(a));
        RASTER_MEANS(Min, float, math::min(a, b));
        RASTER_MEANS(Max, float, math::max(a, b));
        RASTER_MEANS(Sqrt, float, math::sqrt(a));
        RASTER_MEANS(Floor, float, std::floor(a));
        RASTER_MEANS(Round, float, math::roundToEven(a));
        RASTER_MEANS(Less, float, a < b);
        RASTER_MEANS(LessOrEqual, float, a <= b);
        RASTER_MEANS(Equal, float, a == b);
        RASTER_MEANS(IntAdd, Word, a + b);
        RASTER_MEANS(IntSubtract, Word, a - b);
        RASTER_MEANS(IntMultiply, Word, (a * b));
        RASTER_MEANS(SignedDivide, Signed, a / b);
        RASTER_MEANS(UnsignedDivide, Word, a / b);
        RASTER_MEANS(And, Word, (a & b));
        RASTER_MEANS(Or, Word, a | b);
        RASTER_MEANS(Xor, Word, a ^ b);
        RASTER_MEANS(ShiftLeft, Word, a << b);
        RASTER_MEANS(SignedShiftRight, Signed, a >> b);
        RASTER_MEANS(UnsignedShiftRight, Word, a >> b);
        RASTER_MEANS(IntEqual, Word, a == b);
        RASTER_MEANS(SignedLess, Signed, a < b);
        RASTER_MEANS(UnsignedLess, Word, a < b);
        RASTER_MEANS(SignedToFloat, Signed, static_cast<float>(a));
        RASTER_MEANS(UnsignedToFloat, Word, static_cast<float>(a));
        RASTER_MEANS(Truncate, float, static_cast<Signed>(a));
        RASTER_MEANS(Reinterpret, Word, a);
        RASTER_MEANS(OverBudget, Signed, a > b);
        RASTER_MEANS(Select, Word, a != 0 ? b : c);
        default:
            return;
    }
#undef RASTER_MEANS
}

}  // namespace raster::glsl
