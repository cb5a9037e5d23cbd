// Textures, which are images for shaders to read, and samplers, which say how to filter them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "raster/image.h"
#include "raster/texel_format.h"

namespace raster {

// How an image's bytes stand for colours. Photographs and painted colours are sRGB, and must be
// decoded before light is computed with them; normals and other data are linear.
enum class Encoding { Linear, Srgb };

// Each kind of texture is read by the GLSL sampler whose name ends as in textureKindNames. The
// coordinates of a rectangle count texels, and a buffer or a multisample texture is read only by
// texelFetch().
enum class TextureKind {
    Texture2D,
    Cube,
    Texture1D,
    Texture3D,
    Array1D,
    Array2D,
    Rectangle,
    Buffer,
    Multisample,
    MultisampleArray,
};
inline constexpr std::array<std::string_view, 10> textureKindNames{
    "2D", "Cube", "1D", "3D", "1DArray", "2DArray", "2DRect", "Buffer", "2DMS", "2DMSArray"};

inline constexpr int maxTextureLayers = 2048, maxBufferTexels = 1 << 22;

// Everything about a texture but its texels.
struct TextureLayout {
    Size size{};  // The height is 1 for Texture1D, Array1D and Buffer.
    TexelFormat format = TexelFormat::Rgba8;
    TextureKind kind = TextureKind::Texture2D;
    int layers = 1;  // an array's length, or the depth of a 3D texture; a cube map always has 6
    int levels = 1;  // the number of mip levels, where 0 means all of them down to one texel

    int samples() const { return kind >= TextureKind::Multisample ? 4 : 1; }
    bool operator==(const TextureLayout&) const = default;
};

// An image with its mip chain: copies of half the size, a quarter and so on down to one texel, from
// which a distant surface is read without aliasing. A texture does not change once it is made.
class Texture {
public:
    using Format = TexelFormat;

    // Makes a texture and its mip chain. Texture coordinate (0, 0) is the image's bottom left
    // corner. This and the functions below throw Error for a size that is empty or over
    // maxImageSide, or over half of that for a cube map.
    static std::shared_ptr<const Texture> of(const Image& image,
                                             Encoding encoding = Encoding::Linear);

    // Makes a texture from your own mip levels. Each must be half the size of the one before,
    // rounded down. The chain may stop before it reaches 1×1.
    static std::shared_ptr<const Texture> ofLevels(std::span<const Image> levels,
                                                   Encoding encoding = Encoding::Linear);

    // Makes a cube map from six square faces of one size, in the order +x, -x, +y, -y, +z, -z. They
    // are oriented as skybox files usually are.
    static std::shared_ptr<const Texture> ofCube(const std::array<Image, 6>& faces,
                                                 Encoding encoding = Encoding::Linear);

    // Makes a texture for a shadow sampler from depths between 0 and 1, with the bottom row first.
    // It has one mip level. Six times as many depths make a cube map, whose faces follow one
    // another, each with its top row first.
    static std::shared_ptr<const Texture> ofDepths(Size size, std::span<const float> depths);

    // These make a texture of any kind and format but a multisample one. `values` has a number for
    // each of the format's channels, texel after texel, in the order that glTexImage takes: rows
    // from v = 0 up, then layers, then mip levels. If it holds only the first level, the others are
    // made from that.
    static std::shared_ptr<const Texture> ofFloats(const TextureLayout& layout,
                                                   std::span<const float> values);
    static std::shared_ptr<const Texture> ofIntegers(const TextureLayout& layout,
                                                     std::span<const std::int64_t> values);

    // These make a texture for passes to draw into. It holds no texels, because each renderer draws
    // its own. Whatever no pass has drawn is 0, or 1 in a depth. ofPass() gives a 2D texture with
    // one mip level.
    static std::shared_ptr<const Texture> ofPass(Size size, Format format = Format::Rgba8);
    static std::shared_ptr<const Texture> ofTarget(const TextureLayout& layout);

    const TextureLayout& layout() const { return layout_; }
    Format format() const { return layout_.format; }
    TextureKind kind() const { return layout_.kind; }
    bool isCube() const { return kind() == TextureKind::Cube; }
    bool isOfPass() const { return words_.empty(); }
    int levelCount() const { return layout_.levels; }
    Size size(int level = 0) const {
        return {std::max(1, layout_.size.width >> level),
                std::max(1, layout_.size.height >> level)};
    }
    int layerCount(int level = 0) const {
        return std::max(1, layout_.layers >> (kind() == TextureKind::Texture3D ? level : 0));
    }

    // Returns one texel, as valueOf() gives it. The texture must hold texels.
    glm::dvec4 valueAt(int x, int y, int layer = 0, int level = 0, int sample = 0) const;

