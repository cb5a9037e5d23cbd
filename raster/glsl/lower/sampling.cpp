// Turns a texture function's arguments into the inputs of the texture unit.

#include "raster/glsl/lower/sampling.h"

#include <bit>

#include "raster/glsl/ir/operators.h"
#include "raster/glsl/lower/expressions.h"
#include "raster/glsl/lower/matrices.h"
#include "raster/texture/unit.h"

namespace raster::glsl {
namespace {

// The optional arguments of a texture function.
struct Extras {
    Values bias, level, perX, perY, offset, sample;
};

Extras extrasOf(std::span<const Word> operands, const std::function<Values(SpirvId)>& valueOf) {
    Extras extras;
    std::size_t next = 1;
    const auto take = [&](Word bits, Values& into) {
        if (!operands.empty() && (operands[0] & bits) != 0) {
            into = valueOf(operands[next++]);
        }
    };
    take(spv::ImageOperandsBiasMask, extras.bias);
    take(spv::ImageOperandsLodMask, extras.level);
    take(spv::ImageOperandsGradMask, extras.perX);
    take(spv::ImageOperandsGradMask, extras.perY);
    take(spv::ImageOperandsConstOffsetMask, extras.offset);
    take(spv::ImageOperandsSampleMask, extras.sample);
    return extras;
}

// Selects the cube map face that a direction points at, and finds coordinates on that face (OpenGL
// 3.3 core, table 3.19):
//
//   u = (sc / |ma| + 1) / 2, and v = (tc / |ma| + 1) / 2
class CubeFace {
public:
    explicit CubeFace(const Values& direction)
        : isZ_(abs(direction[2]) >= max(abs(direction[0]), abs(direction[1]))),
          isY_(abs(direction[1]) >= abs(direction[0])),
          sign_(select(byAxis(direction[0], direction[1], direction[2]) < 0, -1, 1)),
          seen_(seen(direction)) {}

    Value number() const { return select(isZ_, 4, select(isY_, 2, 0)) + select(sign_ < 0, 1, 0); }

    Values coordinates() const { return {fma(seen_[0], half(), 0.5), fma(seen_[1], half(), 0.5)}; }

    // Returns how u and v change for a small change in the direction, by the quotient rule.
    Values changeFor(const Values& directionChange) const {
        const Values change = seen(directionChange);
        const Value growth = change[2] * half() * 2;
        return {(change[0] - seen_[0] * growth) * half(), (change[1] - seen_[1] * growth) * half()};
    }

private:
    Value byAxis(Value x, Value y, Value z) const { return select(isZ_, z, select(isY_, y, x)); }
    Value half() const { return 0.5 / seen_[2]; }

    // Returns a vector in the face's own axes: across it (sc), down it (tc) and towards it (ma).
    Values seen(const Values& v) const {
        return {byAxis(-v[2] * sign_, v[0], v[0] * sign_), byAxis(-v[1], v[2] * sign_, -v[1]),
                byAxis(v[0], v[1], v[2]) * sign_};
    }

