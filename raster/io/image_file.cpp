#include "raster/io/image_file.h"

#include "raster/io/files.h"
#include "raster/io/jpeg.h"
#include "raster/io/png.h"

namespace raster {

Image readImage(const std::filesystem::path& path) {
    const std::string bytes = readFile(path);
    return bytes.starts_with("\xff\xd8") ? decodeJpeg(path, bytes) : detail::decodePng(path, bytes);
}

}  // namespace raster
