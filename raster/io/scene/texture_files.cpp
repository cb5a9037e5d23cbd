#include "raster/io/scene/texture_files.h"

#include <algorithm>

#include "raster/io/common/files.h"
#include "raster/io/image/image_file.h"
#include "raster/io/image/map_images.h"
#include "raster/io/image/stb_images.h"
#include "raster/io/image/texel_count.h"
#include "raster/io/scene/scene_values.h"

namespace raster {
namespace {

using Number = FormatInfo::Number;

// An image's pixels with the rows from the top: its bytes as they are, or an .hdr file's floats.
struct Decoded {
    Size size;
    std::vector<glm::vec4> pixels{};
};

bool isHdrFile(const std::filesystem::path& path) {
    return extensionOf(path) == ".hdr";
}

Image readMapImage(const std::filesystem::path& path, const TextureUse& use, Ledger& ledger) {
    const std::string bytes = ledger.read(path);
    ledger.add(texelLimit, texelsInImage(path, bytes), path.string());
    return asMap(decodeImage(path, bytes), use.mapKind);
}

Decoded decodedFile(const std::filesystem::path& path, const TextureUse& use, Ledger& ledger) {
    Decoded decoded;
    if (isHdrFile(path)) {
        const HdrImage image = decodeHdr(path, ledger.read(path));
        ledger.add(texelLimit, static_cast<double>(image.pixels.size()), path.string());
        decoded.size = image.size;
        for (const glm::vec3& pixel : image.pixels) {
            decoded.pixels.emplace_back(pixel, 1);
        }
        return decoded;
    }
    const Image image = readMapImage(path, use, ledger);
    decoded.size = image.size;
    for (const Rgba8 pixel : image.pixels) {
        decoded.pixels.emplace_back(pixel.r, pixel.g, pixel.b, pixel.a);
    }
    return decoded;
}

bool hasMipChain(const TextureUse& use) {
    return use.number == Number::Float && !use.isShadow && use.kind != TextureKind::Rectangle &&
           use.kind != TextureKind::Buffer;
}

// Returns the layout of a texture that is made from `count` images of one size.
TextureLayout layoutOfImages(Size size, int count, const TextureUse& use, TexelFormat format) {
    TextureLayout layout{size, format, use.kind, count * use.layersPerImage,
                         hasMipChain(use) ? 0 : 1};
    if (size.height % use.layersPerImage != 0) {
        throw Error(fmt::format("an image of {} rows cannot be cut into {} layers", size.height,
                                use.layersPerImage));
    }
    layout.size.height /= use.layersPerImage;
    if (use.kind == TextureKind::Array1D) {
        layout.layers = std::exchange(layout.size.height, 1);
    } else if (use.kind == TextureKind::Buffer || use.kind == TextureKind::Texture1D) {
        layout.size = {static_cast<int>(size.pixelCount()), 1};
    }
    return layout;
}

std::shared_ptr<const Texture> textureOfNumbers(const TextureLayout& layout,
                                                const std::vector<double>& numbers) {
    return infoOf(layout.format).isInteger()
               ? Texture::ofIntegers(layout,
                                     std::vector<std::int64_t>(numbers.begin(), numbers.end()))
               : Texture::ofFloats(layout, std::vector<float>(numbers.begin(), numbers.end()));
}

TexelFormat formatOfImages(bool isHdr, const TextureUse& use) {
    return use.isShadow                 ? TexelFormat::Depth
           : use.number == Number::Int  ? TexelFormat::Rgba16i
           : use.number == Number::Uint ? TexelFormat::Rgba8ui
           : isHdr                      ? TexelFormat::Rgb32f
           : use.isSrgb                 ? TexelFormat::Srgb8
                                        : TexelFormat::Rgba8;
}

std::shared_ptr<const Texture> anyTextureOfFiles(const std::vector<std::filesystem::path>& paths,
                                                 const TextureUse& use, Ledger& ledger) {
    const bool isHdr = isHdrFile(paths.front());
    const FormatInfo& format = infoOf(formatOfImages(isHdr, use));
    const double unit = isHdr || format.isInteger() ? 1 : 255;
    // A cube map's faces have their top rows first, and every other image has its bottom row first.
    const bool isTopFirst = (use.kind == TextureKind::Cube) != use.isUpsideDown;
    std::optional<TextureLayout> layout;
    std::vector<double> numbers;
    for (const std::filesystem::path& path : paths) {
        const Decoded image = decodedFile(path, use, ledger);
        const TextureLayout own =
            layoutOfImages(image.size, static_cast<int>(paths.size()), use, format.format);
        if (own != layout.value_or(own) || isHdrFile(path) != isHdr) {
            throw Error(fmt::format(
                "{} and {} are parts of one texture, so they must have the same size and range",
                paths.front().string(), path.string()));
        }
        layout = own;
        const std::size_t width = own.size.width, height = own.size.height;
        for (std::size_t i = 0; i < image.pixels.size(); ++i) {
            const std::size_t row = i / width % height;
            const glm::vec4 pixel =
                image.pixels[isTopFirst ? i : i - row * width + (height - 1 - row) * width];
            for (int channel = 0; channel < format.channelCount(); ++channel) {
                numbers.push_back(pixel[channel] / unit);
            }
        }
    }
    return textureOfNumbers(*layout, numbers);
}

}  // namespace

TextureUse TextureUse::ofSampler(std::string_view type) {
    TextureUse use{.number = type.starts_with('i')   ? Number::Int
                             : type.starts_with('u') ? Number::Uint
                                                     : Number::Float,
                   .isShadow = type.find("Shadow") != std::string_view::npos};
    type.remove_prefix(type.find("sampler") + std::string_view("sampler").size());
    type = type.substr(0, std::min(type.find("Shadow"), type.find('[')));
    use.kind = static_cast<TextureKind>(std::ranges::find(textureKindNames, type) -
                                        textureKindNames.begin());
    return use;
}

std::shared_ptr<const Texture> textureOfFiles(const std::vector<std::filesystem::path>& paths,
                                              TextureUse use, Ledger& ledger) {
    if (use.kind >= TextureKind::Multisample) {
        throw Error(
            "an image has one sample in each pixel; give a multisample sampler a scene with "
            "image.samples = 4");
    }
    // If the number of images does not suit the sampler, the shader says so when it is given them.
    if (!use.isLayered() && (paths.size() > 1 || use.kind == TextureKind::Cube)) {
        use.kind = paths.size() > 1 ? TextureKind::Cube : TextureKind::Texture2D;
    }
    // The usual kinds are made straight from the bytes, which takes far less time and memory.
    if (use.kind > TextureKind::Cube || !hasMipChain(use) || use.isUpsideDown ||
        std::ranges::any_of(paths, isHdrFile)) {
        return anyTextureOfFiles(paths, use, ledger);
    }
    const Encoding encoding = use.isSrgb ? Encoding::Srgb : Encoding::Linear;
    if (paths.size() == 1) {
        return Texture::of(readMapImage(paths.front(), use, ledger), encoding);
    }
    std::array<Image, 6> faces;
    std::ranges::transform(paths, faces.begin(),
                           [&](const auto& path) { return readMapImage(path, use, ledger); });
    return Texture::ofCube(faces, encoding);
}

std::shared_ptr<const Texture> textureOfValues(const Table& table, const TextureUse& use) {
    const Value values = *table.find("values");
    const TexelFormat format = use.isShadow                 ? TexelFormat::Depth
                               : use.number == Number::Int  ? TexelFormat::Rgba32i
                               : use.number == Number::Uint ? TexelFormat::Rgba32ui
                                                            : TexelFormat::Rgba32f;
    std::vector<double> numbers;
    for (const Value& texel : values.list()) {
        const std::vector<double> given = flatNumbersOf(texel);
        if (given.size() > 4 || std::ranges::any_of(given, [&](double number) {
                return infoOf(format).isInteger() && std::abs(number) > 0x1p32;
            })) {
            texel.mustBe(
                "a list of texels, each a number or a list of up to 4 that fit in 32 bits");
        }
        for (int channel = 0; channel < infoOf(format).channelCount(); ++channel) {
            numbers.push_back(channel < std::ssize(given) ? given[channel] : channel == 3 ? 1 : 0);
        }
    }
    const int count = static_cast<int>(values.list().size());
    TextureLayout layout{{count, 1}, format, use.kind, 1, hasMipChain(use) ? 0 : 1};
    read(table, "size", layout.size, sizeOf);
    if (count == 0 || count % layout.size.pixelCount() != 0) {
        values.mustBe("a list of as many texels as the size has, or of that many for each layer");
    }
    layout.layers = static_cast<int>(count / layout.size.pixelCount());
    return values.blamedFor([&] { return textureOfNumbers(layout, numbers); });
}

}  // namespace raster