    Value isZ_, isY_, sign_;
    Values seen_;
};

// Returns the coordinates' derivative along one axis. The whole quad shares one value, as on a GPU.
Values changeAcrossQuad(Values coordinates, int axis, Listener& listener) {
    for (Value& each : coordinates) {
        each =
            listener.derivative(each, axis, fromQuadLane(each, axis + 1) - fromQuadLane(each, 0));
    }
    return coordinates;
}

// The level of detail is log2 of the most texels that a step of one pixel crosses:
//
//   level = log2(max(length(perX × size), length(perY × size)))
//
// The code takes half the logarithm of the squared length, which needs no square root. A float's
// bits, read as an integer, give its logarithm to within 0.09. llvmpipe uses the same
// approximation.
Value levelOfSquaredLength(Value squared) {
    return signedToFloat(reinterpret(max(squared, 0), Type::Int) - std::bit_cast<int>(1.0f)) *
           0x1p-24;
}

Value squaredTexelsOf(const Values& change, const Values& size) {
    Values texels;
    for (std::size_t axis = 0; axis < change.size(); ++axis) {
        texels.push_back(change[axis] * size[axis]);
    }
    return dot(texels, texels);
}

// A pixel of a slanted surface covers a long, thin patch of the texture. An anisotropic filter
// takes the level of detail from the patch's width, and several samples along its length:
//
//   ratio = min(longer / shorter, limit), and level = log2(longer / ratio)
TextureRead madeAnisotropic(TextureRead read) {
    const Value alongX = squaredTexelsOf(read.perX, read.anisotropy),
                alongY = squaredTexelsOf(read.perY, read.anisotropy);
    const Value longer = max(alongX, alongY), limit = read.anisotropy[2];
    const Value squaredRatio = min(max(longer / max(min(alongX, alongY), 1), 1), limit * limit);
    read.levelOfDetail = read.levelOfDetail - levelOfSquaredLength(longer) +
                         levelOfSquaredLength(longer / squaredRatio);
    const Value share = 1 - 1 / sqrt(squaredRatio);
    read.layer = select(alongX > alongY, read.perX[0], read.perY[0]) * share;
    read.depth = select(alongX > alongY, read.perX[1], read.perY[1]) * share;
    read.call.kind = TextureCall::Anisotropic;
    return read;
}

// Lowers one call of a texture function.
class TextureFunction {
public:
    TextureFunction(const Statement& statement, Value sampler, const UniformLayout& uniforms,
                    Listener& listener, const std::function<Values(SpirvId)>& valueOf)
        : statement_(statement),
          number_(*sampler.constantBits()),
          slot_(uniforms.samplers[number_]),
          listener_(listener),
          valueOf_(valueOf),
          builder_(*sampler.builder),
          zero_(builder_.number(0)) {}

    Values result() const {
        if (statement_.op >= spv::OpImageQuerySizeLod) {
            return size();
        }
        const Extras extras =
            extrasOf(statement_.operands.subspan(slot_.isShadow ? 3 : 2), valueOf_);
        Values color = listener_.read(statement_.op == spv::OpImageFetch ? fetch(extras)
                                                                         : filteredRead(extras));
        color.resize(statement_.type->size);
        for (Value& channel : color) {
            channel = reinterpret(channel, statement_.type->typeAt(0));
        }
        return color;
    }

private:
    Values argument(int index) const { return valueOf_(statement_.operands[index]); }

    Value slotWord(int index) const {
        return builder_.emit(Op::Uniform, Type::Float, {builder_.integer(slot_.sizeWord + index)});
    }

    bool isOneOf(std::initializer_list<TextureKind> kinds) const {
        return std::ranges::count(kinds, slot_.kind) > 0;
    }
    bool isArray() const {
        return isOneOf({TextureKind::Array1D, TextureKind::Array2D, TextureKind::MultisampleArray});
    }
    // Returns how many sides the texture has, without an array's length.
    int axisCount() const {
        using enum TextureKind;
        return isOneOf({Texture1D, Array1D, Buffer}) ? 1 : slot_.kind == Texture3D ? 3 : 2;
    }

    Values size() const {
        Values sides;
        for (int axis = 0; axis < axisCount(); ++axis) {
            const Value side = toSigned(slotWord(axis));
            sides.push_back(
                statement_.op == spv::OpImageQuerySize ? side : max(side >> argument(1)[0], 1));
        }
        if (isArray()) {
            sides.push_back(toSigned(slotWord(2)));
        }
        return sides;
    }

    TextureCall callOf(TextureCall::Kind kind, const Extras& extras) const {
        const auto offset = [&](std::size_t axis) {
            return static_cast<std::int32_t>(
                axis < extras.offset.size() ? extras.offset[axis].constantBits().value_or(0) : 0);
        };
        return {number_,
                kind,
                offset(0),
                offset(1),
                offset(2),
                slot_.isShadow,
                slot_.number != FormatInfo::Number::Float};
    }

