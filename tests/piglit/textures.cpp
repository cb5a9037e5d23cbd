#include "tests/piglit/textures.h"

#include <algorithm>
#include <array>

#include "raster/math/rgba8.h"

namespace piglit {
namespace {

using namespace raster;

constexpr std::array<Rgba8, 4> rgbw{
    {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}}};

// Bottom left, bottom right, top left, top right.
Image quartered(Size size, const std::array<Rgba8, 4>& colors) {
    Image image;
    image.resize(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image.at(x, size.height - 1 - y) =
                colors.at((y < size.height / 2 ? 0 : 2) + (x < size.width / 2 ? 0 : 1));
        }
    }
    return image;
}

std::shared_ptr<const Texture> textureOf(const std::string& kind, std::span<const double> numbers) {
    const auto sizeAt = [&](int i) {
        return Size{static_cast<int>(numbers[i]), static_cast<int>(numbers[i + 1])};
    };
    const auto colorAt = [&](int i) { return toRgba8(glm::make_vec4(&numbers[i])); };
    if (kind == "rgbw" && numbers.size() == 2) {
        return Texture::of(quartered(sizeAt(0), rgbw));
    }
    if (kind == "checkerboard" && numbers.size() == 11) {
        return Texture::of(quartered(sizeAt(1), {colorAt(3), colorAt(7), colorAt(7), colorAt(3)}));
    }
    if (kind == "miptree") {
        std::vector<Image> levels;
        for (const Rgba8 color : rgbw) {
            const int side = 8 >> levels.size();
            levels.push_back(quartered({side, side}, {color, color, color, color}));
        }
        return Texture::ofLevels(levels);
    }
    if (kind == "rgbw1D") {
        const std::vector<float> texels{1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1};
        return Texture::ofFloats({{4, 1}, TexelFormat::Rgb8, TextureKind::Texture1D}, texels);
    }
    if (kind == "rgbw3D") {  // The second slice is yellow, magenta, cyan and black.
        const std::vector<float> texels{1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1,
                                        1, 1, 0, 1, 0, 1, 0, 1, 1, 0, 0, 0};
        return Texture::ofFloats({{2, 2}, TexelFormat::Rgb8, TextureKind::Texture3D, 2}, texels);
    }
    if (kind.starts_with("shadow")) {  // It deepens from left to right.
        const Size size = kind == "shadow1D" ? Size{static_cast<int>(numbers[0]), 1} : sizeAt(0);
        std::vector<float> depths(size.pixelCount());
        for (std::size_t i = 0; i < depths.size(); ++i) {
            depths[i] = static_cast<float>(i % size.width) / static_cast<float>(size.width - 1);
        }
        const std::array kinds{TextureKind::Texture1D, TextureKind::Texture2D,
                               TextureKind::Rectangle};
        return Texture::ofFloats({size, TexelFormat::Depth24,
                                  kinds.at(indexOf(kind, {"shadow1D", "shadow2D", "shadowRect"}))},
                                 depths);
    }
    throw Skip{"unknown texture: " + kind};
}

}  // namespace

Sampler samplerOf(const std::string& kind, std::span<const double> numbers) {
    return {.texture = textureOf(kind, numbers),
            .magnify = Filter::Nearest,
            .minify = Filter::Nearest,
            .mip = kind == "miptree" ? MipFilter::Nearest : MipFilter::None,
            .wrapU = Wrap::Clamp,
            .wrapV = Wrap::Clamp,
            .compare = Compare::Greater};
}

void setParameter(Sampler& sampler, const std::string& name, const std::string& value) {
    const Words filters{"nearest",
                        "linear",
                        "nearest_mipmap_nearest",
                        "linear_mipmap_nearest",
                        "nearest_mipmap_linear",
                        "linear_mipmap_linear"};
    if (name == "min") {
        sampler.minify = static_cast<Filter>(indexOf(value, filters) % 2);
        sampler.mip = static_cast<MipFilter>(indexOf(value, filters) / 2);
    } else if (name == "mag") {
        sampler.magnify = static_cast<Filter>(indexOf(value, filters) % 2);
    } else if (name == "compare_func") {
        sampler.compare =
            static_cast<Compare>(indexOf(value, {"never", "less", "equal", "lequal", "greater",
                                                 "notequal", "gequal", "always"}));
    } else if (name == "wrap_s" || name == "wrap_t") {
        (name == "wrap_s" ? sampler.wrapU : sampler.wrapV) = static_cast<Wrap>(
            indexOf(value, {"repeat", "mirrored_repeat", "clamp_to_edge", "clamp_to_border"}));
    } else if (name == "lod_bias") {
        sampler.lodBias = std::stof(value);
    } else {
        using enum Swizzle;
        const std::array<std::array<Swizzle, 4>, 4> modes{{{Red, Red, Red, One},
                                                           {Red, Red, Red, Red},
                                                           {Zero, Zero, Zero, Red},
                                                           {Red, Zero, Zero, One}}};
        sampler.swizzle =
            modes.at(indexOf(name + ' ' + value, {"depth_mode luminance", "depth_mode intensity",
                                                  "depth_mode alpha", "depth_mode red"}));
    }
}

}  // namespace piglit
