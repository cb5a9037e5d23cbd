// Parses one stage's SPIR-V into types, constants, variables and functions. It does not validate
// its input, which glslang has just made. SPIR-V 1.0, section 2.4, gives the layout.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "raster/glsl/lower/data_type.h"

namespace raster::glsl {

using Word = std::uint32_t;
using SpirvId = std::uint32_t;

// Thrown for a shader that is valid, but needs a feature that Litness lacks.
struct Unsupported {
    int line;
    std::string problem;
};

struct Statement {
    spv::Op op = spv::OpNop;
    // the result's type, or for a pointer the type that it points to
    const DataType* type = nullptr;
    SpirvId result = 0;
    std::span<const Word> operands;
    int line = 0;
};

struct Block {
    std::vector<Statement> body;
    Statement merge;  // says where an if, a switch or a loop that starts here ends
    Statement exit;

    std::vector<SpirvId> successors() const;
};

struct Function {
    const DataType* resultType = nullptr;
    std::vector<SpirvId> parameters;
    std::vector<SpirvId> blocks;  // The first block is the entry.
};

struct Variable : Qualifiers {
    SpirvId id = 0;
    const DataType* type = nullptr;
    spv::StorageClass storage{};
    SpirvId initializer = 0;

    // These count the reads and writes in the text, whether or not those lines ever run.
    bool isRead = false;
    int writeCount = 0;
    // the constant that its last write stores in the whole variable, or 0
    SpirvId constantWritten = 0;

    bool isUniform() const {
        return storage == spv::StorageClassUniform || storage == spv::StorageClassUniformConstant;
    }

    // Returns the name by which the other stage and the program's user know the variable. For an
    // interface block, that is the block's name and not the instance's.
    const std::string& linkName() const {
        const DataType& single = type->kind == DataType::Kind::Array ? *type->element : *type;
        return single.isBlock ? single.name : name;
    }
};

class Module {
public:
    // Throws TooLarge if a type has too many scalars.
    explicit Module(std::vector<Word> words);
    Module(const Module&) = delete;
    Module& operator=(const Module&) = delete;

    // Returns the variable or parameter that a pointer points into, or 0 if the id is not a
    // pointer.
    SpirvId rootOf(SpirvId pointer) const;

    // Returns the pointers through which a statement may write.
    std::vector<SpirvId> writtenBy(const Statement& statement) const;

    std::vector<const Variable*> variablesIn(spv::StorageClass storage) const;
    const Variable* outputNamed(const std::string& linkName) const;  // or null
    std::string nameOf(SpirvId id) const;  // of a variable, a parameter or a function

    std::vector<const DataType*> typeOf;  // by id
    std::map<SpirvId, std::vector<Word>> constants;
    std::set<SpirvId> undefined;  // the constants that come from OpUndef
    std::map<SpirvId, Variable> variables;
    std::map<SpirvId, Function> functions;
    std::map<SpirvId, Block> blocks;
    SpirvId main = 0;
    std::map<Word, Word> executionModes;  // each spv::ExecutionMode, with its operand if it has one
    std::set<std::string> outputMembersUsed;  // the members of gl_PerVertex that the text mentions
    bool hasInvariantPosition = false;        // The shader declares "invariant gl_Position".

private:
    void note(const Statement& statement);
    void addType(const Statement& statement);
    void addConstant(const Statement& statement);
    void addToFunction(const Statement& statement);
    void noteAccesses(const Statement& statement);

    const std::vector<Word> words_;
    std::map<SpirvId, DataType> types_;
    // The variable or parameter that each pointer points into. Each of those maps to itself.
    std::map<SpirvId, SpirvId> baseOf_;
    // The key is an id and a member's index, or -1 for the id itself.
    std::map<std::pair<SpirvId, int>, Qualifiers> qualifiers_;
    Function* function_ = nullptr;
};

}  // namespace raster::glsl
