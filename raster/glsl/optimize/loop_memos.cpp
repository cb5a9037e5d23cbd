// Shaders often compute a value from nothing but a loop's counter and the uniforms, such as the
// position of light number i. That value is the same for every fragment, but it cannot be hoisted
// out of the loop. So the first vector of a packet computes it and stores it in a table, with a row
// for each iteration, and the packet's other vectors only load it. This is memoization.
#include <algorithm>
#include <map>
#include <utility>

#include "raster/glsl/ir/finish.h"
#include "raster/glsl/optimize/optimize.h"

namespace raster::glsl {
namespace {

// Iterations beyond the last row are computed every time, in one further row.
constexpr int memoRows = 128, maxMemoWords = 1 << 14, leastInstructionsSaved = 12;

// The instructions of one loop whose results depend only on the number of the iteration.
struct Memo {
    Id lastRead = noId;       // The loop starts by reading its variables.
    std::vector<Id> members;  // These are moved to just after those reads.
    std::vector<Id> results;  // the members that the rest of the code uses
};

// It starts by assuming that every variable which starts from an invariant is such a value, and
// then removes counterexamples until nothing changes.
Memo memoOf(const Code& code, Id loop) {
    const std::vector<Instruction>& all = code.instructions;
    const auto end = static_cast<Id>(all[loop].literal);
    Memo memo{.lastRead = loop};
    std::map<Id, Id> readOfVariable;
    while (all[memo.lastRead + 1].op == Op::Read) {
        const Id variable = all[++memo.lastRead].operands[0];
        if (all[variable].operands[0] < code.invariantCount) {
            readOfVariable[variable] = memo.lastRead;
        }
    }
    std::vector<bool> isMember;
    const auto isKnown = [&](Id id) {
        return id < code.invariantCount || (id > loop && id < end && isMember[id - loop]);
    };
    for (bool changed = true; std::exchange(changed, false);) {
        isMember.assign(end - loop, false);
        for (const auto& [variable, read] : readOfVariable) {
            isMember[read - loop] = true;
        }
        for (Id id = memo.lastRead + 1; id < end; ++id) {
            isMember[id - loop] =
                followsOperands(all[id].op) && std::ranges::all_of(all[id].operands, isKnown);
            if (all[id].op == Op::Write && !isKnown(all[id].operands[1])) {
                changed = readOfVariable.erase(all[id].operands[0]) > 0 || changed;
            }
        }
    }
    const auto isMoved = [&](Id id) { return id > memo.lastRead && isKnown(id); };
    for (Id id = memo.lastRead + 1; id < std::ssize(all); ++id) {
        if (isMoved(id)) {
            memo.members.push_back(id);
        } else {
            std::ranges::copy_if(all[id].operands, std::back_inserter(memo.results), isMoved);
        }
    }
    std::ranges::sort(memo.results);
    memo.results.erase(std::ranges::unique(memo.results).begin(), memo.results.end());
    return memo;
}

class MemoWriter {
public:
    explicit MemoWriter(const Code& code)
        : old_(code), newId_(code.instructions.size(), noId), result_(code) {
        result_.instructions.clear();
        result_.lines.clear();
    }

    Code write(const std::map<Id, Memo>& memos) {
        for (Id id = 0; id < old_.invariantCount; ++id) {
            copy(id);
        }
        // These variables are declared among the invariants, so they last for the whole packet.
        std::map<Id, Id> rowsFilled;
        for (const auto& [loop, memo] : memos) {
            rowsFilled[loop] = emit(Op::Variable, Type::Int, constant(0));
        }
        result_.invariantCount = static_cast<Id>(result_.instructions.size());
        for (Id id = old_.invariantCount; id < std::ssize(old_.instructions); ++id) {
            if (memos.contains(id)) {
                startLoop(id, memos.at(id), rowsFilled[id]);
            } else if (newId_[id] == noId) {
                copy(id);
            }
        }
        linkJumps(result_.instructions);
        return std::move(result_);
    }

private:
    void startLoop(Id loop, const Memo& memo, Id rowsFilled) {
        const Id counter = emit(Op::Variable, Type::Int, constant(0));
        for (Id id = loop; id <= memo.lastRead; ++id) {
            copy(id);
        }
        const Id iteration = emit(Op::Read, Type::Int, counter);
        const Id next = emit(Op::IntAdd, Type::Int, iteration, constant(1));
        emit(Op::Write, Type::None, counter, next);
        const Id hasRow = emit(Op::SignedLess, Type::Bool, iteration, constant(memoRows));
        const Id row = emit(Op::Select, Type::Int, hasRow, iteration, constant(memoRows));
        const auto rowWords = static_cast<int>(memo.results.size());
        const Id rowStart = emit(Op::IntMultiply, Type::Int, row, constant(rowWords));
        const auto access = [&](Op op, int column, Id value) {
            const Id id = emit(op, old_.instructions[memo.results[column]].type, rowStart, value);
            result_.instructions[id].literal = result_.memoWords + column;
            return id;
        };

        emit(Op::If, Type::None,
             emit(Op::SignedLess, Type::Bool, emit(Op::Read, Type::Int, rowsFilled), next));
        std::ranges::for_each(memo.members, [&](Id id) { copy(id); });
        for (int column = 0; column < rowWords; ++column) {
            access(Op::StoreMemo, column, newId_[memo.results[column]]);
        }
        emit(Op::Write, Type::None, rowsFilled, emit(Op::Select, Type::Int, hasRow, next, row));
        emit(Op::EndIf, Type::None);

        for (int column = 0; column < rowWords; ++column) {
            newId_[memo.results[column]] = access(Op::LoadMemo, column, noId);
        }
        result_.memoWords += (memoRows + 1) * rowWords;
    }

    void copy(Id id) {
        Instruction instruction = old_.instructions[id];
        for (Id& operand : instruction.operands) {
            operand = operand == noId ? noId : newId_[operand];
        }
        newId_[id] = append(instruction, old_.lines[id]);
    }

    Id emit(Op op, Type type, Id a = noId, Id b = noId, Id c = noId) {
        return append({op, type, {a, b, c, noId, noId}}, 0);
    }
    Id constant(std::uint32_t value) {
        return append({.op = Op::Constant, .type = Type::Int, .literal = value}, 0);
    }
    Id append(const Instruction& instruction, int line) {
        result_.instructions.push_back(instruction);
        result_.lines.push_back(line);
        return static_cast<Id>(result_.instructions.size()) - 1;
    }

    const Code& old_;
    std::vector<Id> newId_;
    Code result_;
};

}  // namespace

Code withLoopMemos(const Code& code) {
    std::map<Id, Memo> memos;
    std::size_t words = 0;
    for (Id id = code.invariantCount; id < std::ssize(code.instructions); ++id) {
        Memo memo = code.instructions[id].op == Op::Loop ? memoOf(code, id) : Memo();
        const std::size_t needed = (memoRows + 1) * memo.results.size();
        if (memo.members.size() >= memo.results.size() + leastInstructionsSaved &&
            words + needed <= maxMemoWords) {
            words += needed;
            memos[id] = std::move(memo);
        }
    }
    return memos.empty() ? code : MemoWriter(code).write(memos);
}

}  // namespace raster::glsl
