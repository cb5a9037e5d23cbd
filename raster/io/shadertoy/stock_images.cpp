#include "raster/io/shadertoy/stock_images.h"

#include <fmt/core.h>

#include <cstring>
#include <glm/gtc/noise.hpp>
#include <random>

#include "raster/io/image/image_file.h"
#include "raster/math/rgba8.h"

namespace raster::shadertoy {
namespace {

// Shaders rely on the size of the site's noise images. Each is known by how its file's name starts.
struct NoiseImage {
    std::string_view start;
    int side;
    bool isGrey;
};
constexpr std::array<NoiseImage, 6> noiseImages{{{"f735bee5", 256, false},
                                                 {"0c7bf5fe", 256, true},
                                                 {"3083c722", 64, false},
                                                 {"0a405623", 64, true},
                                                 {"cb49c003", 1024, false},
                                                 {"85a6d686", 8, true}}};

std::vector<float> randomFractions(std::size_t count) {
    std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): it must repeat.
    std::vector<float> fractions(count);
    std::ranges::generate(fractions, [&] { return static_cast<float>(random() >> 23) / 255; });
    return fractions;
}

// Green and alpha are red and blue moved by (37, 17) texels. Many shaders count on this, to get two
// slices of a 3D noise from one read.
std::shared_ptr<const Texture> whiteNoise(const NoiseImage& kind) {
    const int side = kind.side;
    std::vector<float> texels =
        randomFractions(Size{side, side}.pixelCount() * (kind.isGrey ? 1 : 4));
    for (int i = 0; !kind.isGrey && i < side * side; ++i) {
        const int moved = (i / side + 17) % side * side + (i % side + 37) % side;
        texels[4 * moved + 1] = texels[4UL * i];
        texels[4 * moved + 3] = texels[4 * i + 2];
    }
    return Texture::ofFloats({{side, side},
                              kind.isGrey ? TexelFormat::R8 : TexelFormat::Rgba8,
                              TextureKind::Texture2D,
                              1,
                              0},
                             texels);
}

// Returns a picture like stone that tiles, to take the place of a photograph.
Image mottledImage(int side) {
    Image image;
    image.resize({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            float shade = 0.5f;
            for (const float cells : {4.0f, 16.0f, 64.0f}) {
                shade += glm::perlin(glm::vec2(x, y) * cells / static_cast<float>(side),
                                     glm::vec2(cells)) /
                         std::sqrt(2 * cells);
            }
            image.at(x, y) = toRgba8(glm::vec4(
                glm::mix(glm::vec3(0.2, 0.12, 0.08), glm::vec3(0.85, 0.8, 0.7), shade), 1));
        }
    }
    return image;
}

// Returns a cube map with a pale sky over dark ground.
std::shared_ptr<const Texture> skyAndGround() {
    constexpr int side = 64;
    std::array<Image, 6> faces;
    for (int face = 0; face < 6; ++face) {
        faces[face].resize({side, side});
        for (int i = 0; i < side * side; ++i) {
            const glm::vec3 onFace((glm::vec2(i % side, i / side) + 0.5f) * (2.0f / side) - 1.0f,
                                   1);
            const float height = (face == 2 ? 1 : face == 3 ? -1 : -onFace.y) / glm::length(onFace);
            faces[face].pixels[i] = toRgba8(glm::vec4(
                glm::mix(glm::vec3(0.75, 0.75, 0.7),
                         height > 0 ? glm::vec3(0.3, 0.5, 0.85) : glm::vec3(0.2, 0.16, 0.1),
                         std::sqrt(std::abs(height))),
                1));
        }
    }
    return Texture::ofCube(faces);
}

}  // namespace

std::optional<std::filesystem::path> findStockFile(const Channel& channel,
                                                   const std::filesystem::path& folder,
                                                   Ledger& ledger) {
    const std::filesystem::path name = std::filesystem::path(channel.file).filename();
    if (name.extension() != ".bin" &&
        std::ranges::count(imageExtensions, name.extension().string()) == 0) {
        return std::nullopt;  // It is a sound or a video.
    }
    const std::optional<std::filesystem::path> found = ledger.finder.find(folder, name.string());
    return found ? found : ledger.finder.find(folder, "media/a/" + name.string());
}

std::vector<std::filesystem::path> facesOf(const std::filesystem::path& first) {
    std::vector<std::filesystem::path> faces{first};
    for (int face = 1; face < 6; ++face) {
        faces.push_back(first.parent_path() / fmt::format("{}_{}{}", first.stem().string(), face,
                                                          first.extension().string()));
    }
    return faces;
}

std::shared_ptr<const Texture> readVolume(const std::filesystem::path& path, Ledger& ledger) {
    struct Header {
        std::uint32_t signature;
        std::uint32_t width, height, depth;
        std::uint8_t channels, layout;
        std::uint16_t format;  // 0 for bytes
    } header{};
    const std::string bytes = ledger.read(path);
    std::memcpy(&header, bytes.data(), std::min(bytes.size(), sizeof header));
    const double count = 1.0 * header.width * header.height * header.depth * header.channels;
    if (header.format != 0 || (header.channels != 1 && header.channels != 4) || count == 0 ||
        count + sizeof header != static_cast<double>(bytes.size())) {
        throw Error(fmt::format("{}: this is not a Shadertoy volume of bytes", path.string()));
    }
    std::vector<float> texels;
    for (const char byte : std::string_view(bytes).substr(sizeof header)) {
        texels.push_back(static_cast<float>(static_cast<std::uint8_t>(byte)) / 255);
    }
    return Texture::ofFloats({{static_cast<int>(header.width), static_cast<int>(header.height)},
                              header.channels == 1 ? TexelFormat::R8 : TexelFormat::Rgba8,
                              TextureKind::Texture3D,
                              static_cast<int>(header.depth),
                              0},
                             texels);
}

std::shared_ptr<const Texture> standInFor(const Channel& channel) {
    switch (channel.source) {
        case Channel::Source::Cube:
            return skyAndGround();
        case Channel::Source::Volume:
            return Texture::ofFloats({{32, 32}, TexelFormat::Rgba8, TextureKind::Texture3D, 32, 0},
                                     randomFractions(4UL * 32 * 32 * 32));
        case Channel::Source::Sound: {  // Silence has no spectrum, and its wave lies in the middle.
            std::vector<float> rows(512, 0);
            rows.resize(1024, 0.5f);
            return Texture::ofFloats({{512, 2}, TexelFormat::R8}, rows);
        }
        default:
            break;
    }
    for (const NoiseImage& noise : noiseImages) {
        if (std::filesystem::path(channel.file).filename().string().starts_with(noise.start)) {
            return whiteNoise(noise);
        }
    }
    return Texture::of(mottledImage(256));
}

}  // namespace raster::shadertoy
