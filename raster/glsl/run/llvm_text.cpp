// Writes the loop over a packet's lanes, and fills in each instruction's template from
// llvm_patterns.h.

#include "raster/glsl/run/llvm_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <utility>

#include "raster/glsl/front/public_types.h"
#include "raster/glsl/ir/finish.h"
#include "raster/glsl/optimize/optimize.h"
#include "raster/glsl/run/bindings.h"
#include "raster/glsl/run/llvm_patterns.h"
#include "raster/program.h"
#include "raster/texture/unit.h"

namespace raster::glsl {
namespace {

static_assert(offsetof(detail::Packet, inputs) == 8 && offsetof(detail::Packet, outputs) == 16 &&
              offsetof(detail::Packet, count) == 24 && offsetof(detail::Packet, stride) == 28);

constexpr std::string_view readPacket = R"(
%fields = load {ptr, ptr, ptr, i32, i32}, ptr %packet
%bindings = extractvalue {ptr, ptr, ptr, i32, i32} %fields, 0
%inputs = extractvalue {ptr, ptr, ptr, i32, i32} %fields, 1
%outputs = extractvalue {ptr, ptr, ptr, i32, i32} %fields, 2
%count = extractvalue {ptr, ptr, ptr, i32, i32} %fields, 3
%stride.32 = extractvalue {ptr, ptr, ptr, i32, i32} %fields, 4
%stride = zext i32 %stride.32 to i64
%bound = load {ptr, ptr}, ptr %bindings
%uniforms = extractvalue {ptr, ptr} %bound, 0
%samplers = extractvalue {ptr, ptr} %bound, 1
%firstLane.home = alloca i32
%budget = alloca i32
store i32 0, ptr %firstLane.home
)";

constexpr std::string_view startVector = R"(
br label %test
test:
%firstLane = load i32, ptr %firstLane.home
%isLeft = icmp slt i32 %firstLane, %count
br i1 %isLeft, label %vector, label %done
vector:
)";

constexpr std::string_view endVector = R"(
%nextLane = add i32 %firstLane, %width
store i32 %nextLane, ptr %firstLane.home
br label %test
retry:
call void %runAgain(ptr %context, ptr %packet)
br label %done
done:
ret void
}
)";

class Writer {
public:
    Writer(const Code& code, InstructionSet set, int width, const std::uint32_t* table, Retry retry)
        : code_(withLoopMemos(withLazyLevels(code))),
          retry_(retry),
          table_(table),
          set_(set),
          vectorLanes_(vectorLanesOf(set)),
          isSameInEveryLane_(sameInEveryLane(code_)),
          escapes_(code_.instructions.size()),
          width_(width) {
        findEscapes();
    }

    std::string function(std::string_view name) {
        const std::string_view cpu = set_ == InstructionSet::Avx512 ? "skylake-avx512"
                                     : set_ == InstructionSet::Avx2 ? "x86-64-v3"
                                                                    : "generic";
        text_ = fmt::format(
            R"(define void @{}(ptr %packet) nounwind "target-cpu"="{}" "prefer-vector-width"="512" "probe-stack"="inline-asm" {{)",
            name, cpu);
        text_ += readPacket;
        writeMemory();
        for (Id id = 0; id < std::ssize(code_.instructions); ++id) {
            if (id == code_.invariantCount) {
                text_ += startVector;
                add("store i32 {}, ptr %budget\n", maxLoopIterations);
                writeVectorStarts();
            }
            write(id);
            endBlockIfLong(id);
        }
        text_ += endVector;
        return std::move(text_);
    }

private:
    // Finds the values that are used after the If that computed them. Like a Variable, each needs a
    // place on the stack, which the generated code calls its `home`.
    void findEscapes() {
        const std::vector<Instruction>& all = code_.instructions;
        std::vector<Id> lastUse(all.size()), open;
        for (Id id = 0; id < std::ssize(all); ++id) {
            for (const Id operand : all[id].operands) {
                if (operand != noId) {
                    lastUse[operand] = id;
                }
            }
        }
        for (Id id = 0; id < std::ssize(all); ++id) {
            const auto outermost = std::ranges::partition_point(
                open, [&](Id start) { return std::cmp_less(lastUse[id], all[start].literal); });
            if (outermost != open.end()) {
                escapes_[id] = true;
                escapingFrom_[*outermost].push_back(id);
            }
            if (all[id].op == Op::If) {
                open.push_back(id);
            } else if (all[id].op == Op::EndIf) {
                open.pop_back();
            }
        }
    }

