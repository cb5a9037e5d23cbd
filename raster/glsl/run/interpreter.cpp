// The interpreter. Each instruction has one register for its result, with a word for each lane.

#include "raster/glsl/run/interpreter.h"

#include <algorithm>
#include <cstring>

#include "raster/glsl/ir/arithmetic.h"
#include "raster/glsl/run/bindings.h"
#include "raster/glsl/run/hook.h"
#include "raster/texture/unit.h"

namespace raster::glsl {
namespace {

// Runs `Width` lanes together, as a GPU runs a warp.
template <int Width>
class Interpreter {
public:
    using Register = std::array<std::uint32_t, Width>;

    Interpreter(const Code& code, const detail::Packet& packet,
                std::vector<Register>& memory = keptMemory())
        : code_(code), packet_(packet), bindings_(*static_cast<const Bindings*>(packet.uniforms)) {
        // An absent operand has the id -1, so one spare register comes before the first.
        memory.resize(std::max(memory.size(), 1 + code.instructions.size() + code.arrayWords));
        registers_ = memory.data() + 1;
        array_ = registers_ + code.instructions.size();
    }

    // This uses memory of its own, because a hook may run other shaders on the same thread.
    static void runUnder(Hook& hook, const Code& code, const detail::Packet& packet) {
        std::vector<Register> memory;
        Interpreter interpreter(code, packet, memory);
        for (Id id = 0; id < std::ssize(code.instructions); ++id) {
            const Id next = interpreter.step(id, 0);
            hook.after(id, code.instructions[id], {interpreter.registers_->data(), Width});
            id = next;
        }
    }

    // Runs the packet's lanes, `Width` at a time. Returns the first lane that was not run because
    // fewer than `Width` were left.
    int runFrom(int firstLane) {
        for (Id start = 0; firstLane + Width <= packet_.count;
             firstLane += Width, start = code_.invariantCount) {
            for (Id id = start; id < std::ssize(code_.instructions); ++id) {
                id = step(id, firstLane);
            }
        }
        return firstLane;
    }

private:
    // The registers are kept between calls, so that a frame allocates nothing.
    static std::vector<Register>& keptMemory() {
        thread_local std::vector<Register> memory;
        return memory;
    }

    // Runs one instruction, and returns the id of the one after which execution continues.
    RASTER_INLINE Id step(Id id, int firstLane) {
        const Instruction& instruction = code_.instructions[id];
        const std::uint32_t literal = instruction.literal;
        const Register &a = registers_[instruction.operands[0]],
                       &b = registers_[instruction.operands[1]],
                       &c = registers_[instruction.operands[2]];
        Register& result = registers_[id];
        const auto eachLane = [&](auto valueIn) {
            // This is a temporary, so that the compiler knows that it aliases no operand.
            Register computed;
            for (int lane = 0; lane < Width; ++lane) {
                computed[lane] = valueIn(lane);
            }
            result = computed;
        };
        switch (instruction.op) {
            case Op::Constant:
                result.fill(literal);
                break;
            case Op::Uniform:
                eachLane([&](int lane) { return bindings_.firstWord[a[lane]]; });
                break;
            case Op::Table:
                eachLane([&](int lane) { return code_.table[a[lane]]; });
                break;
            case Op::Input:
                std::memcpy(&result, &packet_.inputs[literal * packet_.stride + firstLane],
                            sizeof result);
                break;
            case Op::Output:
                std::memcpy(&packet_.outputs[literal * packet_.stride + firstLane], &a, sizeof a);
                break;
            case Op::Neighbour:
                eachLane([&](int lane) { return a[neighbourOf(lane, literal) % Width]; });
                break;
            case Op::Sample:
                sample(instruction);
                break;
            case Op::Channel:
                std::memcpy(&result, request_.rows[TextureRequest::Red + literal], sizeof result);
                break;
            case Op::ClearArray:
                std::fill_n(&array_[a[0]], literal, Register{});
                break;
            case Op::LoadArray:
                eachLane([&](int lane) { return array_[a[lane]][lane]; });
                break;
            case Op::StoreArray:
                for (int lane = 0; lane < Width; ++lane) {
                    array_[a[lane]][lane] = c[lane] != 0 ? b[lane] : array_[a[lane]][lane];
                }
                break;
            case Op::Variable:
            case Op::Read:
            case Op::NoteValue:
                result = a;
                break;
            case Op::Write:
                registers_[instruction.operands[0]] = b;
                break;
            case Op::If:
            case Op::BreakUnlessAny:
                return a == Register{} ? static_cast<Id>(literal) : id;
            case Op::EndLoop:
                return static_cast<Id>(literal);
            default:
                withMeaningOf(instruction.op, [&](auto meaning) {
                    eachLane([&](int lane) { return meaning(a[lane], b[lane], c[lane]); });
                });
        }
        return id;
    }

    void sample(const Instruction& instruction) {
        for (std::size_t row = 0; row < instruction.operands.size(); ++row) {
            std::memcpy(request_.rows[row], &registers_[instruction.operands[row]],
                        sizeof(Register));
        }
        textureUnitFor(InstructionSet::Portable)(bindings_.samplers.data(),
                                                 std::bit_cast<TextureCall>(instruction.literal),
                                                 request_, Width);
    }

    const Code& code_;
    const detail::Packet& packet_;
    const Bindings& bindings_;
    Register* registers_;  // one for each instruction's result
    Register* array_;
    TextureRequest request_;
};

}  // namespace

void interpret(const Code& code, const detail::Packet& packet, Hook& hook) {
    (packet.count == widestGroup ? Interpreter<widestGroup>::runUnder
     : packet.count == 4         ? Interpreter<4>::runUnder
                                 : Interpreter<1>::runUnder)(hook, code, packet);
}

// A shader that takes derivatives always gets whole quads, so it never runs a lane alone.
void interpret(const Code& code, const detail::Packet& packet) {
    int lane = packet.count >= 16 ? Interpreter<16>(code, packet).runFrom(0) : 0;
    lane = packet.count - lane >= 4 ? Interpreter<4>(code, packet).runFrom(lane) : lane;
    if (lane < packet.count) {
        Interpreter<1>(code, packet).runFrom(lane);
    }
}

}  // namespace raster::glsl
