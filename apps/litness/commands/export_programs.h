// The files that `litness export` writes, and its description of a draw's GLSL program.
#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "apps/litness/common/json.h"
#include "raster/frame.h"

namespace litness {

// Lists files, and writes none of them.
class ExportedFiles {
public:
    using Write = std::function<void(const std::filesystem::path&)>;
    std::vector<std::pair<std::string, Write>> all;

    // Returns the file's name. One that several draws share is listed only once, by its `source`.
    std::string add(const void* source, const std::string& kind, std::string_view extension,
                    Write write);

    // An 8-bit image is a PNG. Any other has four little-endian floats for each texel, from the
    // bottom row up.
    std::string addImage(const std::shared_ptr<const raster::Texture>& texture, int level = 0,
                         int layer = 0);

private:
    std::map<std::pair<const void*, std::string>, std::string> names_;
    std::map<std::string, int> counts_;
};

// Returns a sampler's `srgb`, `filter` and `wrap`.
Json settingsJsonOf(const raster::Sampler& sampler);

// Returns the shaders of a GLSL draw, with the value of every uniform and sampler.
Json programJsonOf(const raster::DrawCall& draw, ExportedFiles& files);

}  // namespace litness
