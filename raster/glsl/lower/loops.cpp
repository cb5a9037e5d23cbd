// Lowers general loops. A loop repeats until its last lane has left. A lane that leaves early
// copies its slots into Variables that belong to the exit that it takes. The loop's own Variables
// then need no masking, so a counter stays the same in every lane, and an array that it indexes is
// read with one load.
#include <algorithm>
#include <utility>

#include "raster/glsl/ir/operators.h"
#include "raster/glsl/lower/machine.h"

namespace raster::glsl {
namespace {

void assign(Value variable, Value value) {
    variable.builder->emit(Op::Write, Type::None, {variable, value});
}

Value current(Value variable) {
    return variable.builder->emit(Op::Read, variable.type(), {variable});
}

Value isOverBudget(Value iterations) {
    Builder& builder = *iterations.builder;
    return builder.emit(Op::OverBudget, Type::Bool,
                        {iterations, builder.integer(maxLoopIterations)});
}

}  // namespace

SpirvId Machine::runLoop(SpirvId header) {
    if (const std::optional<int> tripCount = tripCountOf(header)) {
        return isWorthUnrolling(header, *tripCount) ? runUnrolledLoop(header, *tripCount)
                                                    : runCountedLoop(header, *tripCount);
    }
    const Statement& merge = module_.blocks.at(header).merge;
    const SpirvId afterLoop = merge.operands[0];
    const Lanes before = lanes_;
    const std::vector<int> slots = slotsChangedIn(header);
    const Value none = builder_.boolean(false);
    builder_.setLine(merge.line);

    Arrivals earlier = takeArrivals();
    const std::size_t end = joinPoints_.size();
    openJoinPoint(afterLoop);
    loops_.push_back({slots,
                      {{end, carry(none, slots)}, {calls_.back().joinPoint, carry(none, slots)}},
                      end + 1});
    const Carried carried = carry(before.mask, slots);
    builder_.emit(Op::Loop, Type::None);
    lanes_ = read(carried, slots, before);

    runBody(module_.blocks.at(header).exit.operands[0], header);
    lanes_.slots[Iterations] = lanes_.slots[Iterations] + 1;
    depart(end, isOverBudget(lanes_.slots[Iterations]));
    openJoinPoint(header);
    settleExits();
    joinPoints_.pop_back();
    write(carried, slots, lanes_);
    builder_.emit(Op::BreakUnlessAny, Type::None, {lanes_.mask});
    builder_.emit(Op::EndLoop, Type::None);

    const std::vector<LoopExit> exits = std::move(loops_.back().exits);
    loops_.pop_back();
    for (const LoopExit& exit : exits) {
        if (exit.isTaken) {
            arrive(exit.joinPoint, read(exit.variables, slots, before));
        }
    }
    lanes_ = before;
    reconverge();
    if (!exits.back().isTaken) {
        lanes_.mask = before.mask;  // No lane has returned from inside the loop.
    }
    restore(std::move(earlier));
    blameIfEndless(before.slots[Iterations], merge.line);
    return afterLoop;
}

// Runs one iteration: from `start` to the target of `continue`, and from there back to the header.
void Machine::runBody(SpirvId start, SpirvId header) {
    const SpirvId afterBody = module_.blocks.at(header).merge.operands[1];
    openJoinPoint(afterBody);
    runFrom(start);
    reconverge();
    openJoinPoint(header);
    runFrom(afterBody);
    reconverge();
}

bool Machine::isAtTopOfLoop() const {
    return !loops_.empty() && loops_.back().joinPoint + 1 == joinPoints_.size();
}

// Saves the slots of the lanes that have left the innermost loop, and ends the loop if they were
// the last. It does nothing while an If inside the loop is still open.
void Machine::settleExits() {
    if (!isAtTopOfLoop()) {
        return;
    }
    Loop& loop = loops_.back();
    bool someLeft = false;
    for (LoopExit& exit : loop.exits) {
        const std::optional<Lanes> left =
            std::exchange(joinPoints_[exit.joinPoint].waiting, std::nullopt);
        if (!left) {
            continue;
        }
        exit.isTaken = someLeft = true;
        builder_.emit(Op::If, Type::None, {left->mask});
        assign(exit.variables.mask, current(exit.variables.mask) | left->mask);
        for (std::size_t i = 0; i < loop.slots.size(); ++i) {
            const Value variable = exit.variables.slots[i];
            assign(variable, select(left->mask, left->slots[loop.slots[i]], current(variable)));
        }
        builder_.emit(Op::EndIf, Type::None);
    }
    if (someLeft) {
        const std::optional<Lanes>& continuing = joinPoints_[loop.joinPoint].waiting;
        builder_.emit(Op::BreakUnlessAny, Type::None,
                      {continuing ? lanes_.mask | continuing->mask : lanes_.mask});
    }
}

// Records which loop to report as endless. All loops share one budget, and when that is used up,
// every open loop ends. The one to report is the innermost that used most of the budget, and not a
// short inner loop that happened to be running.
void Machine::blameIfEndless(Value iterationsBefore, int line) {
    Values& slots = lanes_.slots;
    const Value spent = slots[Iterations] - iterationsBefore;
    const Value isToBlame = isOverBudget(slots[Iterations]) & (spent > slots[BlamedIterations] * 2);
    slots[BlamedLine] = select(isToBlame, line, slots[BlamedLine]);
    slots[BlamedIterations] = select(isToBlame, spent, slots[BlamedIterations]);
}

std::vector<int> Machine::slotsChangedIn(SpirvId header) const {
    std::set<SpirvId> visited;
    Effects effects;
    findEffects(header, visited, effects, module_.blocks.at(header).merge.operands[0]);
    return slotsOf(effects);
}

std::vector<int> Machine::slotsOf(const Effects& effects) const {
    std::set<int> slots{Iterations};
    if (effects.discards) {
        slots.insert(Discarded);
    }
    if (effects.emits) {
        slots.insert({Emitted, EmittedInStrip});
    }
    if (effects.loops > 1) {
        slots.insert({BlamedLine, BlamedIterations});
    }
    const auto add = [&](const Pointer& pointer) {
        const int size = pointer.type != nullptr && pointer.space == Pointer::Space::Slots
                             ? pointer.type->size
                             : 0;
        for (int slot = pointer.offset; slot < pointer.offset + size; ++slot) {
            slots.insert(slot);
        }
    };
    add(calls_.back().result);
    for (const SpirvId root : effects.written) {
        add(pointers_[root]);
    }
    return {slots.begin(), slots.end()};
}

// Collects the effects of the blocks that can be reached from `label`. It stops at blocks that have
// already been visited, and at the end of the loop.
void Machine::findEffects(SpirvId label, std::set<SpirvId>& visited, Effects& effects,
                          SpirvId afterLoop) const {
    for (std::vector<SpirvId> waiting{label}; !waiting.empty();) {
        const Block& block = module_.blocks.at(waiting.back());
        effects.leaves =
            effects.leaves || waiting.back() == afterLoop || block.successors().empty();
        const bool isNew = waiting.back() != afterLoop && visited.insert(waiting.back()).second;
        waiting.pop_back();
        if (!isNew) {
            continue;
        }
        effects.loops += block.merge.op == spv::OpLoopMerge ? 1 : 0;
        effects.discards = effects.discards || block.exit.op == spv::OpKill;
        for (const Statement& statement : block.body) {
            effects.emits = effects.emits || statement.op == spv::OpEmitVertex ||
                            statement.op == spv::OpEndPrimitive;
            for (const SpirvId pointer : module_.writtenBy(statement)) {
                effects.written.insert(module_.rootOf(pointer));
            }
            if (statement.op == spv::OpFunctionCall) {
                Effects called;
                findEffects(module_.functions.at(statement.operands[0]).blocks.front(), visited,
                            called, 0);
                // Of the variables that a function writes, only the global ones outlive the call.
                std::erase_if(called.written, [&](SpirvId root) {
                    return !module_.variables.contains(root) ||
                           module_.variables.at(root).storage == spv::StorageClassFunction;
                });
                effects.written.merge(called.written);
                effects.loops += called.loops;
                effects.discards = effects.discards || called.discards;
                effects.emits = effects.emits || called.emits;
            }
        }
        std::ranges::copy(block.successors(), std::back_inserter(waiting));
    }
}

Machine::Carried Machine::carry(Value mask, const std::vector<int>& slots) const {
    const auto variableFrom = [&](Value start) {
        return builder_.emit(Op::Variable, start.type(), {start});
    };
    Carried carried{variableFrom(mask), {}};
    for (const int slot : slots) {
        carried.slots.push_back(variableFrom(lanes_.slots[slot]));
    }
    return carried;
}

Lanes Machine::read(const Carried& carried, const std::vector<int>& slots, Lanes others) {
    others.mask = current(carried.mask);
    for (std::size_t i = 0; i < slots.size(); ++i) {
        others.slots[slots[i]] = current(carried.slots[i]);
    }
    return others;
}

void Machine::write(const Carried& carried, const std::vector<int>& slots, const Lanes& lanes) {
    assign(carried.mask, lanes.mask);
    for (std::size_t i = 0; i < slots.size(); ++i) {
        assign(carried.slots[i], lanes.slots[slots[i]]);
    }
}

}  // namespace raster::glsl
