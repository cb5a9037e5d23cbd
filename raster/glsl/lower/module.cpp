// Reads SPIR-V one instruction at a time, and files each in the Module.

#define SPV_ENABLE_UTILITY_CODE
#include "raster/glsl/lower/module.h"

#include <fmt/core.h>
#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <array>
#include <utility>

#include "raster/glsl/ir/builder.h"

namespace raster::glsl {
namespace {

using Kind = DataType::Kind;

constexpr std::int64_t maxScalarsInType = 65'536;

std::string stringIn(std::span<const Word> words) {
    return reinterpret_cast<const char*>(words.data());
}

void decorate(Qualifiers& qualifiers, std::span<const Word> decoration) {
    if (decoration[0] == spv::DecorationBuiltIn) {
        qualifiers.builtIn = static_cast<spv::BuiltIn>(decoration[1]);
    } else if (decoration[0] == spv::DecorationFlat) {
        qualifiers.interpolation = Interpolation::Flat;
    } else if (decoration[0] == spv::DecorationNoPerspective) {
        qualifiers.interpolation = Interpolation::NoPerspective;
    } else if (decoration[0] == spv::DecorationCentroid) {
        qualifiers.isCentroid = true;
    }
}

// Returns the letter that comes before "vec" or "sampler" in a type's name, as in "ivec3".
std::string_view letterOf(Kind scalar) {
    return scalar == Kind::Int ? "i" : scalar == Kind::Uint ? "u" : scalar == Kind::Bool ? "b" : "";
}

std::string samplerNameOf(Kind scalar, std::span<const Word> image) {
    constexpr std::array shapes{"1D", "2D", "3D", "Cube", "2DRect", "Buffer"};
    return fmt::format("{}sampler{}{}{}{}", letterOf(scalar), shapes.at(image[1]),
                       image[4] != 0 ? "MS" : "", image[3] != 0 ? "Array" : "",
                       image[2] == 1 ? "Shadow" : "");
}

int checkedSize(std::int64_t scalars) {
    if (scalars > maxScalarsInType) {
        throw TooLarge();
    }
    return static_cast<int>(scalars);
}

DataType repeated(Kind kind, const DataType& element, Word count) {
    const std::string name =
        kind == Kind::Array    ? fmt::format("{}[{}]", element.name, count)
        : kind == Kind::Vector ? fmt::format("{}vec{}", letterOf(element.kind), count)
        : std::cmp_equal(element.count, count) ? fmt::format("mat{}", count)
                                               : fmt::format("mat{}x{}", count, element.count);
    return {.kind = kind,
            .name = name,
            .size = checkedSize(std::int64_t{element.size} * count),
            .element = &element,
            .count = static_cast<int>(count),
            .holdsArray = kind == Kind::Array};
}

}  // namespace

std::vector<SpirvId> Block::successors() const {
    std::vector<SpirvId> labels;
    if (exit.op == spv::OpBranch) {
        labels = {exit.operands[0]};
    } else if (exit.op == spv::OpBranchConditional) {
        labels = {exit.operands[1], exit.operands[2]};
    }
    for (std::size_t i = 1; exit.op == spv::OpSwitch && i < exit.operands.size(); i += 2) {
        labels.push_back(exit.operands[i]);
    }
    return labels;
}

Module::Module(std::vector<Word> words) : words_(std::move(words)) {
    constexpr std::size_t idCountAt = 3, headerWords = 5;
    typeOf.resize(words_[idCountAt]);
    int line = 1;
    for (std::size_t at = headerWords; at < words_.size();
         at += words_[at] >> spv::WordCountShift) {
        const auto op = static_cast<spv::Op>(words_[at] & spv::OpCodeMask);
        const auto rest =
            std::span(words_).subspan(at + 1, (words_[at] >> spv::WordCountShift) - 1);
        bool hasResult = false, hasType = false;
        spv::HasResultAndType(op, &hasResult, &hasType);
        if (op == spv::OpLine) {
            line = static_cast<int>(rest[1]);
            continue;
        }
        const Statement statement{op, hasType ? typeOf[rest[0]] : nullptr,
                                  hasResult ? rest[hasType] : 0,
                                  rest.subspan(int{hasType} + int{hasResult}), line};
        typeOf[statement.result] = statement.type;
        if (op == spv::OpVariable) {
            variables[statement.result] = {qualifiers_[{statement.result, -1}], statement.result,
                                           statement.type, static_cast<spv::StorageClass>(rest[2]),
                                           rest.size() > 3 ? rest[3] : 0};
            baseOf_[statement.result] = statement.result;
        }
        if (op == spv::OpFunction || function_ != nullptr) {
            addToFunction(statement);
        } else if (op >= spv::OpTypeVoid && op <= spv::OpTypeFunction) {
            addType(statement);
        } else if ((op >= spv::OpConstantTrue && op <= spv::OpConstantNull) || op == spv::OpUndef) {
            addConstant(statement);
        } else {
            note(statement);
        }
    }
}

void Module::note(const Statement& statement) {
    const std::span<const Word> operands = statement.operands;
    switch (statement.op) {
        case spv::OpEntryPoint:
            main = operands[1];
            break;
        case spv::OpExecutionMode:
            executionModes[operands[1]] = operands.back();
            break;
        case spv::OpName:
            qualifiers_[{operands[0], -1}].name = stringIn(operands.subspan(1));
            break;
        case spv::OpMemberName:
            qualifiers_[{operands[0], operands[1]}].name = stringIn(operands.subspan(2));
            break;
        case spv::OpDecorate:
            decorate(qualifiers_[{operands[0], -1}], operands.subspan(1));
            if (operands[1] == spv::DecorationBlock) {
                types_[operands[0]].isBlock = true;
            }
            break;
        case spv::OpMemberDecorate:
            decorate(qualifiers_[{operands[0], operands[1]}], operands.subspan(2));
            hasInvariantPosition = hasInvariantPosition ||
                                   (operands[2] == spv::DecorationInvariant &&
                                    qualifiers_[{operands[0], operands[1]}].name == "gl_Position");
            break;
        default:
            break;
    }
}

void Module::addType(const Statement& statement) {
    const std::span<const Word> operands = statement.operands;
    DataType& type = types_[statement.result];
    typeOf[statement.result] = &type;
    switch (statement.op) {
        case spv::OpTypeBool:
            type = {Kind::Bool, "bool", 1};
            break;
        case spv::OpTypeInt:
            type =
                operands[1] != 0 ? DataType{Kind::Int, "int", 1} : DataType{Kind::Uint, "uint", 1};
            break;
        case spv::OpTypeFloat:
            type = {Kind::Float, "float", 1};
            break;
        case spv::OpTypeImage:
            type = {Kind::Sampler, samplerNameOf(typeOf[operands[0]]->kind, operands), 1};
            break;
        case spv::OpTypeVector:
        case spv::OpTypeMatrix:
            type = repeated(statement.op == spv::OpTypeVector ? Kind::Vector : Kind::Matrix,
                            *typeOf[operands[0]], operands[1]);
            break;
        case spv::OpTypeArray:
            type = repeated(Kind::Array, *typeOf[operands[0]], constants.at(operands[1])[0]);
            break;
        case spv::OpTypeStruct:
            type.kind = Kind::Struct;
            type.name = qualifiers_[{statement.result, -1}].name;
            for (const SpirvId member : operands) {
                type.members.push_back({qualifiers_[{statement.result, type.members.size()}],
                                        typeOf[member], type.size});
                type.size = checkedSize(type.size + typeOf[member]->size);
                type.holdsArray = type.holdsArray || typeOf[member]->holdsArray;
            }
            break;
        case spv::OpTypeSampledImage:
        case spv::OpTypePointer:
            typeOf[statement.result] = typeOf[operands.back()];
            break;
        default:
            break;
    }
}

void Module::addConstant(const Statement& statement) {
    std::vector<Word>& words = constants[statement.result];
    if (statement.op == spv::OpUndef) {
        undefined.insert(statement.result);
    }
    for (const Word operand : statement.operands) {
        if (statement.op == spv::OpConstant) {
            words.push_back(operand);
        } else {
            words.insert(words.end(), constants.at(operand).begin(), constants.at(operand).end());
        }
    }
    words.resize(statement.type->size, statement.op == spv::OpConstantTrue ? ~0U : 0);
}

void Module::addToFunction(const Statement& statement) {
    switch (statement.op) {
        case spv::OpFunction:
            function_ = &functions[statement.result];
            function_->resultType = statement.type;
            break;
        case spv::OpFunctionParameter:
            function_->parameters.push_back(statement.result);
            baseOf_[statement.result] = statement.result;
            break;
        case spv::OpFunctionEnd:
            function_ = nullptr;
            break;
        case spv::OpLabel:
            function_->blocks.push_back(statement.result);
            break;
        case spv::OpUndef:
            addConstant(statement);
            break;
        case spv::OpSelectionMerge:
        case spv::OpLoopMerge:
            blocks[function_->blocks.back()].merge = statement;
            break;
        default:
            Block& block = blocks[function_->blocks.back()];
            const bool isExit = statement.op >= spv::OpBranch && statement.op <= spv::OpUnreachable;
            (isExit ? block.exit : block.body.emplace_back()) = statement;
            noteAccesses(statement);
    }
}

void Module::noteAccesses(const Statement& statement) {
    const auto variableAt = [&](SpirvId pointer) {
        const auto found = variables.find(rootOf(pointer));
        return found != variables.end() ? &found->second : nullptr;
    };
    if (statement.op == spv::OpAccessChain) {
        baseOf_[statement.result] = rootOf(statement.operands[0]);
        if (const Variable* block = variableAt(statement.operands[0]);
            block != nullptr && block->id == statement.operands[0] &&
            block->storage == spv::StorageClassOutput && block->type->name == "gl_PerVertex") {
            outputMembersUsed.insert(
                block->type->members[constants.at(statement.operands[1])[0]].name);
        }
    }
    if (statement.op == spv::OpLoad || statement.op == spv::OpFunctionCall) {
        for (const SpirvId operand : statement.operands) {
            if (Variable* variable = variableAt(operand)) {
                variable->isRead = true;
            }
        }
    }
    for (const SpirvId pointer : writtenBy(statement)) {
        if (Variable* variable = variableAt(pointer)) {
            ++variable->writeCount;
            const bool isConstant = statement.op == spv::OpStore && pointer == variable->id &&
                                    constants.contains(statement.operands[1]);
            variable->constantWritten = isConstant ? statement.operands[1] : 0;
        }
    }
}

SpirvId Module::rootOf(SpirvId pointer) const {
    const auto found = baseOf_.find(pointer);
    return found != baseOf_.end() ? found->second : 0;
}

std::vector<SpirvId> Module::writtenBy(const Statement& statement) const {
    if (statement.op == spv::OpStore) {
        return {statement.operands[0]};
    }
    if (statement.op == spv::OpExtInst && statement.operands[1] == GLSLstd450Modf) {
        return {statement.operands[3]};
    }
    std::vector<SpirvId> pointers;
    for (std::size_t i = 1; statement.op == spv::OpFunctionCall && i < statement.operands.size();
         ++i) {
        if (rootOf(statement.operands[i]) != 0) {
            pointers.push_back(statement.operands[i]);
        }
    }
    return pointers;
}

// glslang appends the parameter types to a function's name, as in "shade(vf3;". They are cut off
// here.
std::string Module::nameOf(SpirvId id) const {
    const auto found = qualifiers_.find({id, -1});
    return found != qualifiers_.end() ? found->second.name.substr(0, found->second.name.find('('))
                                      : "";
}

const Variable* Module::outputNamed(const std::string& linkName) const {
    const std::vector<const Variable*> outputs = variablesIn(spv::StorageClassOutput);
    const auto found = std::ranges::find(outputs, linkName, &Variable::linkName);
    return found != outputs.end() ? *found : nullptr;
}

std::vector<const Variable*> Module::variablesIn(spv::StorageClass storage) const {
    std::vector<const Variable*> found;
    for (const auto& [id, variable] : variables) {
        if (variable.storage == storage) {
            found.push_back(&variable);
        }
    }
    return found;
}

}  // namespace raster::glsl
