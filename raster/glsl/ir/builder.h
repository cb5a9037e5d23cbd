// A Builder appends instructions to Code. As it goes, it folds constants and eliminates common
// subexpressions, so that lowering can be written plainly and the JIT needs no optimizer.
#pragma once

#include <initializer_list>
#include <optional>
#include <unordered_map>

#include "raster/glsl/ir/code.h"

namespace raster::glsl {

class Builder;

// The result of an instruction. operators.h lets formulas be written with Values as if they were
// numbers.
struct Value {
    Builder* builder = nullptr;
    Id id = noId;

    bool isSameAs(Value other) const { return id == other.id; }
    const Instruction& instruction() const;
    Type type() const { return instruction().type; }
    Value operand(int index) const { return {builder, instruction().operands[index]}; }
    std::optional<std::uint32_t> constantBits() const;
    bool isNever() const { return constantBits() == 0U; }
    bool isAlways() const { return constantBits() == ~0U; }
};

// A vector, matrix, array or struct, flattened to its scalars. A matrix is stored column by column.
using Values = std::vector<Value>;

// Thrown when a shader grows past what can be compiled in a few seconds.
struct TooLarge {};

class Builder {
public:
    static constexpr int maxInstructions = 500'000;
    // At this limit, arrays take 128 kB of a thread's stack for each lane.
    static constexpr int maxArrayWords = 32'768;

    Value emit(Op op, Type type, std::initializer_list<Value> operands = {},
               std::uint32_t literal = 0);
    Value emit(Instruction instruction);

    Value constant(Type type, std::uint32_t bits) { return emit(Op::Constant, type, {}, bits); }
    Value number(float value);
    Value integer(int value) { return constant(Type::Int, value); }
    Value boolean(bool value) { return constant(Type::Bool, value ? ~0U : 0); }

    // addTable() adds constant data, and addArray() reserves per-lane memory. Each returns the
    // index of the first word.
    int addTable(const std::vector<std::uint32_t>& words);
    int addArray(int words);

    void setLine(int line) { line_ = line; }
    int line() const { return line_; }
    const Code& code() const { return code_; }

private:
    std::optional<Value> simplified(const Instruction& instruction);
    std::optional<Value> simplifiedSelect(Instruction select);
    Value append(const Instruction& instruction);

    struct Hash {
        std::size_t operator()(const Instruction& instruction) const;
    };

    Code code_;
    int line_ = 0;

    // The instructions whose results can be reused. Those inside an If or a Loop are forgotten at
    // its end, since they may have been skipped.
    std::unordered_map<Instruction, Id, Hash> known_;
    std::vector<std::vector<Id>> knownInScope_{1};
};

}  // namespace raster::glsl
