#include "glcheck/trial/noise.h"

#include "raster/glsl/ir/operators.h"

namespace glcheck {

using namespace raster::glsl;

Noise::Noise(Value word) : word_(word) {
    key_ = nextBits() | 1;
    keyPerLine_ = select(has(Trial::ByLine), nextBits() << 1, 0);
}

// Two rounds of multiplying and folding mix the seed with the count of calls.
Value Noise::nextBits() {
    Value bits = unsignedShiftRight(word_, Trial::flagBits) + (++count_ << 20);
    for (int round = 0; round < 2; ++round) {
        bits = bits * 0x9e3779b1;
        bits = bits ^ unsignedShiftRight(bits, 15);
    }
    return bits;
}

Value Noise::has(Trial::Flag flag) const {
    return ~equal(word_ & static_cast<double>(flag), 0);
}

Value Noise::amplitude(Trial::Flag flag, double limit) const {
    return select(has(flag), select(has(Trial::Negated), -limit, limit), 0);
}

Value Noise::nextNumber() {
    return signedToFloat(nextBits()) * 0x1p-31;
}

// The two trials of a pair make opposite choices, so fewer trials are needed to try every choice.
Value Noise::nextChoice(Trial::Flag flag) {
    const Value choice = unsignedShiftRight(nextBits(), 30);
    return select(has(flag), select(has(Trial::Negated), choice ^ 3, choice), 0);
}

// This is multiplicative hashing: the top bits of a product with an odd number depend on all bits.
Value Noise::of(Value value, Value amplitude, int stream) const {
    const OutsideSource outside(value);
    const Value hash = reinterpret(value, Type::Int) * (key_ + keyPerLine_ * value.builder->line());
    const Value mixed = stream == 0 ? hash
                                    : (hash ^ unsignedShiftRight(hash + key_, 15)) *
                                          static_cast<int>(0x2545f491U + 0x632be5aU * stream);
    return signedToFloat(mixed) * (amplitude * 0x1p-31);
}

// If the error is a product, it is fused with the addition. A perturbed shader has thousands of
// these.
Value Noise::factorOf(Value error) {
    const OutsideSource outside(error);
    return error.instruction().op == Op::Multiply ? fma(error.operand(0), error.operand(1), 1)
                                                  : error + 1;
}

}  // namespace glcheck
