#include "glcheck/trial/texture_errors.h"

#include <bit>

#include "raster/glsl/ir/operators.h"
#include "raster/glsl/lower/expressions.h"
#include "raster/glsl/lower/transcendental.h"

namespace glcheck {
namespace {

using namespace raster::glsl;
using raster::TextureCall;

// Our own level of detail takes its logarithm from a float's bits, and lies up to this much below
// the exact one, to which a profile's limits refer.
constexpr double ownLodError = 0.044;

// A level of detail that the shader gives is only rounded, to six bits or more.
constexpr double givenLodError = 1.0 / 64;

// A driver may take a derivative's greatest component for its length (OpenGL 3.3 core, 3.8.11).
// Profiles are measured in 2D, and a third axis adds log2(√3 / √2) to that error.
constexpr double lodErrorOfThirdAxis = 0.3;

Value uniformAt(Value any, int word) {
    return any.builder->emit(Op::Uniform, Type::Float, {any.builder->integer(word)});
}

}  // namespace

TextureErrors::TextureErrors(Noise& noise, const Profile::Texturing& limits,
                             const UniformLayout& uniforms, int firstWord)
    : noise_(noise),
      limits_(limits),
      uniforms_(uniforms),
      firstWord_(firstWord),
      strength_(noise.amplitude(Trial::Texturing, 1)),
      isUniform_(noise.has(Trial::Uniform)),
      uniformShare_(select(noise.has(Trial::Gentle), 0.5, 1)),
      quadChoice_(noise.nextChoice(Trial::Texturing)),
      isAnisotropic_(noise.nextChoice(Trial::Texturing) > 0) {}

std::array<float, TextureErrors::wordsPerSampler> TextureErrors::wordsOf(
    const raster::Sampler& sampler, const Profile::Texturing& limits) {
    using namespace raster;
    const bool isSrgb = sampler.texture->format() == Texture::Format::Srgb8;
    const bool blends = sampler.minify == Filter::Linear || sampler.magnify == Filter::Linear ||
                        sampler.mip == MipFilter::Linear;
    // A filter of floats has an error in proportion to its result. A GPU may filter half floats in
    // their own precision. Each mip level that a driver makes is rounded to 8 bits, up or down.
    const FormatInfo& format = infoOf(sampler.texture->format());
    const bool isFloat = format.number == FormatInfo::Number::Float || format.isDepth;
    const double filterError = !isFloat              ? limits.filterError / 255
                               : format.bits[0] > 16 ? 0x1p-21
                                                     : 0x1p-10;
    return {static_cast<float>(
                sampler.mip == MipFilter::None ? 0 : sampler.lastLevel() - sampler.baseLevel),
            static_cast<float>(blends || isSrgb ? filterError : 0),
            limits.hasDriverMadeMipLevels && !isFloat ? 1.0f / 255 : 0,
            isSrgb ? 1.0f : 0,
            isFloat ? 1.0f : 0,
            sampler.lodBias,
            std::max(sampler.minLod, 0.0f),
            format.channelCount() < 4 || format.isDepth ? 1.0f : 0};
}

Value TextureErrors::wordOf(const TextureRead& read, Word word) const {
    return uniformAt(read.u, firstWord_ + wordsPerSampler * read.call.sampler + word);
}

Value TextureErrors::sideOf(const TextureRead& read, int axis) const {
    // A rectangle's coordinates count texels.
    const SamplerSlot& slot = uniforms_.samplers[read.call.sampler];
    return slot.kind == raster::TextureKind::Rectangle ? read.u.builder->number(1)
                                                       : uniformAt(read.u, slot.sizeWord + axis);
}

// Returns an error as a share of its limit, from -1 to 1. It is at one of those ends a third of the
// time.
Value TextureErrors::errorIn(Value coordinates, int stream) const {
    const OutsideSource outside(coordinates);
    const Value varying = max(min(noise_.of(coordinates, strength_ * 1.5, stream), 1), -1);
    return select(isUniform_, strength_ * uniformShare_, varying);
}

Value TextureErrors::signIn(Value coordinates, int stream) const {
    const OutsideSource outside(coordinates);
    return select(errorIn(coordinates, stream) < 0, -abs(strength_), abs(strength_));
}

Values TextureErrors::read(TextureRead read) const {
    const Value coordinates = [&] {
        const OutsideSource outside(read.u);
        return reinterpret(read.u, Type::Int) * 0x632be5ab + reinterpret(read.v, Type::Int) +
               static_cast<double>(read.call.sampler);
    }();
    const auto mipLevel = [&] {
        return min(max(read.levelOfDetail + wordOf(read, LodBias), wordOf(read, MinLod)),
                   wordOf(read, LastMipLevel));
    };
    if (read.call.kind == TextureCall::Fetch) {
        // Outside the texture we give 0 in every channel. A driver may instead give the alpha of 1
        // that it adds to every texel of a format that has none.
        Values color = emitTextureSample(read);
        const Value addsAlpha = (wordOf(read, LacksAlpha) > 0) & ~equal(strength_, 0) &
                                equal(reinterpret(color[3], Type::Int), 0);
        color[3] =
            select(addsAlpha, read.call.readsIntegers ? std::bit_cast<float>(1) : 1, color[3]);
        return withFilterError(read, coordinates, mipLevel(), std::move(color));
    }

    const bool isGiven = read.call.kind == TextureCall::AtLevel;
    const bool is3D = uniforms_.samplers[read.call.sampler].kind == raster::TextureKind::Texture3D;
    const double errorBelow = limits_.lodErrorBelow + (is3D ? lodErrorOfThirdAxis : 0);
    const Value lodError = errorIn(coordinates, 1);
    read.levelOfDetail = fma(lodError,
                             select(lodError < 0, isGiven ? givenLodError : errorBelow,
                                    isGiven ? givenLodError : limits_.lodErrorAbove + ownLodError),
                             read.levelOfDetail);

    // A texel of mip level n is 2ⁿ texels of the full-size image wide.
    const Value texelWidth = reinterpret((toSigned(mipLevel()) + 127) << 23, Type::Float);
    const Value shift = texelWidth * limits_.coordinateError;
    // The second axis is sometimes negated, so that uniform trials also reach all four diagonals.
    read.u = fma(signIn(coordinates, 2), shift / sideOf(read, 0), read.u);
    read.v = fma(signIn(coordinates, 3) * select(uniformShare_ < 1, -1, 1), shift / sideOf(read, 1),
                 read.v);

    if (is3D) {
        read.layer = fma(signIn(coordinates, 12), shift / sideOf(read, 2), read.layer);
    }

    const bool isShadow = uniforms_.samplers[read.call.sampler].isShadow;
    if (isShadow) {
        read.depth = fma(signIn(coordinates, 4), 0x1p-22, read.depth);
    }
    Values color = (limits_.maxAnisotropy > 1 || !read.anisotropy.empty()) && !isGiven &&
                           !read.call.readsIntegers
                       ? filteredAnisotropically(read, coordinates)
                       : emitTextureSample(read);
    if (!isShadow) {
        return withFilterError(read, coordinates, mipLevel(), std::move(color));
    }
    // How a shadow sampler blends its texels' comparisons is the driver's choice (OpenGL 3.3 core,
    // 3.8.16).
    const Value change = errorIn(coordinates, 5) *
                         (limits_.hasPercentageCloserFiltering ? limits_.filterError / 255 : 1);
    color[0] = select((color[0] > 0) & (color[0] < 1), min(max(color[0] + change, 0), 1), color[0]);
    return color;
}

// An anisotropic filter takes several samples along the longer side of the pixel's footprint, from
// a mip level that suits the shorter side (EXT_texture_filter_anisotropic). How many it takes, and
// where, is the driver's choice, so the trials vary their spread, their centre and their mip level.
Values TextureErrors::filteredAnisotropically(const TextureRead& read, Value coordinates) const {
    const auto lengthOf = [&](const Values& change) {
        const Value x = change[0] * sideOf(read, 0), y = change[1] * sideOf(read, 1);
        return sqrt(fma(x, x, y * y));
    };
    const Value alongX = lengthOf(read.perX), alongY = lengthOf(read.perY);
    const Value longer = max(alongX, alongY);
    // A sheared footprint is narrower than either of its sides, which its area shows.
    const Value area = abs(read.perX[0] * read.perY[1] - read.perX[1] * read.perY[0]) *
                       sideOf(read, 0) * sideOf(read, 1);
    const Value shorter = select(signIn(coordinates, 10) > 0, min(alongX, alongY), area / longer);
    const Value limit = read.anisotropy.empty()
                            ? read.u.builder->number(static_cast<float>(limits_.maxAnisotropy))
                            : read.anisotropy[2];
    const Value ratio = select(isAnisotropic_, min(max(longer / shorter, 1), limit), 1);
    const auto freedom = [&](int stream) {
        return select(isAnisotropic_, errorIn(coordinates, stream), 0);
    };
    const Value span = (1 - 1 / ratio) + freedom(11) * 0.75;
    const Value alongXShift = freedom(13) * 0.25, alongYShift = freedom(14) * 0.25;
    const Value u = fma(read.perX[0], alongXShift, fma(read.perY[0], alongYShift, read.u)),
                v = fma(read.perX[1], alongXShift, fma(read.perY[1], alongYShift, read.v));
    const Value levelOfDetail = read.levelOfDetail - log2(ratio) + freedom(15);

    constexpr int taps = 8;
    Values sum(4, read.u.builder->number(0));
    for (int tap = 0; tap < taps; ++tap) {
        const Value along = span * ((tap + 0.5) / taps - 0.5);
        TextureRead moved = read;
        moved.anisotropy.clear();
        moved.u = fma(select(alongX > alongY, read.perX[0], read.perY[0]), along, u);
        moved.v = fma(select(alongX > alongY, read.perX[1], read.perY[1]), along, v);
        moved.levelOfDetail = levelOfDetail;
        const Values color = emitTextureSample(moved);
        for (int channel = 0; channel < 4; ++channel) {
            sum[channel] = fma(color[channel], 1.0 / taps, sum[channel]);
        }
    }
    return sum;
}

Values TextureErrors::withFilterError(const TextureRead& read, Value coordinates, Value mipLevel,
                                      Values color) const {
    if (read.call.readsIntegers) {
        return color;
    }
    const Value isSrgb = wordOf(read, IsSrgb) > 0, isFloat = wordOf(read, IsFloat) > 0;
    const Value ofFilter = read.call.kind == TextureCall::Fetch
                               ? select(isSrgb, wordOf(read, FilterError), 0)
                               : wordOf(read, FilterError);
    const Value limit = fma(-floor(-mipLevel), wordOf(read, ErrorPerMipLevel), ofFilter);
    for (int channel = 0; channel < 4; ++channel) {
        // An sRGB texel's 8-bit steps span more linear light where it is brighter.
        const Value slope = select(isSrgb & isSrgb.builder->boolean(channel < 3),
                                   fma(sqrt(max(color[channel], 0)), 2.2, 0.1), 1);
        const Value change = signIn(coordinates, 6 + channel) * limit;
        color[channel] =
            select(isFloat, select(equal(change, 0), color[channel], color[channel] * (change + 1)),
                   min(max(fma(change, slope, color[channel]), 0), 1));
    }
    return color;
}

// A difference along a row may be taken in either of the quad's rows, and likewise for columns.
Value TextureErrors::derivative(Value value, int axis, Value difference) const {
    const auto from = [&](int lane) {
        return fromQuadLane(value, lane + axis + 1) - fromQuadLane(value, lane);
    };
    const Value takesFarSide = ~equal(quadChoice_ & (axis + 1), 0);
    return select(equal(strength_, 0), difference, select(takesFarSide, from(2 - axis), from(0)));
}

}  // namespace glcheck