    // The rest is for the renderers, and is not part of the public interface.
    //
    // Each of a texel's words (texel_format.h) lies in a plane of its own. A plane holds one mip
    // level after another, and within a level one slice after another. A slice is one sample of one
    // layer. Its first column and first row are repeated after its last, so that a filter finds the
    // neighbours to the right and above without wrapping around.
    static constexpr int padding = 1;
    const std::int32_t* plane(int word) const { return words_.data() + word * planeSize_; }
    std::ptrdiff_t planeSize() const { return planeSize_; }
    const std::array<std::int32_t, 16>& levelStarts() const { return levelStarts_; }
    const std::int32_t* rowOf(int level, int slice, int y) const {
        return &words_[indexOf(level, slice, y)];
    }

    // Allocates texels for a renderer to draw. It writes them through rowToDraw() or setTexel(),
    // and then calls repeatEdges() to fill in the padding.
    static std::shared_ptr<Texture> blank(const TextureLayout& layout);
    std::int32_t* rowToDraw(int level, int slice, int y) {
        return &words_[indexOf(level, slice, y)];
    }
    void setTexel(int level, int slice, int x, int y, const TexelWords& words);
    void repeatEdges(int level, int layer);
    void clear();

private:
    explicit Texture(const TextureLayout& layout);
    std::size_t indexOf(int level, int slice, int y) const;
    template <class WordsAt>
    void fillLevel(int level, WordsAt wordsAt);
    void fillLevelWith(int level, std::span<const Image> faces);
    void fillMipChain();
    template <class Number>
    static std::shared_ptr<const Texture> ofNumbers(const TextureLayout& layout,
                                                    std::span<const Number> values);

    TextureLayout layout_;
    std::vector<std::int32_t> words_;
    std::array<std::int32_t, 16> levelStarts_{};
    std::ptrdiff_t planeSize_ = 0;
};

enum class Filter { Nearest, Linear };

// How a sampler chooses among mip levels. None reads only the full-size level. Linear, together
// with a linear `minify` filter, is trilinear filtering.
enum class MipFilter { None, Nearest, Linear };

// What a sampler reads at texture coordinates outside [0, 1]. A cube map ignores this.
enum class Wrap { Repeat, Mirror, Clamp, Border };
inline constexpr std::array<std::string_view, 4> wrapNames{"repeat", "mirror", "clamp", "border"};

// A comparison, for the depth test, the stencil test or a shadow sampler. The new value is the left
// operand, and the stored one is the right. Bits 0, 1 and 2 say whether less, equal and greater
// pass.
enum class Compare { Never, Less, Equal, LessOrEqual, Greater, NotEqual, GreaterOrEqual, Always };
inline constexpr std::array<std::string_view, 8> compareNames{
    "never", "<", "==", "<=", ">", "!=", ">=", "always"};

// Where one channel of a texture read's result comes from.
enum class Swizzle : std::uint8_t { Red, Green, Blue, Alpha, Zero, One };
inline constexpr std::array noSwizzle{Swizzle::Red, Swizzle::Green, Swizzle::Blue, Swizzle::Alpha};

inline constexpr int greatestAnisotropy = 16;

// Integers are never filtered, and a rectangle never repeats, whatever is set here.
struct Sampler {
    std::shared_ptr<const Texture> texture{};
    Filter magnify = Filter::Linear;
    Filter minify = Filter::Linear;
    MipFilter mip = MipFilter::Linear;
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    // The texel that Wrap::Border gives outside the texture, in the texture's encoding. A depth
    // texture takes its red as the depth.
    Rgba8 border{};
    Compare compare = Compare::LessOrEqual;  // This applies only in a shadow sampler.
    Wrap wrapW = Wrap::Repeat;

    // The level of detail has the bias added, and is then clamped to this range.
    float lodBias = 0, minLod = -1000, maxLod = 1000;
    // Only these mip levels are read, and the shader sees the first of them as level 0.
    int baseLevel = 0, maxLevel = 1000;

    std::array<Swizzle, 4> swizzle = noSwizzle;
    // If this is set, a filter reads across a cube map's edges. Otherwise it clamps to each face.
    bool isSeamless = false;
    // Anisotropic filtering keeps a slanted surface sharp, with up to this many samples in a read.
    // It applies to colours in a 2D texture.
    int maxAnisotropy = 1;
    // This takes the place of `border`. It is a linear colour, and may lie outside [0, 1].
    std::optional<glm::vec4> borderColor{};

    bool operator==(const Sampler&) const = default;
    int lastLevel() const { return std::min(maxLevel, texture->levelCount() - 1); }
    // Returns the value of a border texel, as the texture's format would give it.
    glm::vec4 borderValue() const;
    // Returns a copy without the settings that do not apply to its texture. Throws Error if a
    // setting is out of range.
    Sampler checked() const;
};

// Converts an sRGB byte to linear light between 0 and 1 (IEC 61966-2-1).
float decodeSrgb(std::uint8_t byte);

}  // namespace raster
