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

// stb makes up zeros for what a file lacks, so this notices when it asks for them.
struct StbSource {
    std::string_view unread;
    bool hasRunOut = false;
};

StbSource& sourceAt(void* user) {
    return *static_cast<StbSource*>(user);
}

constexpr stbi_io_callbacks stbCallbacks{
    [](void* user, char* into, int wanted) {
        constexpr int lookAhead = 128;  // with which it fills its own buffer
        StbSource& source = sourceAt(user);
        const auto count = static_cast<int>(source.unread.copy(into, wanted));
        source.unread.remove_prefix(count);
        source.hasRunOut =
            source.hasRunOut || count == 0 || (count < wanted && wanted != lookAhead);
        return count;
    },
    [](void* user, int count) {
        sourceAt(user).unread.remove_prefix(
            std::min<std::size_t>(count, sourceAt(user).unread.size()));
    },
    [](void* user) { return sourceAt(user).unread.empty() ? 1 : 0; }};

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
    StbSource source{bytes};
    const std::unique_ptr<void, void (*)(void*)> pixels(
        load(&stbCallbacks, &source, &width, &height, &stored, channels), stbi_image_free);
    if (!pixels || source.hasRunOut) {
        throw Error(fmt::format("{}: cannot read this image ({}); save it again", name.string(),
                                pixels ? "the file ends too soon" : stbi_failure_reason()));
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
    auto image = decodeWithStb<Image>(name, bytes, 4, stbi_load_from_callbacks);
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
    return decodeWithStb<HdrImage>(path, readFile(path), 3, stbi_loadf_from_callbacks);
}

}  // namespace raster
