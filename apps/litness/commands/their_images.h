// Finds the image that `diff --against` compares each scene with.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "raster/io/scene/scene_file.h"

namespace litness {

class TheirImages {
public:
    // `against` is one image, a folder with an image named after each input, or empty. The
    // constructor warns if two inputs have the same name, or if one input has two images.
    TheirImages(std::filesystem::path against, const std::vector<std::string>& inputs);

    // Each of these files is then its own input.
    explicit TheirImages(const std::vector<std::string>& files);

    // Returns the folder's files in the order of their names, except hidden ones. Throws
    // raster::Error if it cannot be read, or has none.
    static std::vector<std::string> filesIn(const std::filesystem::path& folder);

    // Throws raster::Error if the folder has no image for it.
    const std::filesystem::path& imageFor(const std::string& input) const;

    raster::FilesRead files() const;

private:
    std::filesystem::path against_;
    std::map<std::string, std::filesystem::path> imageByInput_;
};

}  // namespace litness
