#include "raster/io/image_file.h"

#include "raster/error.h"
#include "raster/io/files.h"
#include "raster/io/jpeg.h"
#include "raster/io/png.h"

namespace raster {

Image readImage(const std::filesystem::path& path) {
    const std::string bytes = readFile(path);
    if (bytes.starts_with("\x89PNG")) {
        return detail::decodePng(path, bytes);
    }
    if (bytes.starts_with("\xff\xd8")) {
        return decodeJpeg(path, bytes);
    }
    throw Error(path.string() + ": it is neither a PNG nor a JPEG; save it again as one");
}

}  // namespace raster
