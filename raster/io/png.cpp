#include "raster/io/png.h"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <memory>

#include "raster/error.h"
#include "raster/io/files.h"

namespace raster {
namespace {

[[noreturn]] void fail(const std::filesystem::path& path, png_image& png) {
    png_image_free(&png);
    throw Error(fmt::format("{}: {}", path.string(), png.message));
}

}  // namespace

void writePng(const std::filesystem::path& path, const Image& image) {
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(image.size.width),
                  .height = static_cast<png_uint_32>(image.size.height),
                  .format = PNG_FORMAT_RGBA,
                  .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    const auto bytes = std::make_unique_for_overwrite<char[]>(size);
    if (png_image_write_to_memory(&png, bytes.get(), &size, 0, image.pixels.data(), 0, nullptr) ==
        0) {
        fail(path, png);
    }
    writeFile(path, {bytes.get(), size});
}

Image readPng(const std::filesystem::path& path) {
    const std::string bytes = readFile(path);
    png_image png{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) {
        fail(path, png);
    }
    if (std::max(png.width, png.height) > maxImageSide) {
        png_image_free(&png);
        throw Error(fmt::format("{}: a side is over {} pixels", path.string(), maxImageSide));
    }
    png.format = PNG_FORMAT_RGBA;
    Image image;
    image.resize({static_cast<int>(png.width), static_cast<int>(png.height)});
    if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) == 0) {
        fail(path, png);
    }
    return image;
}

}  // namespace raster
