// The images that tutorials write: Netpbm's PPM and PGM, as text or as bytes. stb reads no text.
#pragma once

#include <filesystem>
#include <string_view>

#include "raster/image.h"

namespace raster {

bool isPpm(std::string_view bytes);

// Throws Error.
Image decodePpm(const std::filesystem::path& name, std::string_view bytes);

}  // namespace raster
