// The intermediate representation (IR) into which GLSL is lowered. It resembles what a GPU's shader
// core runs.
//
// Every value is one 32-bit scalar for each lane, and every lane runs every instruction. Where a
// shader branches, a Bool value, the *mask*, says which lanes took each side, and Select merges
// their results. Control instructions only skip or repeat work for all lanes together.
//
// Each instruction is defined to the last bit, so the interpreter and the JIT give the same bytes.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace raster::glsl {

// A Bool's bits are all ones or all zeros. An Int is signed or unsigned, depending on the operation
// that reads it.
enum class Type : std::uint8_t { None, Float, Int, Bool };

// The comments call an instruction's operands a, b and c. The functions in operators.h keep them
// inside the ranges given here.
enum class Op : std::uint8_t {
    // The arithmetic instructions, which arithmetic.h defines.
    Add,
    Subtract,
    Multiply,
    Divide,
    Fma,
    Negate,
    Abs,
    Min,
    Max,
    Sqrt,
    Floor,
    Round,
    Less,
    LessOrEqual,
    Equal,
    IntAdd,
    IntSubtract,
    IntMultiply,
    SignedDivide,    // b is not 0, and the result fits
    UnsignedDivide,  // b is not 0
    And,
    Or,
    Xor,
    ShiftLeft,  // b is from 0 to 31, for all three
    SignedShiftRight,
    UnsignedShiftRight,
    IntEqual,
    SignedLess,
    UnsignedLess,
    SignedToFloat,
    UnsignedToFloat,
    Truncate,     // a fits in a signed Int
    Reinterpret,  // the same bits, from Float to Int or from Int to Float
    OverBudget,   // a > b, where a counts a lane's loop iterations (see loop_budget.cpp)
    Select,       // a ? b : c; one that merges branches has a fourth operand (see lean_merges.cpp)

    Constant,  // the bits in `literal`
    Uniform,   // word a of the draw's uniforms
    Table,     // word a of Code::table
    Input,     // row `literal` of the packet's inputs; a row holds one scalar for all lanes
    Output,    // stores a in row `literal` of the packet's outputs

    // Reads a from another lane of the same 2×2 quad. Bits 2i and 2i + 1 of `literal` say which
    // lane of the quad lane i reads.
    Neighbour,

    // Sample calls the texture unit. Its operands are the input rows of a TextureRequest, and
    // `literal` is a TextureCall. Each Channel that directly follows it reads one channel of the
    // result.
    Sample,
    Channel,
    // Says whether the level of detail matters to sampler `literal`. This appears only in code from
    // lazy_levels.cpp.
    ReadsLevel,

    // Per-lane memory, which holds large arrays.
    ClearArray,  // zeroes `literal` words, starting at word a, which is a constant
    LoadArray,   // loads word a
    StoreArray,  // stores b in word a, in the lanes where c is true

    // Memory that a packet's lanes share. These appear only in code from loop_memos.cpp.
    LoadMemo,   // loads word a + `literal`
    StoreMemo,  // stores b there

    // Mutable variables, which carry values from one iteration of a loop to the next, and out of
    // the loop.
    Variable,  // declares a variable whose first value is a
    Read,      // reads variable a
    Write,     // stores b in variable a

    // These two appear only in code that is run with a Hook (run/hook.h).
    NoteValue,  // a copy of a, as one of the values of the next Note
    Note,       // reports Code::notes[literal] for the lanes where a is true

    // Takes `literal` loop iterations from a budget that all lanes share. This appears only in code
    // from loop_budget.cpp.
    Spend,

    // Control flow. A jump goes to just after the instruction whose index is `literal`. That is the
    // EndIf for an If, the EndLoop for a BreakUnlessAny, and the Loop for an EndLoop.
    If,  // skips to its EndIf when a is false in every lane
    EndIf,
    Loop,            // If it has an operand, that is its constant number of iterations.
    BreakUnlessAny,  // leaves the loop when a is false in every lane
    EndLoop,
};

constexpr bool isArithmetic(Op op) {
    return op <= Op::Select;
}

constexpr int neighbourOf(int lane, std::uint32_t literal) {
    return (lane & ~3) + static_cast<int>(literal >> 2 * (lane & 3) & 3);
}

// An instruction's index in the list also identifies its result.
using Id = std::int32_t;
inline constexpr Id noId = -1;

struct Instruction {
    Op op{};
    Type type = Type::None;
    std::array<Id, 5> operands{noId, noId, noId, noId, noId};
    std::uint32_t literal = 0;

    bool operator==(const Instruction&) const = default;
};

// Describes what a shader has just done, in the terms of its source text. lower/notes.cpp makes
// these.
struct Note {
    enum class Kind : std::uint8_t {
        Input,    // the shader has read an input
        Uniform,  // the shader has read a uniform
        Assignment,
        Argument,
        Result,     // of a function
        Condition,  // of an `if` or a loop
        Discard,
        TextureRead,  // Its values are the rows of a TextureRequest.
        // The remaining kinds help to diagnose what has gone wrong.
        Problem,      // an undefined result, a NaN or an infinity: the operands, then the result
        Declaration,  // of a variable with no value
        ClampedDot,   // A dot product was negative, and has been clamped to 0.
        Use,          // of a variable
        LightingDot,  // A dot product is clamped to 0: its two vectors, then its result.
        Zero,         // The constant 0 is stored in a variable.
    };

    Kind kind{};
    // Each "{}" stands for an array index, taken from the first `indexCount` values.
    std::string name{};
    int indexCount = 0;
    Type type = Type::Float;
    bool isUnsigned = false;
    bool isComponent = false;  // One component was assigned, but the values are the whole vector's.
    int line = 0;
    std::string function{};
    int depth = 0;  // how deeply calls are nested

    int firstSlot = 0, slotCount = 0;  // the variable's slots (lower/memory.h), if it has any
    // the number of scalars in each operand of a problem, then in its result
    std::vector<int> sizes{};
    std::string problem{};
    std::uint32_t textureCall = 0;

    // True for a problem whose result could be any value at all, such as a read from outside an
    // array. The other problems have a few results that drivers really give.
    bool isArbitrary = false;
};

// One stage of a program.
struct Code {
    std::vector<Instruction> instructions;
    std::vector<int> lines;  // the GLSL source line of each instruction
    std::vector<std::uint32_t> table;
    int arrayWords = 0;
    std::vector<Note> notes{};

    // This many leading instructions depend only on uniforms and constants, so they run once for a
    // whole packet.
    Id invariantCount = 0;
    int memoWords = 0;

    bool has(Op op) const;
};

}  // namespace raster::glsl
