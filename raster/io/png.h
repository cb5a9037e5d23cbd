#pragma once

#include <filesystem>

#include "raster/image.h"

namespace raster {

// As 8-bit RGBA. The file is replaced whole or not at all. Throws Error.
void writePng(const std::filesystem::path& path, const Image& image);

// Throws Error.
Image readPng(const std::filesystem::path& path);

}  // namespace raster
