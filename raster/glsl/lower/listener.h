// A listener takes part in the lowering of a shader. It may hear what each statement does and add
// code that reports it, which is how `explain` works. It may also change how results are computed,
// which is how the diff imitates other drivers. Without a listener, lowering adds nothing.
#pragma once

#include <spirv/unified1/GLSL.std.450.h>

#include <functional>
#include <spirv/unified1/spirv.hpp>
#include <string_view>

#include "raster/glsl/ir/builder.h"
#include "raster/texture/unit.h"

namespace raster::glsl {

// One use of an operator or of a built-in function.
struct Computation {
    spv::Op op;
    GLSLstd450 function;  // This is GLSLstd450Bad unless `op` is OpExtInst.
    std::vector<Values> operands;

    // Emits Litness's own code for the operation. It accepts any operands of the same types.
    std::function<Values(const std::vector<Values>&)> lower;
};

// One read of a texture, after the projection and the choice of a cube's face.
struct TextureRead {
    TextureCall call;
    Value u, v, levelOfDetail, layer, depth;

    // How u and v change from one pixel to the next, if the level of detail was computed from that.
    Values perX{}, perY{};
    // For anisotropic filtering, these are the texture's width and height, and the sampler's limit.
    Values anisotropy{};
};

// Emits a call to the texture unit, and returns the four channels of the result.
Values emitTextureSample(const TextureRead& given);

class Listener {
public:
    virtual ~Listener() = default;

    virtual void start(Builder& /*builder*/) {}

    // Notes rely on Litness's own code for each operation, so a listener that changes any of that
    // code must return false.
    virtual bool takesNotes() const { return true; }

    // Receives a note about a statement. `when` is true in the lanes that run the statement.
    // Returns the values that the shader uses from then on, in place of `values`.
    virtual Values onNote(const Note& /*note*/, const Values& values, Value /*when*/) {
        return values;
    }

    // Each of these returns the result that the shader will use.
    virtual Values compute(const Computation& computation) {
        return computation.lower(computation.operands);
    }
    virtual Values read(const TextureRead& read) { return emitTextureSample(read); }
    virtual Value interpolated(Value input) { return input; }
    // `difference` is how `value` changes across the quad, along x for axis 0 and y for axis 1.
    virtual Value derivative(Value /*value*/, int /*axis*/, Value difference) { return difference; }

    // The two stages' listeners may share one Int, which travels in a flat varying of this name.
    static constexpr std::string_view sharedVarying = "#shared";
    virtual Value send(Builder& builder) { return builder.integer(0); }
    virtual void receive(Value /*shared*/) {}

    // These may replace a vertex shader's position, and a fragment shader's colour.
    virtual void finishVertex(Values& /*clipPosition*/) {}
    virtual void finish(Values& /*color*/) {}
};

}  // namespace raster::glsl
