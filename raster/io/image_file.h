#pragma once

#include <filesystem>
#include <glm/glm.hpp>
#include <vector>

#include "raster/image.h"

namespace raster {

// A PNG or a JPEG, whatever its name, or a TGA or a BMP, with its values as they are stored: no
// gamma or colour profile is applied. Both throw Error.
Image readImage(const std::filesystem::path& path);
Image decodeImage(const std::filesystem::path& name, std::string_view bytes);

// Light, which may exceed 1. Rows run from the top.
struct HdrImage {
    Size size{};
    std::vector<glm::vec3> pixels{};
};

// A Radiance .hdr file. Throws Error.
HdrImage readHdr(const std::filesystem::path& path);

}  // namespace raster
