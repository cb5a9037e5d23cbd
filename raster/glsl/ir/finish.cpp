// Dead code elimination, hoisting of invariants, and uniformity analysis.

#include "raster/glsl/ir/finish.h"

#include <algorithm>
#include <utility>

namespace raster::glsl {
namespace {

bool allOperands(const Instruction& instruction, const std::vector<bool>& have) {
    return std::ranges::all_of(instruction.operands, [&](Id id) { return id == noId || have[id]; });
}

bool hasEffect(Op op) {
    return op == Op::Output || op == Op::ClearArray || op == Op::StoreArray || op >= Op::NoteValue;
}

void dropEmptyIfs(const Code& code, const std::vector<bool>& invariant, std::vector<bool>& needed) {
    std::vector<std::pair<Id, int>> open;  // each open If, and how much work came before it
    int work = 0;
    for (Id id = 0; id < std::ssize(code.instructions); ++id) {
        const Op op = code.instructions[id].op;
        if (op == Op::If) {
            open.emplace_back(id, work);
        } else if (op == Op::EndIf) {
            needed[id] = needed[open.back().first] = work > open.back().second;
            open.pop_back();
        } else if (needed[id] && !invariant[id]) {
            ++work;
        }
    }
}

}  // namespace

std::vector<bool> neededFor(bool (*isWanted)(Op), const std::vector<Instruction>& instructions) {
    std::vector<Id> waiting;
    std::vector<std::vector<Id>> writesOf(instructions.size());
    for (Id id = 0; id < std::ssize(instructions); ++id) {
        const Op op = instructions[id].op;
        if (op == Op::Write) {
            writesOf[instructions[id].operands[0]].push_back(id);
        } else if (isWanted(op)) {
            waiting.push_back(id);
        }
    }
    std::vector<bool> needed(instructions.size());
    while (!waiting.empty()) {
        const Id id = waiting.back();
        waiting.pop_back();
        if (id != noId && !needed[id]) {
            needed[id] = true;
            waiting.insert(waiting.end(), instructions[id].operands.begin(),
                           instructions[id].operands.end());
            waiting.insert(waiting.end(), writesOf[id].begin(), writesOf[id].end());
        }
    }
    return needed;
}

bool followsOperands(Op op) {
    return isArithmetic(op) || op == Op::Constant || op == Op::Uniform || op == Op::Table ||
           op == Op::Neighbour || op == Op::ReadsLevel;
}

void linkJumps(std::vector<Instruction>& instructions) {
    std::vector<Id> open;
    for (Id id = 0; id < std::ssize(instructions); ++id) {
        const Op op = instructions[id].op;
        if (op == Op::If || op == Op::Loop || op == Op::BreakUnlessAny) {
            open.push_back(id);
        } else if (op == Op::EndIf || op == Op::EndLoop) {
            Id start = noId;
            do {
                start = open.back();
                open.pop_back();
                instructions[start].literal = id;
            } while (instructions[start].op == Op::BreakUnlessAny);
            instructions[id].literal = start;
        }
    }
}

bool Code::has(Op op) const {
    return std::ranges::count(instructions, op, &Instruction::op) > 0;
}

Code finished(const Code& code) {
    const std::vector<Instruction>& instructions = code.instructions;
    std::vector<bool> invariant(instructions.size());
    for (Id id = 0; id < std::ssize(instructions); ++id) {
        invariant[id] =
            followsOperands(instructions[id].op) && allOperands(instructions[id], invariant);
    }
    std::vector<bool> needed = neededFor(hasEffect, instructions);
    dropEmptyIfs(code, invariant, needed);

    Code result{.table = code.table, .arrayWords = code.arrayWords};
    std::vector<Id> newId(instructions.size(), noId);
    for (const bool takesInvariants : {true, false}) {
        result.invariantCount = static_cast<Id>(result.instructions.size());
        for (Id id = 0; id < std::ssize(instructions); ++id) {
            if (needed[id] && invariant[id] == takesInvariants) {
                newId[id] = static_cast<Id>(result.instructions.size());
                result.lines.push_back(code.lines[id]);
                for (Id& operand : result.instructions.emplace_back(instructions[id]).operands) {
                    operand = operand == noId ? noId : newId[operand];
                }
            }
        }
    }
    linkJumps(result.instructions);
    return result;
}

// This starts by assuming that every value is the same in all lanes, and then removes
// counterexamples until nothing changes. It must iterate, because a Write affects Reads that come
// before it.
std::vector<bool> sameInEveryLane(const Code& code) {
    std::vector<bool> same(code.instructions.size(), true);
    for (bool changed = true; std::exchange(changed, false);) {
        for (Id id = 0; id < std::ssize(code.instructions); ++id) {
            const Instruction& instruction = code.instructions[id];
            const Op op = instruction.op;
            const Id result = op == Op::Write ? instruction.operands[0] : id;
            const bool follows = followsOperands(op) || op == Op::Variable || op == Op::Read ||
                                 op == Op::Write || op == Op::LoadMemo || op == Op::StoreMemo;
            if (same[result] && !(follows && allOperands(instruction, same))) {
                same[result] = false;
                changed = true;
            }
        }
    }
    return same;
}

}  // namespace raster::glsl