    TextureRead fetch(const Extras& extras) const {
        Values at = argument(1);
        std::ranges::transform(at, at.begin(), signedToFloat);
        const Values& level = extras.sample.empty() ? extras.level : extras.sample;
        return {callOf(TextureCall::Fetch, extras),
                at[0],
                axisCount() > 1 ? at[1] : zero_,
                level.empty() ? zero_ : signedToFloat(level[0]),
                isArray() || axisCount() == 3 ? at.back() : zero_,
                zero_};
    }

    TextureRead filteredRead(const Extras& extras) const {
        const int count = slot_.kind == TextureKind::Cube ? 3 : axisCount();
        Values at = argument(1);
        TextureRead read{callOf(
            extras.level.empty() ? TextureCall::ByDerivatives : TextureCall::AtLevel, extras)};
        read.layer = isArray() ? roundToEven(at[count]) : zero_;
        read.depth = slot_.isShadow ? argument(2)[0] : zero_;
        // A projective read divides by its last coordinate, which glslang has moved to just after
        // the others.
        if (statement_.op >= spv::OpImageSampleProjImplicitLod) {
            const Value scale = 1 / at[count];
            at = scaled(at, scale);
            read.depth = slot_.isShadow ? read.depth * scale : zero_;
        }
        at.resize(count);
        read.perX = extras.perX.empty() ? changeAcrossQuad(at, 0, listener_) : extras.perX;
        read.perY = extras.perY.empty() ? changeAcrossQuad(at, 1, listener_) : extras.perY;
        if (slot_.kind == TextureKind::Cube) {
            const CubeFace face(at);
            read.layer = face.number();
            at = face.coordinates();
            read.perX = face.changeFor(read.perX);
            read.perY = face.changeFor(read.perY);
        }
        read.u = at[0];
        read.v = at.size() > 1 ? at[1] : builder_.number(0.5);
        read.layer = at.size() > 2 ? at[2] : read.layer;
        addLevelOfDetail(extras, read);
        return read;
    }

    // Only a fragment shader has quads to take derivatives in, but in the others glslang always
    // gives an explicit level.
    void addLevelOfDetail(const Extras& extras, TextureRead& read) const {
        const Values size = slot_.kind == TextureKind::Rectangle
                                ? Values(2, builder_.number(1))
                                : Values{slotWord(0), slotWord(1), slotWord(2)};
        read.levelOfDetail = extras.level.empty()
                                 ? levelOfSquaredLength(max(squaredTexelsOf(read.perX, size),
                                                            squaredTexelsOf(read.perY, size)))
                                 : extras.level[0];
        if (!extras.bias.empty()) {
            read.levelOfDetail = read.levelOfDetail + extras.bias[0];
        }
        read.perX.resize(2, zero_);
        read.perY.resize(2, zero_);
        if (slot_.isAnisotropic && extras.level.empty()) {
            read.anisotropy = {size[0], size[1], slotWord(3)};
        }
    }

    const Statement& statement_;
    std::uint32_t number_;
    const SamplerSlot& slot_;
    Listener& listener_;
    const std::function<Values(SpirvId)>& valueOf_;
    Builder& builder_;
    Value zero_;
};

}  // namespace

Values emitTextureSample(const TextureRead& given) {
    const TextureRead read = given.anisotropy.empty() ? given : madeAnisotropic(given);
    Builder& builder = *read.u.builder;
    const Value answer = builder.emit(Op::Sample, Type::None,
                                      {read.u, read.v, read.levelOfDetail, read.layer, read.depth},
                                      std::bit_cast<std::uint32_t>(read.call));
    Values color;
    for (int channel = 0; channel < 4; ++channel) {
        color.push_back(builder.emit(Op::Channel, Type::Float, {answer}, channel));
    }
    return color;
}

Values textureFunction(const Statement& statement, const UniformLayout& uniforms,
                       Listener& listener, const std::function<Values(SpirvId)>& valueOf) {
    const Value sampler = valueOf(statement.operands[0])[0];
    if (!sampler.constantBits()) {
        throw Unsupported{
            statement.line,
            "in GLSL 3.30 a sampler must be chosen by a constant; use an if for each"};
    }
    return TextureFunction(statement, sampler, uniforms, listener, valueOf).result();
}

}  // namespace raster::glsl
