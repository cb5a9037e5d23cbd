// Chooses the branches that the machine code really takes. An If only skips work, and the CPU may
// mispredict it, so it is kept only if its body costs enough.
//
// A mask often includes a condition that is the same in every lane, such as a loop's `i < count`.
// That part gets a branch of its own, which is cheap and easy to predict. Behind that branch the
// condition is known to hold, so it drops out of the masks.
#include <algorithm>

#include "raster/glsl/ir/operators.h"
#include "raster/glsl/ir/rewriter.h"
#include "raster/glsl/optimize/optimize.h"

namespace raster::glsl {
namespace {

// These are the least numbers of instructions that are worth skipping.
constexpr int worthABranch = 12, worthAUniformBranch = 3;

class BranchChooser {
public:
    explicit BranchChooser(const Code& code)
        : all_(code.instructions), isSame_(sameInEveryLane(code)), rewriter_(code) {
        for (const Instruction& instruction : all_) {
            const bool isDear = instruction.op == Op::Sample || instruction.op == Op::Loop;
            costBefore_.push_back(costBefore_.back() + (isDear ? 200 : 1));
        }
    }

    Code result() {
        for (Id id = 0; id < std::ssize(all_); ++id) {
            const Op op = all_[id].op;
            if (op == Op::If) {
                openIf(id);
            } else if (op == Op::BreakUnlessAny) {
                testLoop(all_[id].operands[0]);
            } else if (op == Op::EndIf || op == Op::EndLoop) {
                closeScope(op);
            } else {
                scopes_.resize(scopes_.size() + (op == Op::Loop ? 1 : 0), {.ends = 1});
                rewriter_.copy(id);
            }
        }
        return rewriter_.result();
    }

private:
    struct Scope {
        int ends = 0;                                  // how many EndIfs or EndLoops it needs
        std::vector<std::pair<Id, Value>> replaced{};  // the values that assumeTrue() has changed
        Value lastTested{};
    };

    // A mask is `uniform & varying`.
    struct Parts {
        Value uniform, varying;
    };

    static constexpr int deepestAnd = 3;

    Parts partsOf(Id mask, int depth = 0) {
        const Value always = rewriter_.builder.boolean(true);
        if (isSame_[mask]) {
            return {rewriter_[mask], always};
        }
        if (all_[mask].op == Op::And && depth < deepestAnd) {
            const Parts a = partsOf(all_[mask].operands[0], depth + 1),
                        b = partsOf(all_[mask].operands[1], depth + 1);
            if (!a.uniform.isAlways() || !b.uniform.isAlways()) {
                return {a.uniform & b.uniform, a.varying & b.varying};
            }
        }
        return {always, rewriter_[mask]};
    }

    // Takes the uniform part of the mask to be true until the scope ends.
    void assumeTrue(Id mask, int depth = 0) {
        const Value varying = partsOf(mask, depth).varying;
        if (!isSame_[mask] && all_[mask].op == Op::And && depth < deepestAnd) {
            assumeTrue(all_[mask].operands[0], depth + 1);
            assumeTrue(all_[mask].operands[1], depth + 1);
        }
        scopes_.back().replaced.emplace_back(mask, std::exchange(rewriter_[mask], varying));
    }

    void openIf(Id id) {
        const Id mask = all_[id].operands[0];
        const int cost = costBefore_[all_[id].literal] - costBefore_[id + 1];
        const auto [uniform, varying] = partsOf(mask);
        scopes_.emplace_back();
        if (!uniform.isAlways() && cost >= worthAUniformBranch) {
            rewriter_.builder.emit(Op::If, Type::None, {uniform});
            ++scopes_.back().ends;
            assumeTrue(mask);
        }
        if (!varying.isAlways() && cost >= worthABranch) {
            rewriter_.builder.emit(Op::If, Type::None, {rewriter_[mask]});
            ++scopes_.back().ends;
        }
    }

    void testLoop(Id mask) {
        const auto [uniform, varying] = partsOf(mask);
        Scope& loop = scopes_.back();
        if (!uniform.isAlways()) {
            rewriter_.builder.emit(Op::BreakUnlessAny, Type::None, {uniform});
            assumeTrue(mask);
        }
        // The mask with which an iteration starts was tested at the end of the one before.
        const bool isTested = varying.isSameAs(loop.lastTested) ||
                              (!uniform.isAlways() && varying.instruction().op == Op::Read);
        if (!varying.isAlways() && !isTested) {
            rewriter_.builder.emit(Op::BreakUnlessAny, Type::None, {varying});
            loop.lastTested = varying;
        }
    }

    void closeScope(Op end) {
        for (Scope& scope = scopes_.back(); !scope.replaced.empty(); scope.replaced.pop_back()) {
            rewriter_[scope.replaced.back().first] = scope.replaced.back().second;
        }
        for (int i = 0; i < scopes_.back().ends; ++i) {
            rewriter_.builder.emit(end, Type::None);
        }
        scopes_.pop_back();
    }

    const std::vector<Instruction>& all_;
    const std::vector<bool> isSame_;
    std::vector<int> costBefore_{0};
    Rewriter rewriter_;
    std::vector<Scope> scopes_;
};

}  // namespace

Code withBranchesChosen(const Code& code) {
    return BranchChooser(code).result();
}

}  // namespace raster::glsl
