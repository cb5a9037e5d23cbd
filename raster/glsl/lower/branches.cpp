// Lowers ifs, switches and calls, at which lanes diverge and later reconverge. machine.h explains
// the scheme.
#include <algorithm>
#include <map>
#include <utility>

#include "raster/glsl/ir/operators.h"
#include "raster/glsl/lower/machine.h"

namespace raster::glsl {
namespace {

constexpr SpirvId noLabel = 0;

// Lowering recurses once for each open join point, so this limits the depth of the stack.
constexpr std::size_t maxJoinPoints = 2000;

// Replaces the values of `kept` with those of `others` in the lanes where `mask` is false. For the
// lanes that are still active, `simpler` must be as good as `mask` (see lean_merges.cpp).
void keepWhere(Value mask, Value simpler, Values& kept, const Values& others) {
    for (std::size_t i = 0; i < std::min(kept.size(), others.size()); ++i) {
        if (!kept[i].isSameAs(others[i])) {
            kept[i] =
                mask.builder->emit(Op::Select, kept[i].type(), {mask, kept[i], others[i], simpler});
        }
    }
}

// Returns what `mask` comes to in the lanes where `known` is true.
Value given(Value known, Value mask, int depth = 4) {
    if (mask.isSameAs(known)) {
        return mask.builder->boolean(true);
    }
    return mask.instruction().op == Op::And && depth > 0
               ? given(known, mask.operand(0), depth - 1) & given(known, mask.operand(1), depth - 1)
               : mask;
}

// Returns whether the block ends in an `if` whose `else` is nothing but another `if`.
bool hasElseIf(const Module& module, const Block& block) {
    const Block& next = module.blocks.at(block.exit.operands[2]);
    if (block.exit.operands[2] == block.merge.operands[0] ||
        next.merge.op != spv::OpSelectionMerge || next.exit.op != spv::OpBranchConditional) {
        return false;
    }
    const Block& afterNext = module.blocks.at(next.merge.operands[0]);
    return afterNext.body.empty() && afterNext.exit.op == spv::OpBranch &&
           afterNext.merge.op == spv::OpNop &&
           afterNext.exit.operands[0] == block.merge.operands[0];
}

}  // namespace

Machine::Machine(const Module& module, const UniformLayout& uniforms, Builder& builder,
                 Listener& listener)
    : module_(module),
      uniforms_(uniforms),
      builder_(builder),
      memory_(module, uniforms, builder),
      lanes_{builder.boolean(true), Values(OwnSlotCount, builder.integer(0))},
      values_(module.typeOf.size()),
      pointers_(module.typeOf.size()),
      rewriter_(listener),
      listener_(listener.takesNotes() ? &listener : nullptr) {
    listener.start(builder);
    lanes_.slots[Discarded] = builder.boolean(false);
    for (const auto& [id, variable] : module.variables) {
        if (variable.storage != spv::StorageClassFunction) {
            pointers_[id] = memory_.declare(variable, lanes_);
            noteDeclaration(variable);
        }
    }
}

void Machine::runMain() {
    call(module_.main, {});
}

// Runs blocks from `label` on, until every active lane is waiting at some join point.
void Machine::runFrom(SpirvId label) {
    if (joinPoints_.size() > maxJoinPoints) {
        throw TooLarge();
    }
    while (!lanes_.mask.isNever()) {
        if (const std::optional<std::size_t> joinPoint = joinPointAt(label)) {
            return depart(*joinPoint, builder_.boolean(true));
        }
        settleExits();
        label = module_.blocks.at(label).merge.op == spv::OpLoopMerge ? runLoop(label)
                                                                      : runBlock(label);
    }
}

// Runs one block, and returns the label of the block that the active lanes run next.
SpirvId Machine::runBlock(SpirvId label) {
    const Block& block = module_.blocks.at(label);
    for (const Statement& statement : block.body) {
        run(statement);
    }
    builder_.setLine(block.exit.line);
    noteExit(block);
    switch (block.exit.op) {
        case spv::OpBranch:
            lanes_ = branchTo(label, block.exit.operands[0], builder_.boolean(true));
            return block.exit.operands[0];
        case spv::OpBranchConditional:
            return block.merge.op == spv::OpSelectionMerge ? runIf(label, block)
                                                           : runLoopCondition(block);
        case spv::OpSwitch:
            return runSwitch(block);
        case spv::OpKill:
            lanes_.slots[Discarded] = builder_.boolean(true);
            break;
        case spv::OpReturnValue:
            memory_.store(calls_.back().result, valueOf(block.exit.operands[0]), lanes_);
            break;
        default:
            break;
    }
    depart(calls_.back().joinPoint, builder_.boolean(true));
    return noLabel;
}

SpirvId Machine::runIf(SpirvId label, const Block& block) {
    const Lanes before = lanes_;
    Arrivals earlier = takeArrivals();
    openJoinPoint(block.merge.operands[0]);
    runSides(label);
    reconverge();
    const bool someLeft = std::ranges::any_of(
        joinPoints_, [](const JoinPoint& outer) { return outer.waiting.has_value(); });
    // A loop tests for itself whether all its lanes have left it, but not for `continue`.
    const bool maySkipRest =
        someLeft && (!isAtTopOfLoop() || joinPoints_.back().waiting.has_value());
    lanes_.mask = someLeft ? lanes_.mask : before.mask;
    restore(std::move(earlier));
    return maySkipRest ? runRest(block.merge.operands[0]) : block.merge.operands[0];
}

// Runs both sides of an `if`. An `else` that is just another `if` normally nests inside an If
// instruction, which skips the rest of the chain. But the time to compile deeply nested code grows
// with the square of its depth, so the later links of a long chain follow one another instead.
void Machine::runSides(SpirvId label) {
    constexpr std::size_t deepestNesting = 24;
    while (true) {
        const Block& block = module_.blocks.at(label);
        const std::span<const Word> branch = block.exit.operands;
        const Value condition = valueOf(branch[0])[0];
        const Lanes before = lanes_;
        Lanes ifTrue = branchTo(label, branch[1], condition),
              ifFalse = branchTo(label, branch[2], ~condition);
        if (joinPoints_.size() < deepestNesting || ifFalse.mask.isNever() ||
            !hasElseIf(module_, block)) {
            runSkippable(branch[2], std::move(ifFalse), before);
            return runSkippable(branch[1], std::move(ifTrue), before);
        }
        // The lanes go straight to the chain's end, and not through each link's empty merge block.
        const SpirvId end = std::exchange(joinPoints_.back().label, block.merge.operands[0]);
        runSkippable(branch[1], std::move(ifTrue), before);
        joinPoints_.back().label = end;
        lanes_ = std::move(ifFalse);
        label = branch[2];
        for (const Statement& statement : module_.blocks.at(label).body) {
            run(statement);
        }
        builder_.setLine(module_.blocks.at(label).exit.line);
        noteExit(module_.blocks.at(label));
    }
}

// Runs what follows an early `return`, `continue` or `discard`, so that it is skipped if no lane is
// left. The extra join point, at which no lane arrives, shows that an If is open.
SpirvId Machine::runRest(SpirvId label) {
    if (joinPoints_.size() > maxJoinPoints / 20) {
        return label;
    }
    const Lanes before = lanes_;
    openJoinPoint(noLabel);
    runSkippable(label, before, before);
    reconverge();
    return noLabel;
}

// Each case is a join point too, since lanes may also fall through into it from the case above.
// glslang numbers the cases' labels in the order of the text.
SpirvId Machine::runSwitch(const Block& block) {
    const std::span<const Word> table = block.exit.operands;
    const Value selector = valueOf(table[0])[0];
    std::map<SpirvId, Value, std::greater<>> cases;
    const auto add = [&](SpirvId label, Value chosen) {
        Value& sum = cases.try_emplace(label, chosen).first->second;
        sum = sum | chosen;
    };
    Value isDefault = builder_.boolean(true);
    for (std::size_t i = 2; i < table.size(); i += 2) {
        const Value chosen = equal(selector, builder_.constant(Type::Int, table[i]));
        add(table[i + 1], chosen);
        isDefault = isDefault & ~chosen;
    }
    add(table[1], isDefault);

    const Lanes before = lanes_;
    const std::size_t end = joinPoints_.size();
    openJoinPoint(block.merge.operands[0]);
    for (const auto& [label, chosen] : cases) {
        if (label != joinPoints_[end].label) {
            openJoinPoint(label);
        }
        arrive(*joinPointAt(label), {before.mask & chosen, before.slots});
    }
    while (joinPoints_.size() > end + 1) {
        const SpirvId label = joinPoints_.back().label;
        reconverge();
        runSkippable(label, lanes_, before);
    }
    reconverge();
    return block.merge.operands[0];
}

// Runs a loop's condition. The lanes that fail it go to wait at a join point, and the others stay
// active.
SpirvId Machine::runLoopCondition(const Block& block) {
    const std::span<const Word> branch = block.exit.operands;
    depart(*joinPointAt(branch[2]), ~valueOf(branch[0])[0]);
    return branch[1];
}

// Runs one side of a branch inside an If instruction. If that is skipped, its results are garbage,
// so only the lanes that entered may keep anything from it. That holds even for a helper lane.
// Otherwise its neighbour's derivatives would depend on what else is in the vector, and the
// renderers would differ.
void Machine::runSkippable(SpirvId label, Lanes lanes, const Lanes& before) {
    const Value entered = lanes.mask;
    lanes_ = std::move(lanes);
    if (entered.constantBits() || joinPointAt(label)) {
        return runFrom(label);
    }
    Arrivals earlier = takeArrivals();
    builder_.emit(Op::If, Type::None, {entered});
    runFrom(label);
    builder_.emit(Op::EndIf, Type::None);
    for (JoinPoint& joinPoint : joinPoints_) {
        if (joinPoint.waiting) {
            joinPoint.waiting->mask = entered & joinPoint.waiting->mask;
            keepWhere(entered, builder_.boolean(true), joinPoint.waiting->slots, before.slots);
        }
    }
    restore(std::move(earlier));
}

// Returns the active lanes in which `condition` holds, as they are on entering block `to`. A phi in
// that block picks a value by the block that came before. It is lowered as a slot, which each
// incoming branch stores to.
Lanes Machine::branchTo(SpirvId from, SpirvId to, Value condition) const {
    Lanes lanes{lanes_.mask & condition, lanes_.slots};
    for (const Statement& phi : module_.blocks.at(to).body) {
        for (std::size_t i = 0; phi.op == spv::OpPhi && i < phi.operands.size(); i += 2) {
            if (phi.operands[i + 1] == from) {
                memory_.store(pointers_[phi.result], valueOf(phi.operands[i]), lanes);
            }
        }
    }
    return lanes;
}

Values Machine::call(SpirvId function, std::span<const Word> arguments) {
    const Function& called = module_.functions.at(function);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        pointers_[called.parameters[i]] = pointers_[arguments[i]];
        values_[called.parameters[i]] = valueOf(arguments[i]);
    }
    const Lanes before = lanes_;
    calls_.push_back({joinPoints_.size(), memory_.addSlots(*called.resultType, lanes_), function});
    noteCall(function);
    for (const SpirvId label : called.blocks) {
        for (const Statement& statement : module_.blocks.at(label).body) {
            if (statement.op == spv::OpPhi) {
                pointers_[statement.result] = memory_.addSlots(*statement.type, lanes_);
            }
        }
    }
    openJoinPoint(noLabel);
    runFrom(called.blocks.front());
    reconverge();

