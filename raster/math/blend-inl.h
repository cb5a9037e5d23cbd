// Blending with any equation and factors (OpenGL 3.3 core, 4.1.7), and the colour mask (4.2.2). It
// is written for whichever `Float` the including file defines, as pipeline-inl.h is.

using Channels4 = std::array<Float, 4>;

struct BlendInputs {
    const Channels4 &source, &source1, &destination;
    const glm::vec4& constant;
    // A target that holds values from 0 to 1 clamps the inputs first. A target of floats does not.
    bool clamps;

    RASTER_INLINE Float clamped(Float value) const { return clamps ? saturate(value) : value; }

    RASTER_INLINE Float factor(BlendFactor which, int channel) const {
        if (which <= BlendFactor::One) {
            return splat(which == BlendFactor::One ? 1 : 0);
        }
        if (which == BlendFactor::SourceAlphaSaturate) {
            return channel == 3 ? splat(1) : min(clamped(source[3]), splat(1) - destination[3]);
        }
        // After Zero and One, each colour has four factors: the colour itself, one minus that, its
        // alpha, and one minus that.
        const unsigned number = static_cast<unsigned>(which) - 2, color = number / 4;
        const int read = number % 4 < 2 ? channel : 3;
        const Float value = color == 1 ? destination[read]
                                       : clamped(color == 0   ? source[read]
                                                 : color == 2 ? splat(constant[read])
                                                              : source1[read]);
        return number % 2 != 0 ? splat(1) - value : value;
    }

    // A factor of Zero removes its term even if that is infinite or NaN, as on a GPU.
    RASTER_INLINE Float blended(BlendFunction function, int channel) const {
        if (function.equation >= BlendEquation::Min) {
            return function.equation == BlendEquation::Min
                       ? min(clamped(source[channel]), destination[channel])
                       : max(clamped(source[channel]), destination[channel]);
        }
        const Float ours =
            function.source == BlendFactor::Zero ? splat(0) : clamped(source[channel]);
        const Float theirs = function.destination == BlendFactor::Zero
                                 ? splat(0)
                                 : destination[channel] * factor(function.destination, channel);
        const Float share = factor(function.source, channel);
        return function.equation == BlendEquation::ReverseSubtract ? fnma(ours, share, theirs)
               : function.equation == BlendEquation::Subtract ? fma(ours, share, splat(0) - theirs)
                                                              : fma(ours, share, theirs);
    }
};

inline Channels4 blendedWith(const BlendState& state, const FormatInfo& format,
                             const Channels4& source, const Channels4& source1,
                             const Channels4& destination) {
    const BlendInputs inputs{source, source1, destination, state.constant,
                             format.number == FormatInfo::Number::Normalized};
    Channels4 result;
#pragma GCC unroll 4
    for (int channel = 0; channel < 4; ++channel) {
        result[channel] = inputs.blended(channel < 3 ? state.color : state.alpha, channel);
    }
    return result;
}

// Returns the colour that a texel's words hold. An sRGB texel is decoded.
RASTER_INLINE Channels4 storedColorOf(const FormatInfo& format, const Int* words) {
    if (format.isPacked()) {
        const Vec4 color = unpackColor(words[0], format.format == TexelFormat::Srgb8);
        return {color.x, color.y, color.z, color.w};
    }
    Channels4 color{splat(0), splat(0), splat(0), splat(1)};
    for (int channel = 0; channel < format.channelCount(); ++channel) {
        color[channel] = fromBits(words[channel]);
    }
    return color;
}

// Blends a fragment's colour into a texel, rounds it to the format, and changes the words of the
// channels that are written.
RASTER_INLINE void writeColor(const ColorWrite& write, Channels4 color, const Channels4& second,
                              Int* words) {
    const FormatInfo& format = *write.format;
    if (write.blend) {
        color = blendedWith(*write.blend, format, color, second, storedColorOf(format, words));
    }
    if (format.isPacked()) {
        // This spreads the mask's four bits over four bytes.
        const auto bytes = static_cast<std::int32_t>((write.channels * 0x204081 & 0x1010101) * 255);
        const Int packed = packColor({color[0], color[1], color[2], color[3]},
                                     format.format == TexelFormat::Srgb8);
        words[0] = (packed & splatInt(bytes)) | (words[0] & splatInt(~bytes));
        return;
    }
    for (int channel = 0; channel < 4; ++channel) {
        if ((write.channels >> channel & 1) != 0) {
            words[channel] = channelWordOf(color[channel], format, channel);
        }
    }
}
