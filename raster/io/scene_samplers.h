// A sampler uniform's value in a scene: an image's path, six for a cube, or a table with `image`
// and how to read it.
#pragma once

#include <map>

#include "raster/io/scene_file.h"
#include "raster/io/settings.h"
#include "raster/texture/texture.h"

namespace raster {

class SamplerLibrary {
public:
    explicit SamplerLibrary(FilesRead& files) : files_(files) {}

    // Of `uniforms[key]`. An image is read once, however many samplers name it.
    Sampler samplerOf(const Table& uniforms, const std::string& key, bool isShadow);

    static bool isCube(const Table& uniforms, const std::string& key);

private:
    FilesRead& files_;
    std::map<std::tuple<std::vector<std::filesystem::path>, Encoding, bool>,
             std::shared_ptr<const Texture>>
        textures_;
};

}  // namespace raster