    void writeMemory() {
        const auto address = [](auto* pointer) {
            return reinterpret_cast<std::uintptr_t>(pointer);
        };
        add("%table = inttoptr i64 {} to ptr\n", address(table_));
        add("%sample = inttoptr i64 {} to ptr\n", address(textureUnitFor(set_)));
        add("%readsLevel = inttoptr i64 {} to ptr\n", address(readsLevelOfDetail));
        add("%runAgain = inttoptr i64 {} to ptr\n", address(retry_.run));
        add("%context = inttoptr i64 {} to ptr\n", address(retry_.context));
        add("%width = add i32 0, {}\n", width_);
        add("%array = alloca [{} x <{} x i32>]\n", code_.arrayWords, width_);
        add("%memos = alloca [{} x i32]\n", code_.memoWords);
        add("%lanes = add <{} x i32> zeroinitializer, {}\n", width_,
            laneList(width_, [](int lane) { return lane; }));
        add("%request = alloca [{} x i8], align 64\n", sizeof(TextureRequest));
        for (int row = 0; row < TextureRequest::RowCount; ++row) {
            add("%request.{0} = getelementptr [{1} x float], ptr %request, i32 {0}\n", row,
                TextureRequest::maxLanes);
        }
        for (Id id = 0; id < std::ssize(code_.instructions); ++id) {
            if (escapes_[id] || code_.instructions[id].op == Op::Variable) {
                expand("$r.home = alloca $T", id);
            }
        }
    }

    // Finds where each of the side-by-side vectors starts. One that would lie past the packet's end
    // repeats the packet's last vector.
    void writeVectorStarts() {
        add("%lastStart = sub i32 %count, {}\n", vectorLanes_);
        for (int first = 0; first < width_; first += vectorLanes_) {
            add("%wanted.{0} = add i32 %firstLane, {0}\n"
                "%start.{0} = call i32 @llvm.smin.i32(i32 %wanted.{0}, i32 %lastStart)\n"
                "%in.{0} = getelementptr float, ptr %inputs, i32 %start.{0}\n"
                "%out.{0} = getelementptr float, ptr %outputs, i32 %start.{0}\n",
                first);
        }
    }

    void writeRowAccess(Id id) {
        const Instruction& instruction = code_.instructions[id];
        const bool isInput = instruction.op == Op::Input;
        const Type type =
            isInput ? instruction.type : code_.instructions[instruction.operands[0]].type;
        const std::string whole = typeName(type, width_), part = typeName(type, vectorLanes_);
        const std::string suffix =
            fmt::format("v{0}{2}32.v{1}{2}32", isInput ? width_ : vectorLanes_,
                        isInput ? vectorLanes_ : width_, type == Type::Float ? 'f' : 'i');
        add("%v{}.row = mul i64 %stride, {}\n", id, instruction.literal);
        std::string joined = "poison";
        for (int first = 0; first < width_; first += vectorLanes_) {
            const std::string name = fmt::format("%v{}.from{}", id, first);
            add("{}.at = getelementptr float, ptr %{}.{}, i64 %v{}.row\n", name,
                isInput ? "in" : "out", first, id);
            if (isInput) {
                const std::string next =
                    first + vectorLanes_ == width_ ? fmt::format("%v{}", id) : name + ".joined";
                add("{0} = load {1}, ptr {0}.at, align 4\n{2} = call {3} "
                    "@llvm.vector.insert.{4}({3} {5}, {1} {0}, i64 {6})\n",
                    name, part, next, whole, suffix, joined, first);
                joined = next;
            } else {
                add("{0} = call {1} @llvm.vector.extract.{2}({3} {4}, i64 {5})\nstore {1} {0}, ptr "
                    "{0}.at, align 4\n",
                    name, part, suffix, whole, operandName(id, 0), first);
            }
        }
    }

