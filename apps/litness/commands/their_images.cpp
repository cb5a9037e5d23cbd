#include "apps/litness/commands/their_images.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "apps/litness/common/input.h"
#include "raster/error.h"
#include "raster/io/common/files.h"
#include "raster/io/image/image_file.h"

namespace litness {
namespace {

namespace fs = std::filesystem;

// Returns the folder's images by name. Those of one name come in the order of imageExtensions.
std::map<fs::path, std::vector<fs::path>> imagesByNameIn(const fs::path& folder) {
    const std::set<fs::path> files(fs::directory_iterator(folder), fs::directory_iterator{});
    std::map<fs::path, std::vector<fs::path>> images;
    for (const std::string_view extension : raster::imageExtensions) {
        for (const fs::path& file : files) {
            if (raster::extensionOf(file) == extension && !fs::is_directory(file)) {
                images[file.stem()].push_back(file);
            }
        }
    }
    return images;
}

}  // namespace

TheirImages::TheirImages(fs::path against, const std::vector<std::string>& inputs)
    : against_(std::move(against)) {
    if (std::error_code ignored; !fs::is_directory(against_, ignored)) {
        for (const std::string& input : inputs) {
            imageByInput_[input] = against_;
        }
        return;
    }
    const std::map<fs::path, std::vector<fs::path>> imagesByName = imagesByNameIn(against_);
    std::map<fs::path, std::string> firstInputByName;
    for (const std::string& input : inputs) {
        const fs::path name = fs::path(input).stem();
        const auto [first, isNew] = firstInputByName.try_emplace(name, input);
        if (fs::path(first->second).lexically_normal() != fs::path(input).lexically_normal()) {
            printWarning(fmt::format(
                R"({} and {} have the same name, "{}", so both are held to one image in {}; rename one)",
                first->second, input, name.string(), against_.string()));
        }
        const auto found = imagesByName.find(name);
        if (found == imagesByName.end()) {
            continue;
        }
        const std::vector<fs::path>& images = found->second;
        imageByInput_[input] = images[0];
        if (isNew && images.size() > 1) {
            printWarning(fmt::format("{} is held to {}, and not to {}; remove one of those", input,
                                     images[0].string(), images[1].string()));
        }
    }
}

TheirImages::TheirImages(const std::vector<std::string>& files) {
    for (const std::string& file : files) {
        imageByInput_[file] = file;
    }
}

std::vector<std::string> TheirImages::filesIn(const fs::path& folder) {
    std::vector<std::string> files;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        // A folder inside is listed too, so that it gets a row which says that it was not graded.
        if (!entry.path().filename().string().starts_with('.')) {
            files.push_back(entry.path());
        }
    }
    if (files.empty()) {
        throw raster::Error(fmt::format(
            "--against-each {}: {}", folder.string(),
            error ? error.message() : "it has no files; give the folder that holds the images"));
    }
    std::ranges::sort(files);
    return files;
}

const fs::path& TheirImages::imageFor(const std::string& input) const {
    const auto found = imageByInput_.find(input);
    if (found == imageByInput_.end()) {
        throw raster::Error(fmt::format(
            "{}.png: there is no such image, nor one of that name that ends in {}; put one there",
            (against_ / fs::path(input).stem()).string(),
            fmt::join(std::span(raster::imageExtensions).subspan(1), ", ")));
    }
    return found->second;
}

raster::FilesRead TheirImages::files() const {
    raster::FilesRead files;
    for (const auto& [input, image] : imageByInput_) {
        files.insert(image);
    }
    return files;
}

}  // namespace litness
