// A Rewriter helps an optimization to make new Code out of old. The new instructions go through a
// Builder, so whatever a change has made constant or redundant is folded away.
#pragma once

#include "raster/glsl/ir/builder.h"
#include "raster/glsl/ir/finish.h"

namespace raster::glsl {

class Rewriter {
public:
    explicit Rewriter(const Code& old) : old_(old), values_(old.instructions.size()) {}

    // This is the new value that stands for an old instruction's result.
    Value& operator[](Id id) { return values_[id]; }

    void copy(Id id) { copyAs(id, old_.instructions[id]); }

    // Emits `instruction` in place of the old one. Its operands are ids in the old code.
    void copyAs(Id id, Instruction instruction) {
        for (Id& operand : instruction.operands) {
            operand = operand == noId ? noId : values_[operand].id;
        }
        builder.setLine(old_.lines[id]);
        values_[id] = builder.emit(instruction);
        // Channels must directly follow their Sample, even if a later, equal read reuses it.
        for (int channel = 0; instruction.op == Op::Sample && channel < 4; ++channel) {
            builder.emit(Op::Channel, Type::Float, {values_[id]}, channel);
        }
    }

    Code result() const {
        Code code = finished(builder.code());
        code.table = old_.table;
        code.arrayWords = old_.arrayWords;
        return code;
    }

    Builder builder;

private:
    const Code& old_;
    Values values_;
};

}  // namespace raster::glsl