    // LLVM's time to compile a basic block grows faster than the block's length. A branch that is
    // never taken cuts a long one in two.
    void endBlockIfLong(Id id) {
        constexpr int longestBlock = 1000;
        const bool hasBranched = code_.instructions[id].op >= Op::Spend;
        blockLength_ = hasBranched ? 0 : blockLength_ + widthOf(id) / vectorLanes_;
        if (blockLength_ > longestBlock) {
            add("%v{0}.never = icmp eq i32 %stride.32, -{0}\n"
                "br i1 %v{0}.never, label %done, label %cut{0}\ncut{0}:\n",
                id);
            blockLength_ = 0;
        }
    }

    // Loads an operand from the stack if it lives there, and broadcasts it if it is one value for
    // all lanes.
    void prepareOperand(Id user, int index) {
        const Id id = code_.instructions[user].operands[index];
        const std::string type = typeName(code_.instructions[id].type, widthOf(id));
        if (escapes_[id]) {
            add("%v{}.{} = load {}, ptr %v{}.home\n", user, index, type, id);
        }
        if (needsWidening(user, index)) {
            add("%v{0}.{1}.wide = shufflevector {2} {3}, {2} poison, <{4} x i32> zeroinitializer\n",
                user, index, type, narrowName(user, index), width_);
        }
    }

    void write(Id id) {
        const Instruction& instruction = code_.instructions[id];
        for (int i = 0; i < std::ssize(instruction.operands) && instruction.operands[i] != noId;
             ++i) {
            prepareOperand(id, i);
        }
        if (instruction.op == Op::Input || instruction.op == Op::Output) {
            writeRowAccess(id);
        }
        if (instruction.op == Op::If) {
            // The If's results are zeroed first, in case it is skipped. LLVM would otherwise treat
            // them, and all that depends on them, as undefined.
            for (const Id inner : escapingFrom_[id]) {
                expand("store $T zeroinitializer, ptr $r.home", inner);
            }
        }
        const bool hasOneAddress =
            instruction.operands[0] != noId && isSameInEveryLane_[instruction.operands[0]];
        expand(hasOneAddress ? llvmPatternForOneAddress(instruction.op)
                             : llvmPatternOf(instruction.op),
               id);
        if (escapes_[id]) {
            expand("store $T $r, ptr $r.home", id);
        }
    }

    void expand(std::string_view pattern, Id id) {
        for (std::size_t i = 0; i < pattern.size(); ++i) {
            text_ += pattern[i] == '$' ? meaningOf(pattern[++i], id) : pattern.substr(i, 1);
        }
        text_ += '\n';
    }

    std::string meaningOf(char letter, Id id) const {
        const Instruction& instruction = code_.instructions[id];
        const bool isFloat = instruction.type == Type::Float;
        const int width = widthOf(id);
        switch (letter) {
                // clang-format off
            case 'r': return fmt::format("%v{}", id);
            case 'i': return std::to_string(id);
            case 'n': return std::to_string(instruction.op == Op::Sample ? textureCallOf(id) : instruction.literal);
            case 'T': return typeName(instruction.type, width);
            
            case 'V': return fmt::format("v{}{}32", width, isFloat ? 'f' : 'i');
            case 'A': return typeName(code_.instructions[instruction.operands[0]].type, width);
            case 'B': return typeName(Type::Bool, width);
            case 'F': return typeName(Type::Float, width);
            case 'I': return typeName(Type::Int, width);
            case 'W': return std::to_string(width);
            case 'M': return fmt::format("<{} x i1>", width);
            case '=': return hasMaskRegisters() ? "bitcast" : "sext";
            case 'C': return std::to_string(TextureRequest::Red + instruction.literal);
            case 'Q': return laneList(width, [&](int lane) { return neighbourOf(lane, instruction.literal) % width; });
            default:  return operandName(id, letter - 'a');
                // clang-format on
        }
    }

