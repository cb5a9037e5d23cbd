// Lowers a shader's variables. Most never reach memory. Each of their scalars is a *slot*, which
// just remembers the Value that was last stored in it, so loads and stores emit no instruction.
#pragma once

#include <map>
#include <vector>

#include "raster/glsl/ir/builder.h"
#include "raster/glsl/lower/module.h"
#include "raster/glsl/lower/uniforms.h"

namespace raster::glsl {

// A set of lanes, and the values that the slots have in those lanes.
struct Lanes {
    Value mask;
    Values slots;
};

struct Pointer {
    enum class Space { Slots, Array, Uniforms, Constant };
    struct Index {  // an index that is not known until the shader runs
        Value value;
        int count, stride;
    };

    Space space = Space::Slots;
    const DataType* type = nullptr;
    int offset = 0;
    std::vector<Index> indices{};
    const std::vector<Word>* constant = nullptr;

    // Returns a pointer to an element or a member. An index that is out of range is clamped.
    Pointer part(Value index) const;
};

class Memory {
public:
    Memory(const Module& module, const UniformLayout& uniforms, Builder& builder)
        : module_(module), uniforms_(uniforms), builder_(builder) {}

    // Allocates a variable, which starts with its initializer's value or else with zero.
    Pointer declare(const Variable& variable, Lanes& lanes);
    Pointer addSlots(const DataType& type, Lanes& lanes) const;

    Values load(const Pointer& pointer, const Lanes& lanes) const;
    void store(const Pointer& pointer, const Values& values, Lanes& lanes) const;

    Values constantOf(const DataType& type, std::span<const Word> words) const;

private:
    Value addressOf(const Pointer& pointer, int scalar) const;
    std::optional<Pointer> asTable(Pointer pointer, const Lanes& lanes) const;
    Value loadWord(Op op, const Pointer& pointer, int scalar) const;

    // Calls `visit` with each offset that a pointer may have, and the mask of the lanes in which it
    // has that offset.
    template <class Visit>
    void forEachTarget(std::span<const Pointer::Index> indices, int offset, Value chosen,
                       Visit visit) const;

    const Module& module_;
    const UniformLayout& uniforms_;
    Builder& builder_;
    // Where each large array starts. GLSL has no recursion, so all calls of a function can share
    // its arrays.
    std::map<SpirvId, int> arrayOf_;
};

}  // namespace raster::glsl
