// Lowers loops that count to a constant and have no other exit, as most loops do. All lanes leave
// such a loop together, so it needs no mask, no Variables for its exits, and no test of the budget
// in each iteration.
#include <algorithm>
#include <utility>

#include "raster/glsl/ir/operators.h"
#include "raster/glsl/lower/machine.h"

namespace raster::glsl {
namespace {

constexpr int maxTripCount = 256;

bool isPlain(const Block& block, spv::Op exit) {
    return block.exit.op == exit && block.merge.op == spv::OpNop &&
           std::ranges::count(block.body, spv::OpFunctionCall, &Statement::op) == 0;
}

const Block& testOf(const Module& module, SpirvId header) {
    return module.blocks.at(module.blocks.at(header).exit.operands[0]);
}

}  // namespace

// Returns the loop's number of iterations, if that is a small constant. glslang turns a `for` into
// a header, a block for its condition, its body, and a block for its step. This runs only the
// condition and the step, treating everything that the body writes as unknown, and sees whether the
// condition folds to a constant each time.
std::optional<int> Machine::tripCountOf(SpirvId header) {
    const Block& start = module_.blocks.at(header);
    const SpirvId afterLoop = start.merge.operands[0], afterBody = start.merge.operands[1];
    const Block& test = testOf(module_, header);
    const Block& step = module_.blocks.at(afterBody);
    if (!isPlain(test, spv::OpBranchConditional) || test.exit.operands[2] != afterLoop ||
        !isPlain(step, spv::OpBranch)) {
        return std::nullopt;
    }
    std::set<SpirvId> visited{afterBody};
    Effects body;
    findEffects(test.exit.operands[1], visited, body, afterLoop);
    if (body.loops > 0 || body.discards || body.leaves) {
        return std::nullopt;
    }

    const std::vector<int> slots = slotsOf(body);
    const Lanes before = std::exchange(lanes_, read(carry(lanes_.mask, slots), slots, lanes_));
    lanes_.mask = builder_.boolean(false);  // so that no array is written
    const auto runAll = [&](const Block& block) {
        for (const Statement& statement : block.body) {
            run(statement);
        }
    };
    int tripCount = 0;
    for (runAll(test); valueOf(test.exit.operands[0])[0].isAlways() && tripCount < maxTripCount;
         runAll(test)) {
        runAll(step);
        ++tripCount;
    }
    lanes_ = before;
    return valueOf(test.exit.operands[0])[0].isNever() ? std::optional(tripCount) : std::nullopt;
}

// A short loop that indexes a vector or an array is unrolled, because its indices then become
// constants. Otherwise each access must choose among all the elements.
bool Machine::isWorthUnrolling(SpirvId header, int tripCount) const {
    constexpr int mostTrips = 4, mostStatements = 100;
    std::set<SpirvId> blocks;
    Effects effects;
    findEffects(header, blocks, effects, module_.blocks.at(header).merge.operands[0]);
    int statements = 0;
    bool indexes = false;
    for (const SpirvId label : blocks) {
        for (const Statement& statement : module_.blocks.at(label).body) {
            ++statements;
            indexes = indexes || (statement.op == spv::OpAccessChain &&
                                  !module_.constants.contains(statement.operands.back()));
        }
    }
    return indexes && tripCount <= mostTrips && statements <= mostStatements;
}

void Machine::runTest(SpirvId header) {
    const Block& test = testOf(module_, header);
    for (const Statement& statement : test.body) {
        run(statement);
    }
    noteExit(test);
}

// Charges the loop's iterations to the budget, and returns the label of the block after it.
SpirvId Machine::endCountedLoop(SpirvId header, int tripCount, Value iterationsBefore) {
    const Statement& merge = module_.blocks.at(header).merge;
    lanes_.slots[Iterations] = iterationsBefore + tripCount;
    blameIfEndless(iterationsBefore, merge.line);
    return merge.operands[0];
}

SpirvId Machine::runUnrolledLoop(SpirvId header, int tripCount) {
    const Lanes before = lanes_;
    Arrivals earlier = takeArrivals();
    runTest(header);
    for (int trip = 0; trip < tripCount; ++trip) {
        runBody(testOf(module_, header).exit.operands[1], header);
        lanes_.mask = before.mask;
        runTest(header);
    }
    restore(std::move(earlier));
    return endCountedLoop(header, tripCount, before.slots[Iterations]);
}

SpirvId Machine::runCountedLoop(SpirvId header, int tripCount) {
    const std::span<const Word> branch = testOf(module_, header).exit.operands;
    const Lanes before = lanes_;
    const std::vector<int> slots = slotsChangedIn(header);
    const Carried carried = carry(before.mask, slots);
    builder_.emit(Op::Loop, Type::None, {builder_.integer(tripCount)});
    lanes_ = {before.mask, read(carried, slots, before).slots};
    runTest(header);
    builder_.emit(Op::BreakUnlessAny, Type::None, {valueOf(branch[0])[0]});
    // The loop always ends at its condition, so these values are its results.
    const Lanes atTest = lanes_;

    Arrivals earlier = takeArrivals();
    runBody(branch[1], header);
    restore(std::move(earlier));
    write(carried, slots, lanes_);
    builder_.emit(Op::EndLoop, Type::None);

    lanes_ = atTest;
    return endCountedLoop(header, tripCount, before.slots[Iterations]);
}

}  // namespace raster::glsl
