// Tells a listener what each statement does, in the words of the shader's text.
#include <fmt/format.h>

#include <spirv/unified1/GLSL.std.450.h>
#include <algorithm>
#include <cmath>

#include "raster/glsl/front/dialect.h"
#include "raster/glsl/ir/operators.h"
#include "raster/glsl/lower/expressions.h"
#include "raster/glsl/lower/machine.h"
#include "raster/glsl/lower/undefined.h"

namespace raster::glsl {
namespace {

// When a whole array is copied, only this many of its elements are reported.
constexpr int mostElementsTold = 16;

std::string memberPath(const std::string& path, const std::string& member) {
    return path.empty() ? asWritten(member) : path + '.' + asWritten(member);
}

// Makes a note about the slots that a pointer covers. An index that is not a constant may reach any
// element, so the range includes them all.
Note aboutSlots(Note::Kind kind, std::string name, const Pointer& pointer) {
    Note note{.kind = kind, .name = std::move(name)};
    if (pointer.space == Pointer::Space::Slots) {
        note.firstSlot = pointer.offset;
        note.slotCount = pointer.type->size;
        for (const Pointer::Index& index : pointer.indices) {
            note.slotCount += (index.count - 1) * index.stride;
        }
    }
    return note;
}

// glslang copies each argument into a variable of this name.
bool isArgumentCopy(const std::string& name) {
    return name == "param";
}

}  // namespace

Values Machine::tell(Note note, const Values& values, std::optional<Value> when) {
    const Value lanes = when ? lanes_.mask & *when : lanes_.mask;
    if (lanes.isNever()) {
        return values;
    }
    note.line = builder_.line();
    note.function = calls_.empty() ? "" : asWritten(module_.nameOf(calls_.back().function));
    note.depth = std::max(static_cast<int>(calls_.size()) - 1, 0);
    return listener_->onNote(note, values, lanes);
}

void Machine::noteEachPart(Note note, const Values& indices, const DataType& type,
                           std::span<const Value> values) {
    if (type.kind == DataType::Kind::Struct || type.kind == DataType::Kind::Array) {
        const bool isStruct = type.kind == DataType::Kind::Struct;
        const int count = isStruct ? static_cast<int>(type.members.size())
                                   : std::min(type.count, mostElementsTold);
        const std::string whole = note.name;
        for (int i = 0; i < count; ++i) {
            note.name = isStruct ? memberPath(whole, type.members[i].name)
                                 : fmt::format("{}[{}]", whole, i);
            noteEachPart(note, indices, type.partType(i),
                         values.subspan(type.partOffset(i), type.partType(i).size));
        }
    } else if (type.kind != DataType::Kind::Sampler) {
        note.indexCount = static_cast<int>(indices.size());
        note.type = type.typeAt(0);
        note.isUnsigned = type.scalarAt(0).kind == DataType::Kind::Uint;
        Values all = indices;
        all.insert(all.end(), values.begin(), values.end());
        tell(note, all);
    }
}

Machine::Path Machine::pathOf(SpirvId pointer) const {
    const auto found = paths_.find(pointer);
    return found != paths_.end() ? found->second
                                 : Path{asWritten(module_.nameOf(pointer)), {}, pointers_[pointer]};
}

void Machine::noteStatement(const Statement& statement) {
    if (listener_ == nullptr) {
        return;
    }
    builder_.setLine(statement.line);  // Lowering a call has changed the current line.
    if (statement.op == spv::OpVariable) {
        noteDeclaration(module_.variables.at(statement.result));
    } else if (statement.op == spv::OpAccessChain) {
        noteAccessChain(statement);
    } else if (statement.op == spv::OpLoad) {
        noteLoad(statement.operands[0]);
        if (const std::optional<Value> isOutside = pathOf(statement.operands[0]).isOutside) {
            noteUndefined(statement, "an element", "is read from outside its array", *isOutside);
        }
    } else if (statement.op == spv::OpStore) {
        noteConstant(statement.operands[1]);
        noteStore(statement.operands[0]);
    } else if (statement.op >= spv::OpImageSampleImplicitLod && statement.op <= spv::OpImageFetch) {
        noteTextureRead(statement);
    } else if (statement.op >= spv::OpDPdx && statement.op <= spv::OpFwidth) {
        noteDerivative(statement, "a derivative");
    } else {
        noteProblems(statement);
        noteClampedDot(statement);
    }
    if (statement.op == spv::OpExtInst && !module_.writtenBy(statement).empty()) {
        noteStore(module_.writtenBy(statement).front());
    }
}

void Machine::noteAccessChain(const Statement& statement) {
    Path path = pathOf(statement.operands[0]);
    for (const SpirvId id : statement.operands.subspan(1)) {
        const DataType& type = *path.pointer.type;
        const Value index = valueOf(id)[0];
        const std::optional<std::uint32_t> known = index.constantBits();
        if (type.kind == DataType::Kind::Struct) {
            path.name = memberPath(path.name, type.members[*known].name);
        } else {
            const std::string problem = fmt::format("is outside the {} elements of {}", type.count,
                                                    path.name.substr(0, path.name.find('[')));
            const Value isOutside = ~unsignedLess(index, type.count);
            tell({.kind = Note::Kind::Problem,
                  .name = "the index",
                  .type = Type::Int,
                  .sizes = {1, 0},
                  .problem = problem},
                 {index}, isOutside);
            path.isOutside = path.isOutside ? *path.isOutside | isOutside : isOutside;
            if (type.kind == DataType::Kind::Vector) {
                break;
            }
            path.name += known ? fmt::format("[{}]", *known) : "[{}]";
            path.indices.insert(path.indices.end(), known ? 0 : 1, index);
        }
        path.pointer = path.pointer.part(index);
    }
    paths_[statement.result] = path;
}

void Machine::noteDeclaration(const Variable& variable) {
    const Pointer& pointer = pointers_[variable.id];
    if (listener_ != nullptr && pointer.space == Pointer::Space::Slots) {
        Note note = aboutSlots(Note::Kind::Declaration, asWritten(variable.name), pointer);
        if (variable.initializer != 0 || variable.storage == spv::StorageClassInput) {
            note.kind = Note::Kind::Assignment;
            note.name.clear();
            tell(note, {});
        } else {
            memory_.store(pointer, tell(note, memory_.load(pointer, lanes_)), lanes_);
        }
    }
}

void Machine::noteLoad(SpirvId pointer) {
    const Path path = pathOf(pointer);
    const auto root = module_.variables.find(module_.rootOf(pointer));
    const bool isUniform = root != module_.variables.end() && root->second.isUniform();
    if (isUniform ||
        (root != module_.variables.end() && root->second.storage == spv::StorageClassInput)) {
        noteEachPart(
            {.kind = isUniform ? Note::Kind::Uniform : Note::Kind::Input, .name = path.name},
            path.indices, *path.pointer.type, memory_.load(path.pointer, lanes_));
    } else if (pointers_[pointer].space == Pointer::Space::Slots) {
        const std::string name = isArgumentCopy(path.name)
                                     ? "an out parameter"
                                     : path.name.substr(0, path.name.find("[{"));
        tell(aboutSlots(Note::Kind::Use, name, pointers_[pointer]), {});
    }
}

void Machine::noteStore(SpirvId pointer) {
    const Path path = pathOf(pointer);
    Note note = aboutSlots(Note::Kind::Assignment, isArgumentCopy(path.name) ? "" : path.name,
                           pointers_[pointer]);
    note.isComponent = path.pointer.type != pointers_[pointer].type;
    if (note.name.empty()) {
        tell(note, {});
    } else {
        // All uses of the constant 0 share one instruction. A variable gets a copy of its own, so
        // that a black colour can be traced back to this line.
        if (const Pointer& target = pointers_[pointer];
            target.space == Pointer::Space::Slots && target.indices.empty()) {
            for (Value& slot : std::span(lanes_.slots).subspan(target.offset, target.type->size)) {
                if (slot.type() == Type::Float && slot.isNever()) {
                    slot = tell({.kind = Note::Kind::Zero}, {slot})[0];
                }
            }
        }
        noteEachPart(note, path.indices, *path.pointer.type, memory_.load(path.pointer, lanes_));
    }
}

void Machine::noteProblems(const Statement& statement) {
    const std::optional<Operation> operation = operationOf(statement);
    if (!operation) {
        return;
    }
    const std::vector<Values> operands = valuesOf(operation->operands);
    for (const SpirvId operand : operation->operands) {
        noteConstant(operand);
    }
    Values& result = values_[statement.result];
    Note note{.kind = Note::Kind::Problem, .name = operation->name, .type = operands[0][0].type()};
    Values all;
    for (const Values& operand : operands) {
        all.insert(all.end(), operand.begin(), operand.end());
        note.sizes.push_back(static_cast<int>(operand.size()));
    }
    note.sizes.push_back(static_cast<int>(result.size()));
    for (const UndefinedCase& undefined : troublesOf(statement, operands, result)) {
        all.insert(all.end(), result.begin(), result.end());
        note.problem = undefined.words;
        const Values told = tell(note, all, undefined.when);
        all.resize(all.size() - result.size());
        result.assign(told.begin() + std::ssize(all), told.end());
    }
}

// Reports a constant that is NaN or infinite. glslang has already folded expressions such as
// sqrt(-1.0), so there is no operation left to report.
void Machine::noteConstant(SpirvId id) {
    for (const Value value : module_.constants.contains(id) ? valueOf(id) : Values()) {
        const auto number = std::bit_cast<float>(*value.constantBits());
        if (value.type() == Type::Float && !std::isfinite(number)) {
            tell({.kind = Note::Kind::Problem,
                  .name = "an expression of constants",
                  .sizes = {0},
                  .problem = std::isnan(number) ? "gives NaN" : "gives infinity"},
                 {});
            return;
        }
    }
}

// Reports a negative dot product that is clamped to 0. Whatever its variables are called, that is
// how a shader finds that a surface faces away from a light.
void Machine::noteClampedDot(const Statement& statement) {
    if (statement.op == spv::OpDot) {
        dots_[values_[statement.result][0].id] = valuesOf(statement.operands);
    }
    const bool clamps =
        statement.op == spv::OpExtInst &&
        (statement.operands[1] == GLSLstd450FMax || statement.operands[1] == GLSLstd450FClamp);
    const std::vector<Values> operands =
        clamps ? valuesOf(statement.operands.subspan(2)) : std::vector<Values>();
    for (const Values& operand : operands) {
        const auto dot = dots_.find(operand[0].id);
        if (dot == dots_.end()) {
            continue;
        }
        Values& result = values_[statement.result];
        tell({.kind = Note::Kind::ClampedDot}, operand, (operand[0] < 0) & equal(result[0], 0));
        if (Values told = dot->second[0]; told.size() == 3 && result.size() == 1 &&
                                          (operands[0][0].isNever() || operands[1][0].isNever())) {
            told.insert(told.end(), dot->second[1].begin(), dot->second[1].end());
            told.push_back(result[0]);
            tell({.kind = Note::Kind::LightingDot}, told);
        }
    }
}

void Machine::noteTextureRead(const Statement& statement) {
    const Value red = values_[statement.result][0];
    const Value sample = (red.instruction().op == Op::Channel ? red : red.operand(0)).operand(0);
    Values rows;
    for (int row = 0; row < 5; ++row) {
        rows.push_back(sample.operand(row));
    }
    rows.insert(rows.end(), values_[statement.result].begin(), values_[statement.result].end());
    tell({.kind = Note::Kind::TextureRead, .textureCall = sample.instruction().literal}, rows);
    const bool isExplicit = statement.op == spv::OpImageSampleExplicitLod ||
                            statement.op == spv::OpImageSampleDrefExplicitLod ||
                            statement.op == spv::OpImageSampleProjExplicitLod ||
                            statement.op == spv::OpImageSampleProjDrefExplicitLod;
    if (!isExplicit && statement.op != spv::OpImageFetch) {
        noteDerivative(statement, "the mip level");
    }
}

// A derivative needs values from the other lanes of the quad, so it is undefined if any of them is
// inactive.
void Machine::noteDerivative(const Statement& statement, const std::string& name) {
    if (!lanes_.mask.isAlways()) {
        const auto isHere = [&](int lane) { return fromQuadLane(lanes_.mask, lane); };
        noteUndefined(statement, name,
                      "is undefined in a branch that a neighbouring pixel does not take",
                      ~(isHere(0) & isHere(1) & isHere(2) & isHere(3)));
    }
}

void Machine::noteUndefined(const Statement& statement, const std::string& name,
                            const std::string& problem, Value when) {
    Values& result = values_[statement.result];
    result = tell({.kind = Note::Kind::Problem,
                   .name = name,
                   .sizes = {static_cast<int>(result.size())},
                   .problem = problem,
                   .isArbitrary = true},
                  result, when);
}

void Machine::noteCall(SpirvId function) {
    if (listener_ == nullptr) {
        return;
    }
    for (const SpirvId parameter : module_.functions.at(function).parameters) {
        const std::string name = asWritten(module_.nameOf(parameter));
        const Pointer& pointer = pointers_[parameter];
        if (pointer.type == nullptr) {  // A const parameter is passed by value.
            noteEachPart({.kind = Note::Kind::Argument, .name = name}, {},
                         *module_.typeOf[parameter], values_[parameter]);
        } else if (pointer.space != Pointer::Space::Uniforms) {
            noteEachPart(aboutSlots(Note::Kind::Argument, name, pointer), {}, *pointer.type,
                         memory_.load(pointer, lanes_));
        }
    }
}

void Machine::noteExit(const Block& block) {
    if (listener_ == nullptr) {
        return;
    }
    const std::span<const Word> operands = block.exit.operands;
    if (block.exit.op == spv::OpBranchConditional || block.exit.op == spv::OpSwitch) {
        noteEachPart({.kind = Note::Kind::Condition,
                      .name = block.exit.op == spv::OpSwitch ? "switch" : "condition"},
                     {}, *module_.typeOf[operands[0]], valueOf(operands[0]));
    } else if (block.exit.op == spv::OpReturnValue && module_.undefined.contains(operands[0])) {
        tell({.kind = Note::Kind::Problem,
              .name = asWritten(module_.nameOf(calls_.back().function)) + "()",
              .sizes = {0},
              .problem = "ends with no return, so its result is undefined"},
             {});
    } else if (block.exit.op == spv::OpReturnValue) {
        noteConstant(operands[0]);
        noteEachPart({.kind = Note::Kind::Result,
                      .name = asWritten(module_.nameOf(calls_.back().function)) + "()"},
                     {}, *module_.typeOf[operands[0]], valueOf(operands[0]));
    } else if (block.exit.op == spv::OpKill) {
        tell({.kind = Note::Kind::Discard, .name = "discard", .type = Type::Bool},
             {builder_.boolean(true)});
    }
}

// Reports that the pipeline reads an output when the shader ends, so that an unwritten one is
// noticed.
void Machine::noteEnd(const Variable& output) {
    if (listener_ != nullptr) {
        tell(aboutSlots(Note::Kind::Use,
                        output.type->isBlock ? "gl_Position" : asWritten(output.name),
                        pointers_[output.id]),
             {}, ~isDiscarded());
    }
}

}  // namespace raster::glsl
