// Loads texels and decodes them into colours, for whichever `Float` the including file defines.

enum class Decoding {
    Bytes,       // Rgba8
    SrgbBytes,   // Srgb8
    Comparison,  // A shadow sampler compares each texel's depth with its own.
    Words,       // Every other format has a word for each channel, which is used as it is.
};

// A shadow sampler clamps its own depth only if this holds (OpenGL 3.3 core, 3.8.16).
RASTER_INLINE bool hasFixedPointDepths(const Texture& texture) {
    return texture.format() != TexelFormat::Depth &&
           texture.format() != TexelFormat::Depth32fStencil8;
}

// Every column, row and layer goes through this before it is part of an address, so no read leaves
// the texture.
RASTER_INLINE Int nearestInside(Float position, Float side) {
    return toInt(clamp(position, splat(0), side - splat(1)));
}

template <Decoding How>
class TexelLoader {
public:
    // The first three decodings give channels from 0 to 255. Scaling them once, after filtering,
    // saves work.
    static constexpr float fullScale = How == Decoding::Words ? 1 : 255;

    RASTER_INLINE static Vec4 normalized(Vec4 color) {
        const Float scale = splat(1 / fullScale);
        return How == Decoding::Words
                   ? color
                   : Vec4{color.x * scale, color.y * scale, color.z * scale, color.w * scale};
    }

    // `depth` is what a shadow sampler compares its texels with.
    TexelLoader(const Sampler& sampler, TextureCall call, Float depth)
        : sampler_(sampler), texture_(*sampler.texture), depth_(depth) {
        if constexpr (How == Decoding::Words) {
            const FormatInfo& format = infoOf(texture_.format());
            firstWord_ = call.readsIntegers && format.isDepth ? 1 : 0;
            loadedChannels_ = (1U << (format.isDepth ? 1 : format.channelCount())) - 1;
            unusedChannels_ = sampler.swizzle == noSwizzle ? call.unusedChannels : 0;
            loadedChannels_ &= ~unusedChannels_;
            one_ = call.readsIntegers ? std::bit_cast<float>(1) : 1;
        }
    }

    // `sliceStart` is the index of the slice's first texel.
    RASTER_INLINE static Int indexOf(const Level& level, Int sliceStart, Float x, Float y) {
        return sliceStart + nearestInside(y, level.height) * level.pitch +
               nearestInside(x, level.width);
    }

    // sRGB decoding and depth comparison are not linear, so they must be done for each texel before
    // filtering. All the texels are loaded before any is used, so that the waits for memory
    // overlap.
    template <std::size_t Count>
    RASTER_INLINE std::array<Vec4, Count> colorsAt(const std::array<Int, Count>& indices) const {
        std::array<Int, Count> texels;
#pragma GCC unroll 4
        for (std::size_t i = 0; i < Count; ++i) {
            texels[i] = gather(texture_.plane(firstWord_), indices[i]);
        }
        if constexpr (How == Decoding::Bytes || How == Decoding::SrgbBytes) {
            return decodedBytes(texels);
        }
        std::array<Vec4, Count> colors;
#pragma GCC unroll 4
        for (std::size_t i = 0; i < Count; ++i) {
            const auto channel = [&](int word, float absent) {
                return (loadedChannels_ >> word & 1) != 0
                           ? fromBits(gather(texture_.plane(word), indices[i]))
                           : splat(absent);
            };
            colors[i] = How == Decoding::Comparison ? compared(fromBits(texels[i]))
                                                    : Vec4{fromBits(texels[i]), channel(1, 0),
                                                           channel(2, 0), channel(3, one_)};
        }
        return colors;
    }

    [[gnu::noinline]] Vec4 borderColor() const {
        const glm::vec4 border = sampler_.borderValue();
        if (How == Decoding::Comparison) {
            return compared(splat(border.r));
        }
        const auto channel = [&](int i) {
            return one_ == 1 ? splat(border[i] * fullScale)
                             : fromBits(splatInt(static_cast<std::int32_t>(
                                   static_cast<std::int64_t>(border[i]))));
        };
        return {channel(0), channel(1), channel(2), channel(3)};
    }

    template <std::size_t Count>
    RASTER_INLINE static std::array<Vec4, Count> decodedBytes(
        const std::array<Int, Count>& texels) {
        Float channels[3 * Count];
#pragma GCC unroll 4
        for (std::size_t i = 0; i < Count; ++i) {
            channels[3 * i] = byteOf<0>(texels[i]);
            channels[3 * i + 1] = byteOf<1>(texels[i]);
            channels[3 * i + 2] = byteOf<2>(texels[i]);
        }
        if constexpr (How == Decoding::SrgbBytes) {
            decodeScaledSrgb(channels);
        }
        std::array<Vec4, Count> colors;
#pragma GCC unroll 4
        for (std::size_t i = 0; i < Count; ++i) {
            colors[i] = {channels[3 * i], channels[3 * i + 1], channels[3 * i + 2],
                         byteOf<3>(texels[i])};
        }
        return colors;
    }

    // Returns the words of one channel, or null if the texture lacks it or the shader ignores it.
    const std::int32_t* planeOf(int channel) const {
        return (loadedChannels_ >> channel & 1) != 0 ? texture_.plane(firstWord_ + channel)
                                                     : nullptr;
    }

    RASTER_INLINE void fillAbsent(int channel, TextureRequest& request, int lanes) const {
        for (int lane = 0; (unusedChannels_ >> channel & 1) == 0 && lane < lanes;
             lane += laneCount) {
            store(splat(channel == 3 ? one_ : 0),
                  &request.rows[TextureRequest::Red + channel][lane]);
        }
    }

    RASTER_INLINE Vec4 compared(Float stored) const {
        const Mask isPassed = passes(
            sampler_.compare, hasFixedPointDepths(texture_) ? saturate(depth_) : depth_, stored);
        return {select(isPassed, splat(255), splat(0)), splat(0), splat(0), splat(255)};
    }

private:
    const Sampler& sampler_;
    const Texture& texture_;
    Float depth_;
    int firstWord_ = 0;
    unsigned loadedChannels_ = 1, unusedChannels_ = 0;
    // This is the alpha of a format that has none, as a float or as an integer's bits.
    float one_ = 1;
};
