// Decides where each variable lives (slots, per-lane memory, uniforms or a constant table), and
// lowers its loads and stores.

#include "raster/glsl/lower/memory.h"

#include "raster/glsl/ir/operators.h"

namespace raster::glsl {
namespace {

using Space = Pointer::Space;

// Indexing slots at run time takes a Select for each of them. For an array of more scalars than
// this, memory is faster.
constexpr int mostScalarsInSlots = 32;

}  // namespace

Pointer Pointer::part(Value index) const {
    Pointer result = *this;
    const Value clamped = type->element != nullptr ? max(min(index, type->count - 1), 0) : index;
    const int known = static_cast<int>(clamped.constantBits().value_or(0));
    result.type = &type->partType(known);
    result.offset += type->partOffset(known);
    if (!clamped.constantBits()) {
        result.indices.push_back({clamped, type->count, type->element->size});
    }
    return result;
}

Pointer Memory::declare(const Variable& variable, Lanes& lanes) {
    const DataType& type = *variable.type;
    if (variable.isUniform()) {
        return {Space::Uniforms, &type, uniforms_.firstWordOf(variable)};
    }
    const bool isOwn = variable.storage == spv::StorageClassFunction ||
                       variable.storage == spv::StorageClassPrivate;
    const SpirvId onlyValue = variable.writeCount == 0 ? variable.initializer
                              : variable.writeCount == 1 && variable.initializer == 0
                                  ? variable.constantWritten
                                  : 0;
    if (isOwn && type.holdsArray && onlyValue != 0) {
        return {
            .space = Space::Constant, .type = &type, .constant = &module_.constants.at(onlyValue)};
    }

    Pointer pointer{Space::Array, &type};
    if (isOwn && type.holdsArray && type.size > mostScalarsInSlots) {
        const auto [array, isNew] = arrayOf_.try_emplace(variable.id);
        pointer.offset = array->second = isNew ? builder_.addArray(type.size) : array->second;
        builder_.emit(Op::ClearArray, Type::None, {builder_.integer(pointer.offset)}, type.size);
    } else {
        pointer = addSlots(type, lanes);
    }
    if (variable.initializer != 0) {
        store(pointer, constantOf(type, module_.constants.at(variable.initializer)), lanes);
    }
    return pointer;
}

Pointer Memory::addSlots(const DataType& type, Lanes& lanes) const {
    const Pointer pointer{Space::Slots, &type, static_cast<int>(lanes.slots.size())};
    const Values zeros = constantOf(type, std::vector<Word>(type.size));
    lanes.slots.insert(lanes.slots.end(), zeros.begin(), zeros.end());
    return pointer;
}

Values Memory::constantOf(const DataType& type, std::span<const Word> words) const {
    Values values(type.size);
    for (int i = 0; i < type.size; ++i) {
        values[i] = builder_.constant(type.typeAt(i), words[i]);
    }
    return values;
}

template <class Visit>
void Memory::forEachTarget(std::span<const Pointer::Index> indices, int offset, Value chosen,
                           Visit visit) const {
    if (indices.empty()) {
        return visit(offset, chosen);
    }
    for (int i = 0; i < indices[0].count; ++i) {
        forEachTarget(indices.subspan(1), offset + i * indices[0].stride,
                      chosen & equal(indices[0].value, i), visit);
    }
}

Value Memory::addressOf(const Pointer& pointer, int scalar) const {
    Value sum = builder_.integer(0);
    for (const Pointer::Index& index : pointer.indices) {
        sum = sum + index.value * index.stride;
    }
    return sum + (pointer.offset + scalar);
}

Value Memory::loadWord(Op op, const Pointer& pointer, int scalar) const {
    const Type type = pointer.type->typeAt(scalar);
    const Type stored = type == Type::Float && op != Op::LoadArray ? Type::Float : Type::Int;
    return reinterpret(builder_.emit(op, stored, {addressOf(pointer, scalar)}), type);
}

// An array in slots often holds only constants, as when a table is passed to a function. Unless it
// is short, one load from a constant table is then faster than a Select for each element.
std::optional<Pointer> Memory::asTable(Pointer pointer, const Lanes& lanes) const {
    constexpr int fewestElements = 6;
    if (pointer.indices.size() != 1 || pointer.indices[0].count < fewestElements) {
        return std::nullopt;
    }
    std::vector<Word> words;
    const int size =
        (pointer.indices[0].count - 1) * pointer.indices[0].stride + pointer.type->size;
    for (const Value slot : std::span(lanes.slots).subspan(pointer.offset, size)) {
        if (!slot.constantBits()) {
            return std::nullopt;
        }
        words.push_back(*slot.constantBits());
    }
    pointer.offset = builder_.addTable(words);
    return pointer;
}

Values Memory::load(const Pointer& pointer, const Lanes& lanes) const {
    const DataType& type = *pointer.type;
    Values values(type.size);
    switch (pointer.space) {
        case Space::Slots:
            if (const std::optional<Pointer> inTable = asTable(pointer, lanes)) {
                for (int i = 0; i < type.size; ++i) {
                    values[i] = loadWord(Op::Table, *inTable, i);
                }
                break;
            }
            forEachTarget(pointer.indices, pointer.offset, builder_.boolean(true),
                          [&](int offset, Value chosen) {
                              for (int i = 0; i < type.size; ++i) {
                                  const Value slot = lanes.slots[offset + i];
                                  values[i] = offset == pointer.offset
                                                  ? slot
                                                  : select(chosen, slot, values[i]);
                              }
                          });
            break;
        case Space::Array:
            for (int i = 0; i < type.size; ++i) {
                values[i] = loadWord(Op::LoadArray, pointer, i);
            }
            break;
        case Space::Uniforms:
            for (int i = 0; i < type.size; ++i) {
                // A sampler's index is emitted as a constant, because a texture read must know its
                // sampler at compile time.
                const bool isSampler =
                    type.scalarAt(i).kind == DataType::Kind::Sampler && pointer.indices.empty();
                values[i] = isSampler ? builder_.constant(
                                            Type::Int, uniforms_.initialWords[pointer.offset + i])
                                      : loadWord(Op::Uniform, pointer, i);
            }
            break;
        case Space::Constant:
            if (pointer.indices.empty()) {
                return constantOf(type, std::span(*pointer.constant).subspan(pointer.offset));
            }
            Pointer inTable = pointer;
            inTable.offset += builder_.addTable(*pointer.constant);
            for (int i = 0; i < type.size; ++i) {
                values[i] = loadWord(Op::Table, inTable, i);
            }
    }
    return values;
}

// A store to a slot needs no mask, because inactive lanes have their own copy of the slots.
void Memory::store(const Pointer& pointer, const Values& values, Lanes& lanes) const {
    if (pointer.space == Space::Slots) {
        forEachTarget(
            pointer.indices, pointer.offset, builder_.boolean(true), [&](int offset, Value chosen) {
                for (int i = 0; i < std::ssize(values); ++i) {
                    lanes.slots[offset + i] = select(chosen, values[i], lanes.slots[offset + i]);
                }
            });
    }
    for (int i = 0; pointer.space == Space::Array && i < std::ssize(values); ++i) {
        builder_.emit(Op::StoreArray, Type::None,
                      {addressOf(pointer, i), reinterpret(values[i], Type::Int), lanes.mask});
    }
}

}  // namespace raster::glsl
