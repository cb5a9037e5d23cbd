// Constant folding, algebraic simplification and value numbering, applied to each instruction as it
// is emitted.

#include "raster/glsl/ir/builder.h"

#include <algorithm>
#include <utility>

#include "raster/glsl/ir/arithmetic.h"
#include "raster/glsl/ir/finish.h"

namespace raster::glsl {
namespace {

// Returns whether the operation is pure: the same operands always give the same result, with no
// side effect.
bool isReusable(Op op) {
    return followsOperands(op) || op == Op::Input || op == Op::Sample || op == Op::Channel;
}

// Returns the second operand that leaves the first unchanged. Add has none here, because adding 0
// turns -0 into 0.
std::optional<std::uint32_t> identityOf(Op op) {
    switch (op) {
        case Op::Multiply:
        case Op::Divide:
            return std::bit_cast<std::uint32_t>(1.0f);
        case Op::IntMultiply:
            return 1;
        case Op::And:
            return trueBits;
        case Op::Subtract:
        case Op::IntAdd:
        case Op::IntSubtract:
        case Op::Or:
        case Op::Xor:
            return 0;
        default:
            return std::nullopt;
    }
}

bool commutes(Op op) {
    return op == Op::Add || op == Op::Multiply || op == Op::IntAdd || op == Op::IntMultiply ||
           op == Op::And || op == Op::Or || op == Op::Xor;
}

}  // namespace

const Instruction& Value::instruction() const {
    return builder->code().instructions[id];
}

std::optional<std::uint32_t> Value::constantBits() const {
    return instruction().op == Op::Constant ? std::optional(instruction().literal) : std::nullopt;
}

std::size_t Builder::Hash::operator()(const Instruction& instruction) const {
    std::size_t hash = instruction.literal * std::size_t{64} + static_cast<int>(instruction.op);
    for (const Id operand : instruction.operands) {
        hash = hash * 1'000'003 + operand;
    }
    return hash;
}

Value Builder::number(float value) {
    return constant(Type::Float, std::bit_cast<std::uint32_t>(value));
}

Value Builder::emit(Op op, Type type, std::initializer_list<Value> operands,
                    std::uint32_t literal) {
    Instruction instruction{.op = op, .type = type, .literal = literal};
    std::ranges::transform(operands, instruction.operands.begin(), &Value::id);
    return emit(instruction);
}

Value Builder::emit(Instruction instruction) {
    if (commutes(instruction.op) && Value{this, instruction.operands[0]}.constantBits()) {
        std::swap(instruction.operands[0], instruction.operands[1]);
    }
    if (const std::optional<Value> simpler = simplified(instruction)) {
        return *simpler;
    }
    if (const auto found = known_.find(instruction); found != known_.end()) {
        return {this, found->second};
    }
    return append(instruction);
}

Value Builder::append(const Instruction& instruction) {
    const auto id = static_cast<Id>(code_.instructions.size());
    if (id == maxInstructions) {
        throw TooLarge();
    }
    code_.instructions.push_back(instruction);
    code_.lines.push_back(line_);

    if (isReusable(instruction.op)) {
        known_.emplace(instruction, id);
        (instruction.op == Op::Constant ? knownInScope_.front() : knownInScope_.back())
            .push_back(id);
    } else if (instruction.op == Op::If || instruction.op == Op::Loop) {
        knownInScope_.emplace_back();
    } else if (instruction.op == Op::EndIf || instruction.op == Op::EndLoop) {
        for (const Id inner : knownInScope_.back()) {
            known_.erase(code_.instructions[inner]);
        }
        knownInScope_.pop_back();
    }
    return {this, id};
}

std::optional<Value> Builder::simplified(const Instruction& instruction) {
    const Op op = instruction.op;
    if (!isArithmetic(op)) {
        return std::nullopt;
    }
    const Value a{this, instruction.operands[0]}, b{this, instruction.operands[1]},
        c{this, instruction.operands[2]};
    if (op == Op::Select) {
        return simplifiedSelect(instruction);
    }
    const auto bitsOf = [](Value v) { return v.id == noId ? std::optional(0U) : v.constantBits(); };
    if (bitsOf(a) && bitsOf(b) && bitsOf(c)) {
        std::uint32_t result = 0;
        withMeaningOf(op,
                      [&](auto meaning) { result = meaning(*bitsOf(a), *bitsOf(b), *bitsOf(c)); });
        return constant(instruction.type, result);
    }
    if (identityOf(op) && bitsOf(b) == identityOf(op)) {
        return a;
    }
    if ((op == Op::And && (b.isNever() || a.isSameAs(b))) ||
        (op == Op::Or && (b.isAlways() || a.isSameAs(b)))) {
        return b;
    }
    // A mask is often narrowed by a condition that it already has. The narrower mask is emitted
    // again, because `b` itself is garbage if it lies in an If that was skipped.
    if (op == Op::And && b.instruction().op == Op::And && b.operand(0).isSameAs(a)) {
        return emit(b.instruction());
    }
    const bool undoesA = a.instruction().op == op &&
                         (op == Op::Reinterpret || (op == Op::Xor && a.operand(1).isSameAs(b)));
    return undoesA ? std::optional(a.operand(0)) : std::nullopt;
}

std::optional<Value> Builder::simplifiedSelect(Instruction select) {
    const Value condition{this, select.operands[0]}, ifTrue{this, select.operands[1]},
        ifFalse{this, select.operands[2]};
    if (condition.isAlways() || ifTrue.isSameAs(ifFalse)) {
        return ifTrue;
    }
    if (condition.isNever()) {
        return ifFalse;
    }
    if (ifTrue.instruction().op == Op::Select && ifTrue.operand(0).isSameAs(condition)) {
        select.operands[1] = ifTrue.operand(1).id;
        return emit(select);
    }
    if (ifTrue.type() == Type::Bool && ifFalse.isNever()) {
        return emit(Op::And, Type::Bool, {condition, ifTrue});
    }
    if (ifTrue.type() == Type::Bool && ifTrue.isAlways()) {
        return emit(Op::Or, Type::Bool, {condition, ifFalse});
    }
    return std::nullopt;
}

int Builder::addTable(const std::vector<std::uint32_t>& words) {
    const auto found = std::ranges::search(code_.table, words);
    const auto first = static_cast<int>(found.begin() - code_.table.begin());
    if (found.empty()) {
        code_.table.insert(code_.table.end(), words.begin(), words.end());
    }
    return first;
}

int Builder::addArray(int words) {
    if (code_.arrayWords + words > maxArrayWords) {
        throw TooLarge();
    }
    return std::exchange(code_.arrayWords, code_.arrayWords + words);
}

}  // namespace raster::glsl
