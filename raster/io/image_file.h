#pragma once

#include <filesystem>

#include "raster/image.h"

namespace raster {

// A PNG or a JPEG, whatever its name, with its values as they are stored: no gamma or colour
// profile is applied. Throws Error.
Image readImage(const std::filesystem::path& path);

}  // namespace raster
