// Lowering turns SPIR-V into Code by symbolic execution. The Machine runs the shader once, for all
// lanes, on Values in place of numbers, and each operation on a Value emits an instruction. Calls
// are inlined, and both sides of a branch are run, each with a mask of its active lanes.
//
// When lanes diverge, some must wait for the others: at the end of an `if`, a `switch`, a loop's
// body or a function. Such a place is a *join point*. `break`, `continue` and `return` just send
// lanes to a join point further out. A GPU's reconvergence stack works in the same way.
//
//   branches.cpp       ifs, switches and calls
//   loops.cpp          loops, and the budget that ends an endless one
//   counted_loops.cpp  loops that all lanes leave together
//   statements.cpp     statements that compute a value
//   notes.cpp          what a listener is told, if there is one
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "raster/glsl/lower/listener.h"
#include "raster/glsl/lower/memory.h"

namespace raster::glsl {

class Machine {
public:
    // Declares the global variables. This and the other functions may throw TooLarge or
    // Unsupported.
    Machine(const Module& module, const UniformLayout& uniforms, Builder& builder,
            Listener& listener);

    Values load(const Variable& global) const { return memory_.load(pointers_[global.id], lanes_); }
    void store(const Variable& global, const Values& values) {
        memory_.store(pointers_[global.id], values, lanes_);
    }

    // A geometry shader's EmitVertex() calls this. It is given the mask of the lanes that made the
    // call, and how many vertices came before, in all and in the current strip.
    std::function<void(Value mask, Value number, Value placeInStrip)> onEmitVertex;
    Value emittedCount() const { return lanes_.slots[Emitted]; }

    void runMain();
    void noteEnd(const Variable& output);

    Value isDiscarded() const { return lanes_.slots[Discarded]; }
    Value endlessLoopLine() const { return lanes_.slots[BlamedLine]; }  // an Int; 0 if none

private:
    // The first slots (memory.h) hold the machine's own state for each lane.
    enum OwnSlot {
        Discarded,
        Iterations,
        BlamedLine,
        BlamedIterations,
        Emitted,
        EmittedInStrip,
        OwnSlotCount
    };

    struct JoinPoint {
        SpirvId label;
        Value expected;  // No lane outside this mask can arrive.
        std::optional<Lanes> waiting{};
    };
    using Arrivals = std::vector<std::optional<Lanes>>;  // the waiting lanes of each join point

    struct Call {
        std::size_t joinPoint;  // the join point that its lanes return to
        Pointer result;
        SpirvId function;
    };

    // The Variable instructions that hold a mask and the slots that a loop changes. The loop has
    // one set, and each of its exits has another.
    struct Carried {
        Value mask;
        Values slots;
    };
    struct LoopExit {
        std::size_t joinPoint;
        Carried variables;
        bool isTaken = false;
    };
    struct Loop {
        std::vector<int> slots;
        std::vector<LoopExit> exits;
        std::size_t joinPoint;  // the join point at which the lanes that are still in the loop wait
    };

    // The side effects that some blocks, and the functions that they call, may have.
    struct Effects {
        std::set<SpirvId> written;  // variables and parameters
        int loops = 0;
        bool discards = false, emits = false;
        bool leaves = false;  // whether they may leave their loop by `break` or `return`
    };

    // branches.cpp
    void runFrom(SpirvId label);
    SpirvId runBlock(SpirvId label);
    SpirvId runIf(SpirvId label, const Block& block);
    void runSides(SpirvId label);
    SpirvId runRest(SpirvId label);
    SpirvId runSwitch(const Block& block);
    SpirvId runLoopCondition(const Block& block);
    void runSkippable(SpirvId label, Lanes lanes, const Lanes& before);
    Lanes branchTo(SpirvId from, SpirvId to, Value condition) const;
    Values call(SpirvId function, std::span<const Word> arguments);
    std::optional<std::size_t> joinPointAt(SpirvId label) const;
    void openJoinPoint(SpirvId label) { joinPoints_.push_back({label, lanes_.mask}); }
    void arrive(std::size_t joinPoint, Lanes lanes);
    void depart(std::size_t joinPoint, Value condition);
    void reconverge();
    Arrivals takeArrivals();
    void restore(Arrivals arrivals);

    // loops.cpp
    SpirvId runLoop(SpirvId header);
    void runBody(SpirvId start, SpirvId header);
    bool isAtTopOfLoop() const;
    void settleExits();
    void blameIfEndless(Value iterationsBefore, int line);
    std::vector<int> slotsChangedIn(SpirvId header) const;
    void findEffects(SpirvId label, std::set<SpirvId>& visited, Effects& effects,
                     SpirvId afterLoop) const;
    std::vector<int> slotsOf(const Effects& effects) const;
    Carried carry(Value mask, const std::vector<int>& slots) const;
    static Lanes read(const Carried& carried, const std::vector<int>& slots, Lanes others);
    static void write(const Carried& carried, const std::vector<int>& slots, const Lanes& lanes);

    // counted_loops.cpp
    std::optional<int> tripCountOf(SpirvId header);
    bool isWorthUnrolling(SpirvId header, int tripCount) const;
    void runTest(SpirvId header);
    SpirvId endCountedLoop(SpirvId header, int tripCount, Value iterationsBefore);
    SpirvId runUnrolledLoop(SpirvId header, int tripCount);
    SpirvId runCountedLoop(SpirvId header, int tripCount);

    // statements.cpp
    void run(const Statement& statement);
    void emitVertex();
    Values valueOf(const Statement& statement);
    Values valueOf(SpirvId id) const;
    Values builtInFunction(const Statement& statement);
    Values operatorResult(const Statement& statement);
    std::vector<Values> valuesOf(std::span<const Word> ids) const;

    // notes.cpp
    // The path to a variable or to a part of one, as the shader's author would write it.
    struct Path {
        std::string name;
        Values indices{};
        // If the path ends at one component of a vector, this points to the whole vector.
        Pointer pointer{};
        std::optional<Value> isOutside{};  // true in the lanes where an index is out of range
    };
    Path pathOf(SpirvId pointer) const;
    void noteStatement(const Statement& statement);
    void noteAccessChain(const Statement& statement);
    void noteDeclaration(const Variable& variable);
    void noteLoad(SpirvId pointer);
    void noteStore(SpirvId pointer);
    void noteProblems(const Statement& statement);
    void noteConstant(SpirvId id);
    void noteClampedDot(const Statement& statement);
    void noteTextureRead(const Statement& statement);
    void noteDerivative(const Statement& statement, const std::string& name);
    void noteUndefined(const Statement& statement, const std::string& name,
                       const std::string& problem, Value when);
    void noteCall(SpirvId function);
    void noteExit(const Block& block);
    void noteEachPart(Note note, const Values& indices, const DataType& type,
                      std::span<const Value> values);
    Values tell(Note note, const Values& values, std::optional<Value> when = {});

    const Module& module_;
    const UniformLayout& uniforms_;
    Builder& builder_;
    Memory memory_;

    Lanes lanes_;  // the active lanes
    std::vector<JoinPoint> joinPoints_;
    std::vector<Call> calls_;
    std::vector<Loop> loops_;

    std::vector<Values> values_;     // by SPIR-V id
    std::vector<Pointer> pointers_;  // by SPIR-V id
    int statementsRun_ = 0;

    Listener& rewriter_;
    Listener* listener_;  // This is rewriter_ if that takes notes, or else null.
    std::map<SpirvId, Path> paths_;
    std::map<Id, std::vector<Values>> dots_;  // the operands of dot products, by their results
};

}  // namespace raster::glsl
