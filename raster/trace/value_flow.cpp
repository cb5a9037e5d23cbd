#include "raster/trace/value_flow.h"

#include <fmt/format.h>

#include <cmath>

#include "raster/base/text.h"

namespace raster::trace {
namespace {

using glsl::Id;
using glsl::Note;
using glsl::Op;
using glsl::Type;

std::string whyZero(Op op, std::array<float, 2> operands) {
    const auto [a, b] = operands;
    switch (op) {
            // clang-format off
        case Op::Constant:      return "the constant 0 is written there, as a value or as a factor";
        case Op::Uniform:       return "that is the uniform's value";
        case Op::Input:         return "that is the value that the shader is given";
        case Op::Channel:       return "reading the texture gives 0 there";
        case Op::Select:        return "a comparison chooses 0, as step() does";
        case Op::Max:           return std::isnan(a) ? "NaN is clamped to 0" : fmt::format("{:.4g} is clamped to 0", a == 0 ? b : a);
        case Op::Min:           return "a positive number is clamped to 0";
        case Op::Subtract:      return fmt::format("it subtracts {:.4g} from itself", a);
        case Op::Floor:
        case Op::Round:
        case Op::Truncate:      return fmt::format("{:.4g} is rounded to a whole number", a);
        case Op::Multiply:      return "a product is too small for a float";
        case Op::Divide:        return fmt::format("{:.4g} is divided by {:.4g}", a, b);
        case Op::SignedDivide:
        case Op::UnsignedDivide: return "a division of integers drops its fraction";
        case Op::Add:           return "its terms cancel";
        default:                return "its calculation gives exactly 0";
            // clang-format on
    }
}

}  // namespace

void ValueFlow::start(const glsl::Code& code, int lane) {
    code_ = &code;
    lane_ = lane;
    tags_.assign(code.instructions.size(), {});
    inArrays_.assign(code.arrayWords, {});
    history_.clear();
    divisions_.clear();
    outputs_ = {};
    colorZeros_.fill(-1);
}

int ValueFlow::add(const ZeroEvent& event) {
    history_.push_back(event);
    return static_cast<int>(history_.size()) - 1;
}

// A sum that starts at the constant 0 stays zero because of its terms, so that constant is the
// least telling origin. Each event has its origin's operation, so that this need not search.
bool ValueFlow::isFromConstant(int event) const {
    return history_[event].op == Op::Constant;
}

int ValueFlow::zeroOfArithmetic(Id id, glsl::Registers registers) {
    const glsl::Instruction& instruction = code_->instructions[id];
    const Op op = instruction.op;
    const auto zeroOf = [&](int operand) {
        return instruction.operands[operand] == glsl::noId
                   ? -1
                   : tags_[instruction.operands[operand]].zero;
    };
    const auto moreTelling = [&](int a, int b) {
        return a < 0 || (b >= 0 && isFromConstant(a)) ? b : a;
    };
    const int line = code_->lines[id];
    if (const int factor = moreTelling(zeroOf(0), zeroOf(1));
        (op == Op::Multiply || op == Op::Fma || op == Op::IntMultiply) && factor >= 0) {
        const int product = add({ZeroEvent::Kind::Multiplied, factor, line, history_[factor].op});
        return op == Op::Fma ? moreTelling(product, zeroOf(2)) : product;
    }
    const bool isBinary = instruction.operands[1] != glsl::noId;
    const bool clampsToOtherOperand = (op == Op::Max || op == Op::Min) && zeroOf(0) < 0;
    if (zeroOf(0) >= 0 && op != Op::Fma) {
        const bool isClampedByIt = op == Op::Max && zeroOf(1) < 0 && isFromConstant(zeroOf(0));
        if (!isClampedByIt) {
            return isBinary ? moreTelling(zeroOf(0), zeroOf(1)) : zeroOf(0);
        }
    } else if (clampsToOtherOperand && zeroOf(1) >= 0 && !isFromConstant(zeroOf(1))) {
        return zeroOf(1);
    }
    return add({ZeroEvent::Kind::Arose,
                -1,
                line,
                op,
                {registers.floatAt(instruction.operands[0], lane_),
                 isBinary ? registers.floatAt(instruction.operands[1], lane_) : 0}});
}

ValueFlow::Tag ValueFlow::tagOfSelect(Id id, glsl::Registers registers) {
    const auto& operands = code_->instructions[id].operands;
    const Id chosen = operands[registers.at(operands[0], lane_) != 0 ? 1 : 2];
    Tag tag = tags_[chosen];
    tag.problems |= tags_[operands[0]].problems;
    const bool mergesBranches = operands[3] != glsl::noId;
    if (tag.zero >= 0 && code_->instructions[chosen].op == Op::Constant && !mergesBranches) {
        tag.zero = add({ZeroEvent::Kind::Arose, -1, code_->lines[id], Op::Select});
    }
    return tag;
}

// This is for a constant, or a value that is read from somewhere. It depends on its address.
ValueFlow::Tag ValueFlow::tagOfSource(Id id, glsl::Registers registers) {
    const glsl::Instruction& instruction = code_->instructions[id];
    const Op op = instruction.op;
    Tag tag;
    for (const Id operand : instruction.operands) {
        tag.problems |= operand != glsl::noId ? tags_[operand].problems : 0;
    }
    if (instruction.type != Type::None && registers.at(id, lane_) == 0) {
        tag.zero = add({ZeroEvent::Kind::Arose, -1, op == Op::Channel ? code_->lines[id] : 0,
                        op == Op::Table ? Op::Constant : op});
    }
    return tag;
}

ValueFlow::Tag ValueFlow::tagOfArithmetic(Id id, glsl::Registers registers) {
    const glsl::Instruction& instruction = code_->instructions[id];
    const auto& operands = instruction.operands;
    const auto bitsOf = [&](Id value) { return registers.at(value, lane_); };
    // A result does not depend on an operand that a zero, a minimum or a maximum has thrown away.
    const bool isZero =
        instruction.type == Type::Float ? registers.floatAt(id, lane_) == 0 : bitsOf(id) == 0;
    const bool choosesOne =
        instruction.op == Op::Min || instruction.op == Op::Max ||
        (isZero && (instruction.op == Op::Multiply || instruction.op == Op::And));
    Tag tag;
    for (const Id operand : std::span(operands).first(3)) {
        if (operand != glsl::noId) {
            // A NaN that is thrown away still counts, because drivers differ in that.
            const bool counts = !choosesOne || bitsOf(operand) << 1 == bitsOf(id) << 1 ||
                                tags_[operand].notFinite >= 0;
            tag.problems |= counts ? tags_[operand].problems : 0;
            tag.notFinite = tag.notFinite < 0 ? tags_[operand].notFinite : tag.notFinite;
        }
    }
    if (instruction.type != Type::Float || std::isfinite(registers.floatAt(id, lane_))) {
        tag.notFinite = -1;
    }
    if (isZero && instruction.type != Type::Bool) {
        tag.zero = zeroOfArithmetic(id, registers);
    }
    if (instruction.op == Op::SignedDivide || instruction.op == Op::UnsignedDivide) {
        const auto dividend = static_cast<int>(bitsOf(operands[0])),
                   divisor = static_cast<int>(bitsOf(operands[1]));
        if (bitsOf(id) * bitsOf(operands[1]) != bitsOf(operands[0])) {
            tag.quotient = static_cast<int>(divisions_.size());
            divisions_.push_back({code_->lines[id], dividend, divisor});
        }
    }
    return tag;
}

bool ValueFlow::follow(Id id, glsl::Registers registers) {
    const glsl::Instruction& instruction = code_->instructions[id];
    const Op op = instruction.op;
    const Id a = instruction.operands[0], b = instruction.operands[1];
    if (glsl::isArithmetic(op)) {
        tags_[id] = op == Op::Select ? tagOfSelect(id, registers) : tagOfArithmetic(id, registers);
        const bool converts =
            (op == Op::SignedToFloat || op == Op::UnsignedToFloat) && tags_[a].quotient >= 0;
        lostFraction = converts ? divisions_[tags_[a].quotient] : lostFraction;
        return converts;
    }
    if (op == Op::Variable || op == Op::Read || op == Op::NoteValue || op == Op::Neighbour) {
        tags_[id] = tags_[a];
        tags_[id].zero = registers.at(id, lane_) == registers.at(a, lane_) ? tags_[a].zero : -1;
    } else if (op == Op::Write) {
        tags_[a] = tags_[b];
    } else if (op == Op::LoadArray) {
        tags_[id] = inArrays_[registers.at(a, lane_)];
    } else if (op == Op::StoreArray && registers.at(instruction.operands[2], lane_) != 0) {
        inArrays_[registers.at(a, lane_)] = tags_[b];
    } else if (op == Op::Output) {
        outputs_.problems |= tags_[a].problems;
        outputs_.notFinite = outputs_.notFinite < 0 ? tags_[a].notFinite : outputs_.notFinite;
        if (instruction.literal < colorZeros_.size()) {
            colorZeros_[instruction.literal] = tags_[a].zero;
        }
    } else if (op <= Op::Channel) {
        tags_[id] = tagOfSource(id, registers);
    }
    return false;
}

void ValueFlow::markProblem(Id value, int problem, glsl::Registers registers) {
    Tag& tag = tags_[value];
    tag.problems |= std::uint64_t{1} << problem;
    if (code_->instructions[value].type == Type::Float && tag.notFinite < 0 &&
        !std::isfinite(registers.floatAt(value, lane_))) {
        tag.notFinite = problem;
    }
}

void ValueFlow::markNamed(Id value, const Note& note) {
    Tag& tag = tags_[value];
    tag.quotient = -1;  // Whoever keeps a quotient in an int has meant it to be whole.
    if (tag.zero >= 0 && code_->instructions[value].op != Op::Constant) {
        tag.zero =
            add({ZeroEvent::Kind::Named, tag.zero, note.line, history_[tag.zero].op, {}, &note});
    }
}

std::optional<ZeroOrigin> ValueFlow::zeroOfColor() const {
    if (std::ranges::min(colorZeros_) < 0) {
        return std::nullopt;
    }
    ZeroOrigin origin;
    const int last = *std::ranges::min_element(colorZeros_, {},
                                               [&](int event) { return isFromConstant(event); });
    for (int at = last; at >= 0; at = history_[at].before) {
        const ZeroEvent& event = history_[at];
        if (event.kind == ZeroEvent::Kind::Named) {
            origin.name = replaced(event.note->name, "{}", "…");
            origin.line = event.line;
            origin.factor =
                origin.productLine > 0 && origin.factor.empty() ? origin.name : origin.factor;
        } else if (event.kind == ZeroEvent::Kind::Multiplied) {
            origin.productLine = origin.factor.empty() ? event.line : origin.productLine;
        } else {
            origin.why = whyZero(event.op, event.operands);
            // The first name is the zero's own only if it was given on the line that made the zero.
            origin.name = event.line > 0 && event.line != origin.line ? "" : origin.name;
            origin.line = event.line > 0 ? event.line : origin.line;
        }
    }
    origin.line = origin.line > 0 ? origin.line : origin.productLine;
    return origin.line > 0 ? std::optional(origin) : std::nullopt;
}

}  // namespace raster::trace