    // Tells the texture unit which channels no instruction reads.
    std::uint32_t textureCallOf(Id id) const {
        auto call = std::bit_cast<TextureCall>(code_.instructions[id].literal);
        call.unusedChannels = 0b1111;
        while (code_.instructions[++id].op == Op::Channel) {
            call.unusedChannels &= ~(1U << code_.instructions[id].literal);
        }
        return std::bit_cast<std::uint32_t>(call);
    }

    // A value that is the same in every lane has a width of 1. It is computed just once, as on a
    // GPU's scalar unit.
    int widthOf(Id id) const {
        const Instruction& instruction = code_.instructions[id];
        const bool followsOperand = instruction.op == Op::Write || instruction.op == Op::If ||
                                    instruction.op == Op::BreakUnlessAny;
        return isSameInEveryLane_[followsOperand ? instruction.operands[0] : id] ? 1 : width_;
    }

    bool needsWidening(Id user, int index) const {
        const Id id = code_.instructions[user].operands[index];
        return widthOf(id) < widthOf(user) && code_.instructions[id].op != Op::Constant;
    }

    std::string narrowName(Id user, int index) const {
        const Id id = code_.instructions[user].operands[index];
        return escapes_[id] ? fmt::format("%v{}.{}", user, index) : fmt::format("%v{}", id);
    }

    std::string operandName(Id user, int index) const {
        const Instruction& operand = code_.instructions[code_.instructions[user].operands[index]];
        if (operand.op != Op::Constant) {
            return needsWidening(user, index) ? fmt::format("%v{}.{}.wide", user, index)
                                              : narrowName(user, index);
        }
        if (operand.type == Type::Float) {
            return fmt::format("splat (float bitcast (i32 {} to float))", operand.literal);
        }
        return fmt::format("splat ({} {})", laneTypeName(operand.type),
                           static_cast<std::int32_t>(operand.literal));
    }

    // Without mask registers a Bool is kept as 32 bits in each lane. If it were one bit, LLVM would
    // keep narrowing and widening it.
    bool hasMaskRegisters() const { return set_ == InstructionSet::Avx512; }

    std::string_view laneTypeName(Type type) const {
        return type == Type::Float                        ? "float"
               : type == Type::Bool && hasMaskRegisters() ? "i1"
                                                          : "i32";
    }

    std::string typeName(Type type, int width) const {
        return fmt::format("<{} x {}>", width, laneTypeName(type));
    }

    template <class NumberIn>
    static std::string laneList(int width, NumberIn numberIn) {
        std::vector<int> numbers(width);
        for (int lane = 0; lane < width; ++lane) {
            numbers[lane] = numberIn(lane);
        }
        return fmt::format("<i32 {}>", fmt::join(numbers, ", i32 "));
    }

    template <class... Arguments>
    void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        text_ += fmt::format(format, std::forward<Arguments>(arguments)...);
    }

    const Code code_;
    Retry retry_;
    const std::uint32_t* table_;  // This is the original code's, which outlives the machine code.
    InstructionSet set_;
    int vectorLanes_;
    std::vector<bool> isSameInEveryLane_, escapes_;
    std::map<Id, std::vector<Id>> escapingFrom_;  // The keys are Ifs.
    int width_;                                   // how many lanes run together
    int blockLength_ = 0;                         // in machine instructions, roughly
    std::string text_;
};

}  // namespace

std::string llvmTextOf(const Code& code, std::string_view name, InstructionSet set, Retry retry) {
    const Code better = optimized(code, /*sharesLoopBudget=*/retry.run != nullptr);
    return Writer(better, set, lanesRunTogether(better, set), code.table.data(), retry)
        .function(name);
}

}  // namespace raster::glsl
