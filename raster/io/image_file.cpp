#include "raster/io/image_file.h"

#include <fmt/format.h>
#include <stb_image.h>

#include <algorithm>
#include <memory>

#include "raster/error.h"
#include "raster/io/files.h"
#include "raster/io/jpeg.h"
#include "raster/io/png.h"
#include "raster/io/ppm.h"

namespace raster {
namespace {

template <class AnyImage, class Load>
AnyImage decodeWithStb(const std::filesystem::path& name, std::string_view bytes, int channels,
                       Load load) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int length = static_cast<int>(std::min<std::size_t>(bytes.size(), 0x7fffffff));
    AnyImage image;
    auto& [width, height] = image.size;
    int stored = 0;
    // The height of a BMP is negative if its rows run from the top.
    if (stbi_info_from_memory(data, length, &width, &height, &stored) != 0 &&
        !Size{width, std::abs(height)}.isDrawable()) {
        throw Error(fmt::format("{}: its sides must be from 1 to {} pixels; scale it",
                                name.string(), maxImageSide));
    }
    const std::unique_ptr<void, void (*)(void*)> pixels(
        load(data, length, &width, &height, &stored, channels), stbi_image_free);
    if (!pixels) {
        throw Error(fmt::format("{}: cannot read this image ({}); save it again", name.string(),
                                stbi_failure_reason()));
    }
    const auto* first =
        static_cast<const typename decltype(image.pixels)::value_type*>(pixels.get());
    image.pixels.assign(first, first + image.size.pixelCount());
    return image;
}

}  // namespace

Image readImage(const std::filesystem::path& path, bool* hasAlpha) {
    return decodeImage(path, readFile(path), hasAlpha);
}

Image decodeImage(const std::filesystem::path& name, std::string_view bytes, bool* hasAlpha) {
    bool unwanted = false;
    bool& alpha = (hasAlpha != nullptr ? *hasAlpha : unwanted) = false;
    if (bytes.starts_with("\x89PNG")) {
        return detail::decodePng(name, bytes, &alpha);
    }
    if (bytes.starts_with("\xff\xd8")) {
        return decodeJpeg(name, bytes);
    }
    if (isPpm(bytes)) {
        return decodePpm(name, bytes);
    }
    if (!bytes.starts_with("BM") && extensionOf(name) != ".tga") {
        throw Error(name.string() +
                    ": it is not a PNG, JPEG, TGA, BMP or PPM; save it again as one");
    }
    // Programs that have no use for the fourth byte leave it 0, or 255.
    auto image = decodeWithStb<Image>(name, bytes, 4, stbi_load_from_memory);
    const auto allAre = [&](int level) {
        return std::ranges::all_of(image.pixels, [&](Rgba8 pixel) { return pixel.a == level; });
    };
    alpha = !allAre(0) && !allAre(255);
    for (Rgba8& pixel : image.pixels) {
        pixel.a = alpha ? pixel.a : 255;
    }
    return image;
}

HdrImage readHdr(const std::filesystem::path& path) {
    return decodeWithStb<HdrImage>(path, readFile(path), 3, stbi_loadf_from_memory);
}

}  // namespace raster
