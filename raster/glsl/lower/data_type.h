// GLSL's types. Lowering treats every value as a flat list of scalars, and a DataType says where
// each part of the value lies in that list.
#pragma once

#include <optional>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <vector>

#include "raster/glsl/ir/code.h"
#include "raster/glsl/lower/varyings.h"

namespace raster::glsl {

// What a declaration says about a variable or a member, apart from its type.
struct Qualifiers {
    std::string name;
    std::optional<spv::BuiltIn> builtIn;
    Interpolation interpolation = Interpolation::Smooth;
    bool isCentroid = false;
};

struct DataType {
    enum class Kind { Void, Float, Int, Uint, Bool, Sampler, Vector, Matrix, Array, Struct };
    struct Member : Qualifiers {
        const DataType* type = nullptr;
        int offset = 0;
    };

    Kind kind = Kind::Void;
    std::string name;  // as GLSL writes it
    int size = 0;      // in scalars

    // The type and number of a vector's components, a matrix's columns or an array's elements.
    const DataType* element = nullptr;
    int count = 0;

    std::vector<Member> members;
    bool isBlock = false;
    bool holdsArray = false;

    const DataType& partType(int index) const {
        return element != nullptr ? *element : *members[index].type;
    }
    int partOffset(int index) const {
        return element != nullptr ? index * element->size : members[index].offset;
    }

    // Returns the type's name together with all its members, for comparing types. Two structs with
    // the same name may still differ.
    std::string spelledOut() const {
        std::string text = name + (element != nullptr ? element->spelledOut() : "");
        for (const Member& member : members) {
            text += '{' + member.type->spelledOut() + ' ' + member.name + '}';
        }
        return text;
    }

    const DataType& scalarAt(int offset) const {
        if (element != nullptr) {
            return element->scalarAt(offset % element->size);
        }
        for (const Member& member : members) {
            if (offset < member.offset + member.type->size) {
                return member.type->scalarAt(offset - member.offset);
            }
        }
        return *this;
    }

    // Returns the IR type of one scalar. A sampler is an Int, which is its index among the draw's
    // samplers.
    Type typeAt(int offset) const {
        const Kind scalar = scalarAt(offset).kind;
        return scalar == Kind::Float ? Type::Float : scalar == Kind::Bool ? Type::Bool : Type::Int;
    }
};

}  // namespace raster::glsl