    Values result = memory_.load(calls_.back().result, lanes_);
    calls_.pop_back();
    lanes_.mask = before.mask;
    lanes_.slots.resize(before.slots.size());
    if (!calls_.empty() && !isDiscarded().isSameAs(before.slots[Discarded])) {
        depart(calls_.back().joinPoint, isDiscarded());  // A discard returns from every function.
    }
    return result;
}

std::optional<std::size_t> Machine::joinPointAt(SpirvId label) const {
    const auto found = std::ranges::find(joinPoints_, label, &JoinPoint::label);
    return found != joinPoints_.end() ? std::optional(found - joinPoints_.begin()) : std::nullopt;
}

void Machine::arrive(std::size_t joinPoint, Lanes lanes) {
    if (lanes.mask.isNever()) {
        return;
    }
    std::optional<Lanes>& waiting = joinPoints_[joinPoint].waiting;
    if (waiting) {
        keepWhere(lanes.mask, given(joinPoints_[joinPoint].expected, lanes.mask), lanes.slots,
                  waiting->slots);
        lanes.mask = lanes.mask | waiting->mask;
    }
    waiting = std::move(lanes);
}

// Sends the active lanes in which `condition` holds to wait at a join point. The others stay
// active.
void Machine::depart(std::size_t joinPoint, Value condition) {
    arrive(joinPoint, {lanes_.mask & condition, lanes_.slots});
    lanes_.mask = lanes_.mask & ~condition;
}

// Closes the innermost join point, and makes the lanes that wait there the active ones.
void Machine::reconverge() {
    lanes_ = std::move(joinPoints_.back().waiting)
                 .value_or(Lanes{builder_.boolean(false), lanes_.slots});
    joinPoints_.pop_back();
}

// Sets aside the lanes that are already waiting, so that those that arrive from inside an If or a
// Loop can be told apart from them. restore() puts them back.
Machine::Arrivals Machine::takeArrivals() {
    Arrivals arrivals;
    for (JoinPoint& joinPoint : joinPoints_) {
        arrivals.push_back(std::exchange(joinPoint.waiting, std::nullopt));
    }
    return arrivals;
}

void Machine::restore(Arrivals arrivals) {
    for (std::size_t i = 0; i < arrivals.size(); ++i) {
        if (std::optional<Lanes> later =
                std::exchange(joinPoints_[i].waiting, std::move(arrivals[i]))) {
            arrive(i, std::move(*later));
        }
    }
}

}  // namespace raster::glsl
